//! The three-way merge of a plan, by item.
//!
//! Each version is a tree of rows. The rows that are one line in different versions make a unit, and
//! each unit's fate, words and place are decided apart, so changes collide only inside one line.

mod additions;
mod align;
mod counters;
mod dates;
mod decision;
mod doubts;
mod draft;
mod encoding;
mod line;
mod markers;
mod order;
mod placers;
mod presumed_base;
mod references;
mod sides;
mod spacing;
mod units;
mod version;
mod words;

use std::sync::Arc;

use encoding::Encoding;
pub use markers::{quick_fix, resolve, staged_versions};
pub use presumed_base::presumed_base_of;
pub use sides::{Side, Sides};
use units::Units;
use version::Version;

use crate::model::{Cx, Source, Subject};
use crate::syntax::Document;

pub struct Merged {
    /// With markers around each conflict.
    pub text: String,
    pub conflicts: Vec<Conflict>,
}

#[derive(Debug, serde::Serialize)]
pub struct Conflict {
    /// That of its first marker, from 1.
    pub line: usize,
    /// The start of the disputed text.
    pub title: String,
}

/// Merges three versions of the plan's main file; `cx` gives only the dialect and the facts.
/// `None` where they can only be merged as plain text: one is JSON, is past a limit or holds conflict
/// markers, or each side nested an item in the other's.
pub fn merge(cx: &Cx, texts: Sides<&str>) -> Option<Merged> {
    let facts = cx.facts;
    if let Some(text) = texts.agreed() {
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
    let units = Units::of(Sides::from_fn(|side| Version::read(subjects[side].cx(facts))));
    let mut blanks = references::Blanks::of(&units);
    let decisions = decision::decide(&units, &mut blanks);
    let mut draft = draft::Draft::of(&units, &decisions)?;

    // Ids and counts are known only once the tasks stand in their places.
    let drafted = read(cx, draft.as_ours());
    let drafted = Version::read(drafted.cx(facts));
    draft.edit(&drafted, counters::corrections(&units, &drafted.cx));
    draft.fill(&blanks, &drafted);

    let merged = draft.render(encoding.line_ending);
    Some(Merged { text: encoding.restore(merged.text), ..merged })
}

fn read(cx: &Cx, text: String) -> Subject {
    let main = Source { path: cx.place.main.clone(), doc: Arc::new(Document::from_file(text)) };
    Subject::new(cx.place.clone(), main, cx.facts.files)
}
