//! Another writer's work that an undo or a forced save has taken away.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fingerprint::{Fingerprint, PresentText};
use crate::text::{Edit, Span, apply, diff, line_ending, lines, with_uniform_line_ends};

const MOST_WATCHED: usize = 32;

/// A text before and after another writer's work.
#[derive(Clone)]
pub struct Step {
    pub before: Arc<str>,
    pub after: Arc<str>,
}

#[derive(Default)]
pub struct LostWork {
    /// The newest loss is last. [`Self::join`] makes a single step of them all.
    steps: Vec<Step>,
    /// Taking back a reload of one tick looks the same as reopening that task by hand.
    is_unsure: bool,
    is_news: bool,
    pub(super) watched: VecDeque<TakenIn>,
}

/// Work that the buffer has taken in.
#[derive(Clone, Serialize, Deserialize)]
pub struct TakenIn {
    before: Fingerprint,
    /// Each edit is its start, its end and its new text.
    edits: Vec<(usize, usize, String)>,
    is_undo_sure: bool,
}

impl LostWork {
    pub fn step(&self) -> Option<&Step> {
        self.steps.last()
    }

    pub fn sure(&self) -> Option<&Step> {
        self.step().filter(|_| !self.is_unsure)
    }

    pub fn add(&mut self, step: Step) {
        self.steps.push(step);
        (self.is_unsure, self.is_news) = (false, true);
    }

    /// Makes the earlier losses part of the newest. `merge` adds one step's work to a text.
    pub fn join(&mut self, merge: impl Fn(&str, &Step) -> String) {
        let Some(mut newest) = self.steps.pop() else { return };
        for earlier in self.steps.drain(..).rev() {
            newest.after = merge(&newest.after, &earlier).into();
        }
        self.steps.push(newest);
    }

    pub fn forget(&mut self) {
        self.steps.clear();
    }

    pub fn forget_if_unsure(&mut self) {
        if self.is_unsure {
            self.forget();
        }
    }

    pub fn confirm_undo(&mut self) {
        self.is_unsure = false;
    }

    /// Whether the loss is to be shown. `changed_tasks` is `None` where the buffer lacks nothing.
    pub fn judge(&mut self, changed_tasks: Option<usize>) -> bool {
        match changed_tasks {
            None => self.forget(),
            Some(count) => self.is_unsure &= count <= 1,
        }
        self.sure().is_some()
    }

    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.is_news)
    }

    /// The buffer went from `before` to `after` by a merge or a reload.
    pub fn watch_for_undo(&mut self, before: &str, after: &str, is_undo_sure: bool) {
        if self.watched.len() == MOST_WATCHED {
            self.watched.pop_front();
        }
        let old = uniform(before);
        let edits = diff::changed_runs(&old, &uniform(after));
        // Reopening a task by hand may change counters too, but adds or removes lines in one place at most.
        let changes_length =
            |edit: &Edit| lines(&old[edit.span.range()]).count() != lines(&edit.text).count();
        let is_undo_sure = is_undo_sure || (edits.len() > 1 && edits.iter().any(changes_length));
        let edits = edits.into_iter().map(|edit| (edit.span.start, edit.span.end, edit.text)).collect();
        self.watched.push_back(TakenIn { before: Fingerprint::of(before), edits, is_undo_sure });
    }

    /// Whether the buffer has gone back to a text from before it took some work in.
    pub fn notice_undo(&mut self, text: &mut PresentText, buffer: &str) -> bool {
        let Some(undone) = self.watched.iter().rfind(|taken_in| text.is(taken_in.before)) else {
            return false;
        };
        let is_sure = undone.is_undo_sure || self.sure().is_some();
        // The fingerprint does not tell how many line breaks end the text, and an edit may lie behind them.
        let mut before = uniform(buffer);
        let end = undone.edits.last().map_or(0, |&(_, end, _)| end);
        before += &"\n".repeat(end.saturating_sub(before.len()));
        let edits =
            undone.edits.iter().map(|(start, end, text)| Edit::replace(Span::new(*start, *end), text));
        let after = with_uniform_line_ends(&apply(&before, edits.collect()), line_ending(buffer));
        self.add(Step { before: buffer.into(), after: after.into() });
        self.is_unsure = !is_sure;
        true
    }
}

fn uniform(text: &str) -> String {
    with_uniform_line_ends(text, "\n")
}
