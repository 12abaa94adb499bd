//! The first invariant: a change loses no word that its verb has no leave to rewrite.

use std::collections::HashMap;

use super::leeway;
use super::request::Change;

/// The words that the text has fewer of afterwards. Numbers and ids are words too.
pub fn lost(change: &Change) -> Vec<String> {
    let mut kept: HashMap<&str, usize> = HashMap::new();
    for word in words(&change.after).chain(words(&change.archived)) {
        *kept.entry(word).or_default() += 1;
    }
    let mut must_stay = change.request.text.clone();
    for range in leeway::of(&change.request).rewritten {
        must_stay.replace_range(range.clone(), &" ".repeat(range.len()));
    }
    let mut lost = Vec::new();
    for word in words(&must_stay) {
        match kept.get_mut(word) {
            Some(count) if *count > 0 => *count -= 1,
            _ => lost.push(word.to_owned()),
        }
    }
    lost
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
