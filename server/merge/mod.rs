//! The three-way merge of a plan, by item.
//!
//! Each version is a tree of rows. The rows that are one line in different versions make a unit, and
//! each unit's fate, words and place are decided apart, so changes collide only inside one line.

mod additions;
mod align;
mod by_line;
mod counters;
mod dates;
mod decision;
mod doubts;
mod draft;
mod encoding;
mod git_lines;
mod git_order;
mod interleave;
mod keys;
mod line;
mod marked_versions;
mod marker_style;
mod markers;
mod order;
mod placers;
mod presumed_base;
mod references;
mod rivals;
mod row;
mod sides;
mod spacing;
mod units;
mod version;
mod words;

use std::sync::Arc;

pub use by_line::{conflicts_in, merge_by_line, their_changes};
use draft::Draft;
use encoding::Encoding;
pub use marked_versions::merge_keeping_markers;
pub use marker_style::MarkerStyle;
pub use markers::{differs_only_in_conflicts, presumed_base_of_buffer, quick_fix, resolve};
pub use sides::{Side, Sides};
use units::Units;
use version::Version;

use crate::model::{Cx, Subject};
use crate::syntax::Document;

pub struct Merged {
    /// With markers around each conflict.
    pub text: String,
    pub conflicts: Vec<Conflict>,
}

#[derive(Debug, serde::Serialize)]
pub struct Conflict {
    /// The line of the conflict's first marker, counted from 1.
    pub line: usize,
    /// The start of the disputed text.
    pub title: String,
}

/// Merges three versions of the plan's main file; `cx` gives only the dialect and the facts.
/// `None` where they can only be merged as plain text: one is JSON, is past a limit or holds conflict
/// markers, or each side nested an item in the other's.
pub fn merge(cx: &Cx, texts: Sides<&str>, style: MarkerStyle) -> Option<Merged> {
    merge_from(cx, texts, Base::Known, style)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    Known,
    /// The base holds only the lines that are sure. Any other may have been added by one branch or removed by the other.
    Presumed,
}

fn merge_from(cx: &Cx, texts: Sides<&str>, base: Base, style: MarkerStyle) -> Option<Merged> {
    let facts = cx.facts;
    if let Some(text) = texts.agreed()
        && (base == Base::Known || texts.ours == texts.theirs)
    {
        return Some(Merged { text: text.to_owned(), conflicts: Vec::new() });
    }
    if cx.place.dialect.layout.main_is_json {
        return None;
    }
    let encoding = Encoding::merged(texts);
    let subjects = texts.map(|text| read(cx, encoding.normalise(text)));
    for side in Side::ALL {
        let version = &subjects[side];
        if version.viewed.excess().is_some() || !version.cx(facts).plan.conflicts.is_empty() {
            return None;
        }
    }
    let units = Units::of(Sides::from_fn(|side| Version::read(subjects[side].cx(facts))), base);
    let mut blanks = references::Blanks::of(&units);
    let decisions = decision::decide(&units, &mut blanks);
    let git_order = if base == Base::Known { git_order::of(&units, &decisions) } else { None };
    let mut draft = match git_order {
        Some(order) => Draft::in_git_order(&units, &decisions, order),
        None => Draft::by_item(&units, &decisions)?,
    };

    // Ids and counts are known only once the tasks stand in their places.
    let drafted = read(cx, draft.as_ours());
    let drafted = Version::read(drafted.cx(facts));
    draft.edit(&drafted, counters::corrections(&units, &drafted.cx));
    draft.fill(&blanks, &drafted);

    let merged = draft.render(style, encoding.line_ending);
    Some(Merged { text: encoding.restore(merged.text), ..merged })
}

fn read(cx: &Cx, text: String) -> Subject {
    Subject::of_main(cx.place.clone(), Arc::new(Document::from_file(text)), cx.facts.files)
}
