//! The seeds of the properties. They are fixed, so every run tries the same cases.
//! `PROPTEST_RNG_SEED` runs another seed instead, and `PROPTEST_CASES` sets the cases of each.

use std::panic::{RefUnwindSafe, catch_unwind};

use proptest::test_runner::{Config, RngSeed};

const SEEDS: [u64; 3] = [1, 2, 3];

/// Like `proptest!`, but each property runs once for each seed.
macro_rules! seeded {
    ($(#[test] fn $name:ident($($parameters:tt)*) $body:block)*) => {$(
        #[test]
        fn $name() {
            $crate::tests::seeds::for_each_seed(|config| proptest::proptest!(config, |($($parameters)*)| $body));
        }
    )*};
}
pub(crate) use seeded;

pub fn for_each_seed(property: impl Fn(Config) + RefUnwindSafe) {
    let seeds = match Config::default().rng_seed {
        RngSeed::Fixed(chosen) => vec![chosen],
        RngSeed::Random => SEEDS.to_vec(),
    };
    for seed in seeds {
        let config =
            || Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
        if catch_unwind(|| property(config())).is_err() {
            panic!("to repeat this failure, set PROPTEST_RNG_SEED={seed} PROPTEST_CASES={}", config().cases);
        }
    }
}

#[test]
#[should_panic(expected = "set PROPTEST_RNG_SEED=")]
fn a_failure_names_its_seed() {
    for_each_seed(
        |config| proptest::proptest!(config, |(number in 0..9)| proptest::prop_assert!(number > 9)),
    );
}
