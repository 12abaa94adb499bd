//! What a user is told of a task that is maybe done.

use serde::Serialize;

use crate::analysis::handle::ItemArguments;
use crate::model::{Cx, TaskIndex, Verb, edits};

#[derive(Clone, Serialize)]
pub struct MaybeDone {
    /// The short hash.
    pub commit: String,
    pub subject: String,
    /// How a command names the task.
    #[serde(skip)]
    item: String,
    #[serde(skip)]
    needs_all: bool,
    /// `reopen` would only take the mark off. It would neither end a claim nor change the plan.
    #[serde(skip)]
    is_safe_to_reopen: bool,
}

impl MaybeDone {
    pub fn of(cx: &Cx, task: TaskIndex) -> Option<Self> {
        let evidence = cx.maybe_done(task)?;
        Some(Self {
            commit: evidence.short_hash.clone(),
            subject: evidence.subject.clone(),
            item: ItemArguments::of(cx).of_task(task),
            needs_all: !cx.task(task).is_heading() && edits::open_parts(cx, task).is_some(),
            is_safe_to_reopen: cx.holder(task).is_none()
                && !cx.has_block(task)
                && cx.apply(Some(task), &Verb::Reopen).is_ok_and(|edits| edits.is_empty()),
        })
    }

    /// What `planls done` needs to finish the task.
    pub fn flags(&self) -> &'static str {
        if self.needs_all { " --all" } else { "" }
    }

    /// `commit 4f2a9c1 “Add the cart (T003)”`.
    pub fn source(&self) -> String {
        // A backtick would pair with those around a command, and make the words between them look like one.
        format!("commit {} “{}”", self.commit, self.subject.replace('`', "'"))
    }

    pub fn sentences(&self) -> String {
        let command = format!("planls done {}{}", self.item, self.flags());
        let mut text = format!("Maybe done in {}. If it is done, run `{command}`", self.source());
        if self.is_safe_to_reopen {
            text += &format!("; if not, `planls reopen {}`", self.item);
        }
        text
    }
}
