//! Tests that need real plans or other programs. Without them they are reported as ignored.

mod architext;
mod conventions;
mod corpus;
mod merges;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod sync;
mod work_loop;

use libtest_mimic::{Arguments, Trial};

fn trials(tests: &[(&'static str, fn())], can_run: bool) -> Vec<Trial> {
    let trial = |&(name, test): &(&str, fn())| {
        let run = move || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(!can_run)
    };
    tests.iter().map(trial).collect()
}

fn main() -> std::process::ExitCode {
    let has_corpus = std::env::var_os("PLANLS_CORPUS").is_some();
    let mut all = trials(corpus::TESTS, has_corpus);
    all.extend(trials(conventions::TESTS, has_corpus && conventions::root().is_dir()));
    all.extend(trials(work_loop::TESTS, has_corpus));
    all.extend(trials(work_loop::OPENSPEC_TESTS, has_corpus && work_loop::has_openspec()));
    all.extend(trials(architext::TESTS, architext::is_installed()));
    all.extend(trials(merges::TESTS, std::env::var_os("PLANLS_MERGES").is_some()));
    #[cfg(unix)]
    all.extend(trials(sync::TESTS, std::process::Command::new("gh").arg("--version").output().is_ok()));
    libtest_mimic::run(&Arguments::from_args(), all).exit_code()
}
