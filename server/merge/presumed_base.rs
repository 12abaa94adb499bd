//! A base for conflict markers that show none.
//!
//! All in a conflict counts as added, and so is kept, except an open task that the other branch finished.

use rustc_hash::{FxHashMap, FxHashSet};

use super::markers::Marked;
use super::version::{Row, Version};
use super::{Side, Sides, read};
use crate::identity::{self, MarkedTask};
use crate::model::{Cx, TaskIndex};
use crate::text::{Span, any_contains};

/// For each task of one branch, its finished twin in the other.
type FinishedTwins = FxHashMap<TaskIndex, TaskIndex>;

/// For two whole texts, as if each run of lines in which they differ were a conflict.
pub fn presumed_base_of(cx: &Cx, ours: &str, theirs: &str) -> String {
    presumed_base(cx, &Marked::between(ours, theirs))
}

pub fn presumed_base(cx: &Cx, marked: &Marked) -> String {
    let subjects = marked.texts.map(|text| read(cx, text.clone()));
    let versions = Sides::from_fn(|side| Version::read(subjects[side].cx(cx.facts)));
    let finished = finished_twins(marked, &versions);
    let mut base = String::new();
    let mut copied = 0;
    for part in &marked.parts {
        base += &marked.texts.base[copied..part.base.start];
        copied = part.base.end;
        for side in Side::BRANCHES {
            base += &outdated_lines(&versions[side], part[side], &versions[side.opposite()], &finished[side]);
        }
    }
    base + &marked.texts.base[copied..]
}

/// The open tasks in `part` that have a finished twin, with those of their details that the twin has too.
fn outdated_lines(version: &Version, part: Span, other: &Version, twins: &FinishedTwins) -> String {
    let mut lines = String::new();
    let mut twins_details = FxHashSet::default();
    let mut task_end = 0;
    for row in rows_in(version, part).filter(|row| !row.is_finished()) {
        if row.line.start < task_end && twins_details.contains(row.name.as_str()) {
            lines += &version.cx.text[row.line.whole()];
        } else if let Some(&twin) = row.task.and_then(|task| twins.get(&task)) {
            let twin = &other.rows[other.row_of_task[twin]];
            lines += &version.cx.text[row.line.whole()];
            let below = rows_in(other, Span::new(twin.line.next, twin.end));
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

fn finished_twins(marked: &Marked, versions: &Sides<Version>) -> Sides<FinishedTwins> {
    let [ours, theirs] = Side::BRANCHES.map(|side| {
        let cx = &versions[side].cx;
        let conflicts: Vec<Span> = marked.parts.iter().map(|part| part[side]).collect();
        let mut tasks = Vec::new();
        for task in cx.plan.tasks.keys() {
            let is_in_conflict = any_contains(&conflicts, cx.task(task).span.start);
            tasks.push(MarkedTask { task, profile: cx.profile(task), is_in_conflict });
        }
        tasks
    });
    let mut finished = Sides::<FinishedTwins>::default();
    for twins in identity::twins(ours, theirs).into_iter().filter(|twins| twins.are_sure) {
        for (side, own, other) in
            [(Side::Ours, twins.ours, twins.theirs), (Side::Theirs, twins.theirs, twins.ours)]
        {
            if versions[side.opposite()].cx.task(other).state.is_finished() {
                finished[side].insert(own, other);
            }
        }
    }
    finished
}
