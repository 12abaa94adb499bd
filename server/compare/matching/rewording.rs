//! Pairs reworded tasks by the words that their titles share.

use std::cmp::Reverse;

use typed_index_collections::TiVec;

use super::Matching;
use crate::model::{Cx, TaskIndex};
use crate::text::ListIndex;
use crate::text::words::folded;

/// Bounds the search, which compares pairs.
const MOST_PAIRS: usize = 1_000_000;
const MOST_CANDIDATES_OF_A_TASK: usize = 4;

/// The score of two titles with the same words.
const FULL_SCORE: usize = 100;
const KEPT_PLACE_BONUS: usize = 25;
const ENOUGH: usize = 50;
/// Moved, reworded and ticked at once is more likely another task with the same boilerplate.
const ENOUGH_IF_MOVED_AND_FINISHED: usize = 70;

const STEM_CHARS: usize = 4;
/// From here on, Unicode holds the scripts that put no spaces between words.
const FIRST_UNSPACED: char = '\u{2e80}';
const COMMON_WORDS: [&str; 14] =
    ["a", "an", "the", "to", "of", "for", "in", "on", "and", "with", "add", "fix", "implement", "write"];

/// A task that is in no pair yet.
struct Unpaired {
    task: TaskIndex,
    stems: Vec<String>,
}

/// Sorts the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    score: Reverse<usize>,
    old: TaskIndex,
    new: TaskIndex,
}

pub fn pair(matching: &mut Matching, old: &Cx, new: &Cx, moved_away: &TiVec<TaskIndex, bool>) {
    let mut lost = Vec::new();
    for task in old.plan.tasks.keys() {
        if matching.successors[task].is_none() && !moved_away[task] {
            lost.push(Unpaired { task, stems: stems(old.raw_title(task)) });
        }
    }
    let mut gained = Vec::new();
    for task in new.plan.tasks.keys() {
        if matching.predecessors[task].is_none() {
            gained.push(Unpaired { task, stems: stems(new.raw_title(task)) });
        }
    }
    let reach = MOST_PAIRS / lost.len().max(1);
    let mut candidates = Vec::new();
    for (place, before) in lost.iter().enumerate() {
        let same_place = place * gained.len() / lost.len();
        let mut own = Vec::new();
        for after in gained.iter().skip(same_place.saturating_sub(reach / 2)).take(reach) {
            own.extend(candidate(matching, new, before, after));
        }
        own.sort_unstable();
        own.truncate(MOST_CANDIDATES_OF_A_TASK);
        candidates.append(&mut own);
    }
    candidates.sort_unstable();
    for candidate in candidates {
        matching.pair(candidate.old, candidate.new);
    }
}

/// `None` where the two share too little. A task that kept its place needs less.
fn candidate(matching: &Matching, new: &Cx, before: &Unpaired, after: &Unpaired) -> Option<Candidate> {
    let shared = before.stems.iter().filter(|stem| after.stems.binary_search(stem).is_ok()).count();
    let mut score = FULL_SCORE * 2 * shared / (before.stems.len() + after.stems.len()).max(1);
    let mut enough = ENOUGH;
    if kept_place(matching, before.task, after.task) {
        score += KEPT_PLACE_BONUS;
    } else if new.task(after.task).state.is_finished() {
        enough = ENOUGH_IF_MOVED_AND_FINISHED;
    }
    let one_holds_the_other = shared > 0 && shared == before.stems.len().min(after.stems.len());
    if score < enough && !one_holds_the_other {
        return None;
    }
    Some(Candidate { score: Reverse(score), old: before.task, new: after.task })
}

/// Whether the two follow the same task, or are both the first.
fn kept_place(matching: &Matching, old: TaskIndex, new: TaskIndex) -> bool {
    match (old.previous(), new.previous()) {
        (None, None) => true,
        (Some(old_above), Some(new_above)) => matching.successors[old_above] == Some(new_above),
        _ => false,
    }
}

/// The starts of a title's telling words, sorted. Scripts without spaces give pairs of characters.
fn stems(title: &str) -> Vec<String> {
    let mut stems = Vec::new();
    for word in folded(title).split(' ') {
        if COMMON_WORDS.contains(&word) {
            continue;
        }
        let letters: Vec<char> = word.chars().collect();
        if letters.len() > 1 && letters.iter().any(|&letter| letter >= FIRST_UNSPACED) {
            stems.extend(letters.windows(2).map(String::from_iter));
        } else {
            stems.push(word.trim_end_matches('s').chars().take(STEM_CHARS).collect());
        }
    }
    stems.sort_unstable();
    stems.dedup();
    stems
}
