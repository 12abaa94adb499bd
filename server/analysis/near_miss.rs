//! The task that a query which matches nothing was probably meant for.

use strsim::osa_distance;

use crate::model::{Cx, TaskIndex, id_order};
use crate::text::words::{excerpt, folded};

/// A word may have one typo for this many letters.
const LETTERS_PER_TYPO: usize = 3;
/// This limit keeps the comparison with a huge title quick.
const MOST_TITLE_BYTES: usize = 400;

pub struct NearMiss {
    pub task: TaskIndex,
    pub distance: Distance,
}

/// The nearer is the lesser.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    absent_words: usize,
    typos: usize,
    is_finished: bool,
}

pub fn find(cx: &Cx, query: &str) -> Option<NearMiss> {
    let query = excerpt(query).to_lowercase();
    let folded_query = folded(&query);
    let words: Vec<&str> = folded_query.split_whitespace().collect();
    let mut misses = Vec::new();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let distance = from_id(&query, &task.id).or_else(|| from_title(&words, cx.raw_title(index)));
        if let Some(distance) = distance {
            let distance = Distance { is_finished: task.state.is_finished(), ..distance };
            misses.push(NearMiss { task: index, distance });
        }
    }
    misses.into_iter().min_by_key(|miss| miss.distance)
}

/// `T3` and `3` are nearest to `T003`.
fn from_id(query: &str, id: &str) -> Option<Distance> {
    if id.is_empty() || query.contains(' ') || !query.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if id_order(query) == id_order(id) {
        return Some(Distance::default());
    }
    let typos = osa_distance(query, &excerpt(id).to_lowercase());
    if typos > 1 {
        return None;
    }
    Some(Distance { typos, ..Distance::default() })
}

/// `None` unless the title has most of the words, in any order.
fn from_title(words: &[&str], title: &str) -> Option<Distance> {
    let title = folded(&title[..title.floor_char_boundary(MOST_TITLE_BYTES)]);
    let mut distance = Distance::default();
    for word in words {
        match title.split(' ').map(|written| osa_distance(word, written)).min() {
            Some(typos) if typos <= word.chars().count() / LETTERS_PER_TYPO => distance.typos += typos,
            _ => distance.absent_words += 1,
        }
    }
    if distance.absent_words * 2 < words.len() { Some(distance) } else { None }
}
