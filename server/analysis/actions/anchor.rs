//! A place in a file that can be found again after someone else has changed the file.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::model::{Cx, TaskIndex};
use crate::text::{Line, Span, line_at, lines_in};

/// A line by its text, within a task by its written id and title. It is never a guess: of two lines or
/// tasks that read the same, neither is found again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Anchor {
    offset: usize,
    column: usize,
    line: Fingerprint,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    task: Option<Fingerprint>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fingerprint {
    /// A string, since JavaScript and Lua would round the number.
    hash: String,
    is_unique: bool,
}

impl Anchor {
    pub fn at(cx: &Cx, offset: usize) -> Self {
        let text = cx.viewed.doc.as_str();
        let line = line_at(text, offset);
        let task = if cx.views_main() { cx.plan.task_at(offset, cx.text) } else { None };
        let same_lines = lines_of(cx, task).filter(|other| other.text == line.text);
        Self {
            offset,
            column: offset.saturating_sub(line.start),
            line: Fingerprint::new(line.text, same_lines.count()),
            task: task.map(|task| task_fingerprint(cx, task)),
        }
    }

    /// The place in a file that is said not to have changed.
    pub fn in_same_text(&self, cx: &Cx) -> Option<usize> {
        let text = cx.viewed.doc.as_str();
        if !text.is_char_boundary(self.offset) || self.line.parsed()? != hash(line_at(text, self.offset).text)
        {
            return None;
        }
        Some(self.offset)
    }

    /// The same column of the same line, wherever that is now.
    pub fn on_same_line(&self, cx: &Cx) -> Option<usize> {
        let task = match self.task {
            Some(_) => Some(self.same_task(cx)?),
            None => None,
        };
        let line = self.line.find(lines_of(cx, task), |line| hash(line.text))?;
        Some(line.start + line.text.floor_char_boundary(self.column))
    }

    pub fn same_task(&self, cx: &Cx) -> Option<TaskIndex> {
        if !cx.views_main() {
            return None;
        }
        self.task.as_ref()?.find(cx.plan.tasks.keys(), |&task| hash(identity(cx, task)))
    }
}

impl Fingerprint {
    fn new(value: impl Hash, occurrences: usize) -> Self {
        Self { hash: hash(value).to_string(), is_unique: occurrences == 1 }
    }

    fn parsed(&self) -> Option<u64> {
        self.hash.parse().ok()
    }

    /// The one candidate that has this hash, if there was only one before too.
    fn find<T>(&self, candidates: impl Iterator<Item = T>, hash_of: impl Fn(&T) -> u64) -> Option<T> {
        let wanted = self.parsed()?;
        let mut same = candidates.filter(|candidate| hash_of(candidate) == wanted);
        let first = same.next()?;
        if self.is_unique && same.next().is_none() { Some(first) } else { None }
    }
}

#[derive(PartialEq, Hash)]
struct TaskIdentity<'a> {
    /// A positional id is left out: it passes to another task when one is inserted.
    written_id: Option<&'a str>,
    title: &'a str,
}

fn identity<'a>(cx: &Cx<'a>, task: TaskIndex) -> TaskIdentity<'a> {
    TaskIdentity { written_id: cx.task(task).id_span.map(|id| &cx.text[id]), title: cx.raw_title(task) }
}

fn task_fingerprint(cx: &Cx, task: TaskIndex) -> Fingerprint {
    let own = identity(cx, task);
    let occurrences = cx.plan.tasks.keys().filter(|&other| identity(cx, other) == own).count();
    Fingerprint::new(own, occurrences)
}

/// The whole lines of a task, or without one of the file.
fn lines_of<'a>(cx: &Cx<'a>, task: Option<TaskIndex>) -> impl Iterator<Item = Line<'a>> {
    let text = cx.viewed.doc.as_str();
    let span = match task {
        Some(task) => cx.task(task).span,
        None => Span::new(0, text.len()),
    };
    lines_in(text, Span::new(line_at(text, span.start).start, span.end))
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
