//! Titles that say too little to tell one task from another.

use crate::text::words::{folded, is_listed};

/// A title that starts like this is a step that plans repeat on purpose.
const ROUTINE_VERBS: &str = "run rerun re commit push checkpoint verify validate ensure confirm check repeat \
    review lint mark bump";
/// So is a title that has no other words than these.
const ROUTINE_WORDS: &str = "add update write fix make create implement refactor test tests testing unit \
    integration failing pass passing doc docs document documentation readme changelog dependencies cleanup \
    clean up build deploy release merge open pr error handling logging code changes manual manually it the a \
    an all and for of to above this step";

pub fn is_routine(title: &str) -> bool {
    let folded = folded(title);
    let mut words = folded.split(' ').filter(|word| !word.contains(|c: char| c.is_ascii_digit())).peekable();
    words.next_if_eq(&"step");
    words.peek().is_some_and(|first| is_listed(first, ROUTINE_VERBS))
        || words.all(|word| is_listed(word, ROUTINE_WORDS))
}
