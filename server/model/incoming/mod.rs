//! Another writer's work that an editor's buffer lacks.
//!
//! A merge is too slow for each keystroke. So the work is looked at once, and what was found is moved along with
//! the text as the user types. The merge itself is made only for a save or an action.

mod differences;

use std::sync::{Arc, OnceLock};

pub use differences::Differences;

use super::{Cx, Subject, TaskIndex};
use crate::syntax::Document;
use crate::text::{Span, line_at};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The file has gained it since the editor loaded or saved it.
    ChangedOnDisk,
    /// An undo or a forced save has taken it away.
    Overwritten,
}

#[derive(Clone)]
pub struct Incoming {
    pub cause: Cause,
    /// The text without the work, and with it.
    pub base: Arc<str>,
    pub theirs: Arc<str>,
    /// Whether the buffer has edits of its own.
    pub is_edited: bool,
    /// The buffer with that work. Of lines that both have changed, it has the other writer's.
    pub latest: Arc<Document>,
    pub differences: Differences,
    /// The buffer's tasks that have changed or lie in a difference, in their order.
    pub links: Vec<Link>,
    /// What has happened to tasks that the buffer lacks.
    pub other_changes: Vec<IncomingChange>,
    /// These two are for the buffer's present text, and are made on first use.
    pub reading: OnceLock<Subject>,
    pub merged: OnceLock<MergedBuffer>,
}

#[derive(Clone)]
pub struct MergedBuffer {
    /// With markers around each conflict.
    pub text: String,
    pub conflicts: usize,
}

/// A task in both texts, each time by the start of its title.
#[derive(Clone)]
pub struct Link {
    pub in_buffer: usize,
    pub in_latest: Option<usize>,
    pub change: Option<IncomingChange>,
}

#[derive(Clone)]
pub struct IncomingChange {
    pub name: String,
    pub kind: IncomingKind,
}

#[derive(Clone, PartialEq, Eq)]
pub enum IncomingKind {
    /// The task has a new state, in words that follow "is".
    Marked(&'static str),
    /// This owner has claimed it.
    Claimed(String),
    Added,
    Edited,
    /// The task is in a log of finished work now, or part of a finished item.
    Logged,
    Removed,
}

impl IncomingKind {
    pub fn words(&self) -> String {
        let words = match self {
            IncomingKind::Claimed(owner) => return format!("claimed by {owner}"),
            IncomingKind::Marked(words) => words,
            IncomingKind::Added => "new",
            IncomingKind::Edited => "edited",
            IncomingKind::Logged => "moved to the finished work",
            IncomingKind::Removed => "removed",
        };
        words.to_owned()
    }
}

impl Incoming {
    pub fn changes(&self) -> impl Iterator<Item = &IncomingChange> {
        self.links.iter().filter_map(|link| link.change.as_ref()).chain(&self.other_changes)
    }

    /// Follows an edit that has put `inserted` in place of `span`, and so made `buffer`.
    /// False where the edit may have changed what the buffer lacks, so that it must be looked at anew.
    pub fn follow(&mut self, span: Span, inserted: &str, buffer: &str) -> bool {
        self.reading = OnceLock::new();
        self.merged = OnceLock::new();
        self.is_edited = true;
        // New lines at the place of the other writer's may be those very lines.
        if inserted.contains('\n') && self.differences.has_insertion_at(span) {
            return false;
        }
        for link in &mut self.links {
            link.in_buffer = moved(link.in_buffer, span, inserted.len());
        }
        if let Some(in_latest) = self.differences.follow_outside(span, inserted.len()) {
            Arc::make_mut(&mut self.latest).edit(in_latest, inserted);
            for offset in self.links.iter_mut().filter_map(|link| link.in_latest.as_mut()) {
                *offset = moved(*offset, in_latest, inserted.len());
            }
            return true;
        }
        let Some(difference) = self.differences.follow_inside(span, inserted.len()) else { return false };
        buffer[difference.in_buffer] != self.latest.as_str()[difference.in_latest]
    }
}

/// Where an offset is once `span` has been replaced by `length` bytes.
fn moved(offset: usize, span: Span, length: usize) -> usize {
    if offset >= span.end { offset - span.len() + length } else { offset.min(span.start) }
}

impl<'a> Cx<'a> {
    /// Only what the file on disk has decides a task's state.
    fn incoming_on_disk(&self) -> Option<&'a Incoming> {
        self.incoming.filter(|incoming| incoming.cause == Cause::ChangedOnDisk && self.views_main())
    }

    /// The plan as it is with the changes on disk.
    pub fn latest(&self) -> Cx<'a> {
        let Some(incoming) = self.incoming_on_disk() else { return *self };
        let read = || Subject::of_main(self.place.clone(), incoming.latest.clone(), self.facts.files);
        Cx { earlier: self.earlier, ..incoming.reading.get_or_init(read).cx(self.facts) }
    }

    /// The same task in [`Self::latest`], unless it is gone there.
    pub fn latest_task(&self, task: TaskIndex) -> Option<TaskIndex> {
        let Some(incoming) = self.incoming_on_disk() else { return Some(task) };
        let offset = match self.link_of(incoming, task) {
            Some(link) => link.in_latest?,
            None => incoming.differences.in_latest(self.task(task).title.start)?,
        };
        self.latest().task_titled_at(offset)
    }

    /// The reverse of [`Self::latest_task`].
    pub fn task_from_latest(&self, latest: TaskIndex) -> Option<TaskIndex> {
        let Some(incoming) = self.incoming_on_disk() else { return Some(latest) };
        let cx = self.latest();
        let is_linked =
            |link: &&Link| link.in_latest.is_some_and(|offset| cx.title_line(latest).touches(offset));
        let offset = match incoming.links.iter().find(is_linked) {
            Some(link) => link.in_buffer,
            None => incoming.differences.in_buffer(cx.task(latest).title.start)?,
        };
        self.task_titled_at(offset)
    }

    /// The task whose title is on the line of `offset`.
    pub fn task_titled_at(&self, offset: usize) -> Option<TaskIndex> {
        let task = self.plan.task_at(offset, self.text)?;
        if self.title_line(task).touches(offset) { Some(task) } else { None }
    }

    fn title_line(&self, task: TaskIndex) -> Span {
        let task = self.task(task);
        let line = line_at(self.text, task.title.start);
        // In JSON, one line may hold several tasks.
        Span::new(line.start.max(task.span.start), line.end().min(task.span.end))
    }

    fn link_of(&self, incoming: &'a Incoming, task: TaskIndex) -> Option<&'a Link> {
        let span = self.task(task).span;
        let first = incoming.links.partition_point(|link| link.in_buffer < span.start);
        incoming
            .links
            .get(first)
            .filter(|link| link.in_buffer <= span.end && self.title_line(task).touches(link.in_buffer))
    }

    /// What happened to a task on disk.
    pub fn change_on_disk(&self, task: TaskIndex) -> Option<&'a IncomingKind> {
        Some(&self.link_of(self.incoming_on_disk()?, task)?.change.as_ref()?.kind)
    }

    /// Whether the buffer no longer shows the state or holder of a task, of its parts or of what it is part of.
    pub fn is_outdated(&self, task: TaskIndex) -> bool {
        if self.incoming.is_none() {
            return false;
        }
        let mut relatives = self.plan.relatives(task);
        relatives
            .any(|relative| self.change_on_disk(relative).is_some_and(|kind| *kind != IncomingKind::Edited))
    }
}
