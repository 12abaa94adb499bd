//! A base for conflict markers that show none.
//!
//! All in a conflict counts as added, and so is kept, except an open task that the other branch finished.

use rustc_hash::{FxHashMap, FxHashSet};

use super::markers::Marked;
use super::version::{Row, RowIndex, Version};
use super::{Side, Sides, read};
use crate::model::{Cx, State};
use crate::text::Span;
use crate::text::words::{folded, shared_percent};

/// What an entry of a log must share with the open task of its code, to be that task.
const LEAST_SHARED_PERCENT: usize = 20;

/// For two whole texts, as if each run of lines in which they differ were a conflict.
pub fn presumed_base_of(cx: &Cx, ours: &str, theirs: &str) -> String {
    presumed_base(cx, &Marked::between(ours, theirs))
}

pub fn presumed_base(cx: &Cx, marked: &Marked) -> String {
    let subjects = marked.texts.map(|text| read(cx, text.clone()));
    let versions = Sides::from_fn(|side| Version::read(subjects[side].cx(cx.facts)));
    let finished = versions.map(Finished::of);
    let mut base = String::new();
    let mut copied = 0;
    for part in &marked.parts {
        base += &marked.texts.base[copied..part.base.start];
        copied = part.base.end;
        for side in Side::BRANCHES {
            base += &outdated_lines(&versions[side], part[side], &finished[side.opposite()]);
        }
    }
    base + &marked.texts.base[copied..]
}

/// The open tasks in `part` that have a finished twin, with those of their details that the twin has too.
fn outdated_lines(version: &Version, part: Span, finished: &Finished) -> String {
    let mut lines = String::new();
    let mut twins_details = FxHashSet::default();
    let mut task_end = 0;
    for row in rows_in(version, part).filter(|row| !row.is_finished()) {
        if row.line.start < task_end && twins_details.contains(row.name.as_str()) {
            lines += &version.cx.text[row.line.whole()];
        } else if let Some(twin) = finished.twin_of(version, row) {
            lines += &version.cx.text[row.line.whole()];
            let below = rows_in(finished.version, Span::new(twin.line.next, twin.end));
            twins_details = below.map(|row| row.name.as_str()).collect();
            task_end = row.end;
        }
    }
    lines
}

fn rows_in<'a>(version: &'a Version, span: Span) -> impl Iterator<Item = &'a Row<'a>> {
    let rows = &version.rows.raw[1..];
    let first = rows.partition_point(|row| row.line.start < span.start);
    rows[first..].iter().take_while(move |row| row.line.start < span.end)
}

/// One branch's finished tasks.
struct Finished<'a> {
    version: &'a Version<'a>,
    by_key: FxHashMap<String, RowIndex>,
}

impl<'a> Finished<'a> {
    fn of(version: &'a Version<'a>) -> Self {
        let mut by_key = FxHashMap::default();
        for &row in version.row_of_task.iter().filter(|&&row| version.rows[row].is_finished()) {
            if let Some(key) = key(version, &version.rows[row]) {
                by_key.insert(key, row);
            }
        }
        Self { version, by_key }
    }

    /// `open` is a row of the other branch's `version`.
    fn twin_of(&self, version: &Version, open: &Row) -> Option<&'a Row<'a>> {
        let twin = &self.version.rows[*self.by_key.get(&key(version, open)?)?];
        // Two branches may give one written id to different tasks, so that alone is not enough.
        let has_code = !open.label.is_empty() && version.cx.task(open.task?).id_span.is_none();
        let section = &self.version.rows[twin.parent];
        let is_in_log = section.counts.of(State::Open) == 0 && section.name != version.rows[open.parent].name;
        let was_reworded =
            has_code && is_in_log && shared_percent(&open.name, &twin.name) >= LEAST_SHARED_PERCENT;
        if twin.name.contains(&open.name) || was_reworded { Some(twin) } else { None }
    }
}

/// A task's id, else its title up to any note, with the name of the task that it is part of.
fn key(version: &Version, row: &Row) -> Option<String> {
    let title = version.cx.raw_title(row.task?).split(['(', '—']).next()?;
    let own = if row.label.is_empty() { folded(title) } else { row.label.clone() };
    let parent = &version.rows[row.parent];
    Some(if parent.is_section() { own } else { format!("{}\n{own}", parent.name) })
}
