//! Another writer's work that an undo or a forced save has taken away.

use std::collections::VecDeque;
use std::sync::Arc;

use super::fingerprint::{Fingerprint, PresentText};
use crate::merge::{self, MarkerStyle, Sides};
use crate::text::{Edit, apply, diff, line_ending, with_uniform_line_ends};

const MOST_WATCHED: usize = 32;

/// A text before and after another writer's work.
#[derive(Clone)]
pub struct Step {
    pub before: Arc<str>,
    pub after: Arc<str>,
}

#[derive(Default)]
pub struct LostWork {
    step: Option<Step>,
    /// Taking back a reload of one tick looks the same as reopening that task by hand.
    is_unsure: bool,
    is_news: bool,
    watched: VecDeque<TakenIn>,
}

/// Work that the buffer has taken in.
struct TakenIn {
    before: Fingerprint,
    edits: Vec<Edit>,
    is_merge: bool,
}

impl LostWork {
    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    pub fn sure(&self) -> Option<&Step> {
        self.step().filter(|_| !self.is_unsure)
    }

    /// An earlier loss that the user has not settled becomes part of this one.
    pub fn add(&mut self, mut step: Step) {
        if let Some(earlier) = self.sure() {
            let texts = Sides::<&str> { base: &earlier.before, ours: &step.after, theirs: &earlier.after };
            step.after = merge::merge_by_line(texts, MarkerStyle::default()).text.into();
        }
        *self = Self {
            step: Some(step),
            is_unsure: false,
            is_news: true,
            watched: std::mem::take(&mut self.watched),
        };
    }

    pub fn forget(&mut self) {
        self.step = None;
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
    pub fn watch_for_undo(&mut self, before: &str, after: &str, is_merge: bool) {
        if self.watched.len() == MOST_WATCHED {
            self.watched.pop_front();
        }
        let edits = diff::changed_runs(&uniform(before), &uniform(after));
        self.watched.push_back(TakenIn { before: Fingerprint::of(before), edits, is_merge });
    }

    /// Whether the buffer has gone back to a text from before it took some work in.
    pub fn notice_undo(&mut self, text: &mut PresentText, buffer: &str) -> bool {
        let Some(undone) = self.watched.iter().rfind(|taken_in| text.is(taken_in.before)) else {
            return false;
        };
        let is_sure = undone.is_merge || self.sure().is_some();
        // The fingerprint does not tell how many line breaks end the text, and an edit may lie behind them.
        let mut before = uniform(buffer);
        let end = undone.edits.last().map_or(0, |edit| edit.span.end);
        before += &"\n".repeat(end.saturating_sub(before.len()));
        let after = with_uniform_line_ends(&apply(&before, undone.edits.clone()), line_ending(buffer));
        self.add(Step { before: buffer.into(), after: after.into() });
        self.is_unsure = !is_sure;
        true
    }
}

fn uniform(text: &str) -> String {
    with_uniform_line_ends(text, "\n")
}
