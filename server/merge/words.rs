//! The three-way merge of one line's words.

use std::ops::Range;

use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::dates::Stamp;
use super::{Sides, dates};
use crate::text::words::{is_listed, pattern};

/// A diff takes quadratic time, so a longer rewording counts as one change.
const MOST_COMPARED_WORDS: usize = 1000;
const TAGS_THAT_ADD_UP: &str = "depends needs after see note http https";

/// What to do where both branches changed the same date or number.
#[derive(Clone, Copy)]
pub struct Ties {
    /// The kind of stamp that the line may hold.
    pub stamp: Option<Stamp>,
    pub numbers_are_recounted: bool,
}

impl Ties {
    /// For a line that is no task and has no counter.
    pub fn of_text() -> Self {
        Self { stamp: Some(Stamp::Updated), numbers_are_recounted: false }
    }
}

/// Words of the base, and what a branch put in their place.
#[derive(Clone, PartialEq)]
struct Change {
    old: Range<usize>,
    new: String,
}

/// `None` where the branches changed the same words.
pub fn merge(texts: Sides<&str>, ties: Ties) -> Option<String> {
    if let Some(text) = texts.agreed() {
        return Some(text.to_owned());
    }
    let base = split(texts.base);
    let mut changes = changes(&base, &split(texts.ours));
    changes.extend(self::changes(&base, &split(texts.theirs)));
    changes.sort_by_key(|change| (change.old.start, change.old.end));
    let mut merged = String::new();
    let mut copied = 0;
    for same_place in changes.chunk_by(|one, other| one.old == other.old) {
        let old = same_place[0].old.clone();
        if old.start < copied {
            return None;
        }
        merged += &base[copied..old.start].concat();
        merged += &match same_place {
            [ours, theirs] => reconcile(&base, ours, theirs, ties)?,
            _ => same_place[0].new.clone(),
        };
        copied = old.end;
    }
    Some(merged + &base[copied..].concat())
}

/// Dates, words, runs of white space and single signs.
fn split(text: &str) -> Vec<&str> {
    let word = pattern!(&format!(r"(?s){}|[\w\x{{fdd0}}]+(?:[.'’]\w+)*|\s+|.", dates::DATE));
    word.find_iter(text).map(|found| found.as_str()).collect()
}

fn changes(old: &[&str], new: &[&str]) -> Vec<Change> {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old_rest, new_rest) = (&old[start..], &new[start..]);
    let tail = old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old_rest, new_rest) = (&old_rest[..old_rest.len() - tail], &new_rest[..new_rest.len() - tail]);
    if old_rest.len().min(new_rest.len()) > MOST_COMPARED_WORDS {
        return vec![Change { old: start..start + old_rest.len(), new: new_rest.concat() }];
    }
    let mut changes: Vec<Change> = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, old_rest, new_rest) {
        if step.tag() == DiffTag::Equal {
            continue;
        }
        let range = start + step.old_range().start..start + step.old_range().end;
        let words = new_rest[step.new_range()].concat();
        match changes.last_mut() {
            // A space that two phrases happen to share does not make them two changes.
            Some(last) if old[last.old.end..range.start].concat().trim().is_empty() => {
                last.new += &(old[last.old.end..range.start].concat() + &words);
                last.old.end = range.end;
            }
            _ => changes.push(Change { old: range, new: words }),
        }
    }
    changes
}

/// What stands for two changes of the same words.
fn reconcile(base: &[&str], ours: &Change, theirs: &Change, ties: Ties) -> Option<String> {
    let (one, other) = (ours.new.as_str(), theirs.new.as_str());
    let is_count = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " /(%)".contains(c));
    if one == other || (ties.numbers_are_recounted && is_count(one) && is_count(other)) {
        return Some(one.to_owned());
    }
    if dates::differ_only_in_dates(one, other) {
        return Some(ties.stamp?.choose(&base[..ours.old.start].concat(), one, other)?.to_owned());
    }
    if !ours.old.is_empty() {
        return None;
    }
    for (longer, shorter) in [(one, other), (other, one)] {
        if split(longer).starts_with(&split(shorter)) {
            return Some(longer.to_owned());
        }
    }
    let other_names: FxHashSet<String> = tag_names(other).into_iter().collect();
    if tag_names(one).iter().any(|name| other_names.contains(name)) {
        return None;
    }
    let at = ours.old.start;
    match (is_set_off(base, at, one), is_set_off(base, at, other)) {
        (true, true) => Some(format!("{one}{other}")),
        // The phrase goes on, and the remark follows it.
        (false, true) if at > 0 => Some(format!("{one}{other}")),
        (true, false) if at > 0 => Some(format!("{other}{one}")),
        _ => None,
    }
}

/// What an insertion gives values to, as `(due Friday)`, `owner: ann` and `@ann` do. A short tag such as `[S]` or
/// `**P1**` is all value, and has an empty name.
fn tag_names(inserted: &str) -> Vec<String> {
    let tag =
        pattern!(r"(?x) ([(\[*]+ `? \w{1,3} `? [)\]*]) | [(\[] [*_]* (\p{L}+) | (\p{L}+) [*_]* [:：] | (@)");
    let mut names = Vec::new();
    for found in tag.captures_iter(inserted) {
        let name = found.iter().skip(2).flatten().next().map_or("", |name| name.as_str()).to_lowercase();
        if !is_listed(&name, TAGS_THAT_ADD_UP) {
            names.push(name);
        }
    }
    names
}

/// Whether an insertion is a tag, a remark, a sentence or a list's next entry, and not part of a phrase.
fn is_set_off(base: &[&str], at: usize, inserted: &str) -> bool {
    let is_at_edge = at == 0 || at == base.len();
    let follows_sentence = at == base.len() && matches!(base.last(), Some(&("." | "!" | "。")));
    let starts_with_sign = pattern!(r"^\s*(?:[-+/.=|&]+\s|[^-+/.=|&\w\s])").is_match(inserted);
    inserted.starts_with([',', ';']) || follows_sentence || (is_at_edge && starts_with_sign)
}
