//! A base for two texts that have no known one.
//!
//! It holds the lines that both have, and each open task that the other side has finished. Any other line may have
//! been added by one side or removed by the other.

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::markers::Marked;
use super::row::Row;
use super::version::Version;
use super::{Side, Sides, read};
use crate::identity::{self, MarkedTask};
use crate::model::{Cx, State, TaskIndex};
use crate::text::{Span, any_contains};

/// How many of the buffer's lines a line of the file is compared with.
const REACH: usize = 8;

/// For each task of one branch, its finished twin in the other.
type FinishedTwins = FxHashMap<TaskIndex, TaskIndex>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ours {
    Branch,
    /// An editor's buffer. A line of it that has all the letters of the file's line was typed into.
    Buffer,
}

pub fn presumed_base(cx: &Cx, marked: &Marked, ours: Ours) -> String {
    let subjects = marked.texts.map(|text| read(cx, text.clone()));
    let versions = Sides::from_fn(|side| Version::read(subjects[side].cx(cx.facts)));
    let presumption = Presumption { finished: finished_twins(marked, &versions), versions: &versions, ours };
    let mut base = String::new();
    let mut copied = 0;
    for part in &marked.parts {
        base += &marked.texts.base[copied..part.base.start];
        copied = part.base.end;
        base += &presumption.sure_lines(part);
    }
    base + &marked.texts.base[copied..]
}

struct Presumption<'a> {
    versions: &'a Sides<Version<'a>>,
    finished: Sides<FinishedTwins>,
    ours: Ours,
}

impl Presumption<'_> {
    /// The base of one conflict.
    fn sure_lines(&self, part: &Sides<Span>) -> String {
        let rows = Sides::from_fn(|side| rows_in(&self.versions[side], part[side]).collect::<Vec<&Row>>());
        let names = rows.map(|rows| rows.iter().map(|row| (row.indent(), &row.name)).collect::<Vec<_>>());
        let mut lines = String::new();
        let mut follows_shared_line = true;
        for step in capture_diff_slices(Algorithm::Myers, &names.ours, &names.theirs) {
            let (ours, theirs) = (&rows.ours[step.old_range()], &rows.theirs[step.new_range()]);
            if step.tag() != DiffTag::Equal {
                lines += &self.lines_before_typing(ours, theirs).unwrap_or_else(|| {
                    self.outdated_lines(Side::Ours, ours) + &self.outdated_lines(Side::Theirs, theirs)
                });
                follows_shared_line = self.ours == Ours::Buffer;
                continue;
            }
            for (ours, theirs) in ours.iter().zip(theirs) {
                // Behind different lines, `Run the tests` is two tasks.
                follows_shared_line |= !identity::is_routine(&ours.name);
                if follows_shared_line {
                    lines += self.older(ours, theirs).unwrap_or_default();
                }
            }
        }
        lines
    }

    /// Of two lines with the same words, the one that the other was made from.
    fn older(&self, ours: &Row, theirs: &Row) -> Option<&str> {
        let is_ticked = |row: &Row, from: &Row| {
            row.state == Some(State::Done) && matches!(from.state, Some(State::Open | State::Active))
        };
        let is_marked = |row: &Row, from: &Row| {
            let says_more = row.line.text.len() > from.line.text.len() || row.state != Some(State::Open);
            self.ours == Ours::Buffer && says_more && from.state == Some(State::Open)
        };
        if ours.line.text == theirs.line.text
            || ours.has_counter
            || is_ticked(theirs, ours)
            || is_marked(theirs, ours)
        {
            Some(&self.versions.ours.cx.text[ours.line.whole()])
        } else if is_ticked(ours, theirs) || self.ours == Ours::Buffer {
            Some(&self.versions.theirs.cx.text[theirs.line.whole()])
        } else {
            None
        }
    }

    /// The file's lines that the user has typed into, each without a tick that the buffer lacks.
    fn lines_before_typing(&self, mut typed: &[&Row], in_file: &[&Row]) -> Option<String> {
        if self.ours != Ours::Buffer {
            return None;
        }
        let mut lines = String::new();
        for row in in_file.iter().filter(|row| !row.name.is_empty()) {
            let has_its_letters = |longer: &&Row| {
                let mut letters = longer.name.chars();
                longer.shape == row.shape
                    && row.name.chars().all(|letter| letters.any(|other| other == letter))
            };
            let Some(position) = typed.iter().take(REACH).position(has_its_letters) else { continue };
            let (text, longer) = (self.versions.theirs.cx.text, typed[position]);
            lines += &text[row.line.start..row.marker.start];
            lines += if row.is_finished() && !longer.is_finished() {
                &self.versions.ours.cx.text[longer.marker]
            } else {
                &text[row.marker]
            };
            lines += &text[row.marker.end..row.line.next];
            typed = &typed[position + 1..];
        }
        if lines.is_empty() { None } else { Some(lines) }
    }

    /// The open tasks among `rows` that have a finished twin, with those of their details that the twin has too.
    fn outdated_lines(&self, side: Side, rows: &[&Row]) -> String {
        let (version, other) = (&self.versions[side], &self.versions[side.opposite()]);
        let mut lines = String::new();
        let mut twins_details = FxHashSet::default();
        let mut task_end = 0;
        for row in rows.iter().filter(|row| !row.is_finished()) {
            if row.line.start < task_end && twins_details.contains(row.name.as_str()) {
                lines += &version.cx.text[row.line.whole()];
                continue;
            }
            let Some(&twin) = row.task.and_then(|task| self.finished[side].get(&task)) else { continue };
            let is_logged = self.ours == Ours::Branch && other.is_filed_away(other.row_of_task[twin]);
            let title = row.task.map_or("", |task| version.cx.raw_title(task));
            let has_kept_words = identity::keeps_every_word(title, other.cx.raw_title(twin));
            let twin = &other.rows[other.row_of_task[twin]];
            if !identity::is_routine(&row.name) && (is_logged || has_kept_words) {
                lines += &version.cx.text[row.line.whole()];
                let below = rows_in(other, Span::new(twin.line.next, twin.end));
                twins_details = below.map(|row| row.name.as_str()).collect();
                task_end = row.end;
            }
        }
        lines
    }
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
