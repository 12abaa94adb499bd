//! What a dialect does with a plan that it has read.
//!
//! These traits are implemented on the data that the dialect's reader returns, so a method can only ever be
//! called with data of its own dialect. The defaults suit a Markdown list of boxes.

use std::path::PathBuf;

use jiff::Timestamp;

use super::{
    Action, Clause, Cx, Finding, GroupIndex, Holder, Label, Mention, NewTask, Outcome, Passage, Requirements,
    State, Status, TaskIndex, Upkeep, Verb, edits,
};
use crate::syntax::{Document, SyntaxError};
use crate::text::{Edit, Span};

pub trait Behaviour: Workflow + Editing + Symbols + Presentation + Send + Sync {}

impl<D: Workflow + Editing + Symbols + Presentation + Send + Sync> Behaviour for D {}

/// Where a plan stands, and what comes next.
pub trait Workflow {
    fn status(&self, cx: &Cx) -> Status;

    /// Further notes for a status that is shown. Ranking a plan does not pay for them.
    fn notes(&self, _cx: &Cx) -> Vec<String> {
        Vec::new()
    }

    /// The dialect's last word on what can start, best first, given what is `ready` by the shared rules.
    /// Callers go through [`Cx::schedule`].
    fn offers(&self, _cx: &Cx, ready: Vec<TaskIndex>) -> Vec<TaskIndex> {
        ready
    }

    /// Whether an unfinished task's marker or section keeps it from starting. Callers go through [`Cx::state`].
    fn is_blocked(&self, cx: &Cx, task: TaskIndex) -> bool {
        cx.task(task).state == State::Blocked
    }

    /// Who has a task by the file's own word, even if that has lapsed. Callers go through [`Cx::holder`].
    fn written_holder(&self, _cx: &Cx, _task: TaskIndex) -> Option<Holder> {
        None
    }

    /// Whether a task that is gone from the file is taken for done.
    fn deletes_finished_tasks(&self, _cx: &Cx) -> bool {
        false
    }

    /// The commands that a task must pass and that stand outside its lines. Callers go through `own_checks::of`.
    fn checks_elsewhere(&self, _cx: &Cx, _task: TaskIndex) -> Vec<String> {
        Vec::new()
    }

    /// Why the viewed file, or its front matter, can't be parsed.
    fn syntax_error(&self, _cx: &Cx) -> Option<SyntaxError> {
        None
    }

    /// The file that holds the work, where this one only points there.
    fn pointer(&self, _cx: &Cx) -> Option<PathBuf> {
        None
    }

    /// When the findings next change without an edit.
    fn changes_at(&self, _cx: &Cx) -> Option<Timestamp> {
        None
    }
}

/// How verbs are written into the text. Callers go through [`Cx::apply`].
pub trait Editing {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        edits::apply_to_box(cx, task, verb)
    }

    fn apply_to_plan(&self, _cx: &Cx, verb: &Verb) -> Outcome {
        Err(format!("in this plan `{}` acts on one task; give its id or its title", verb.kind().name()))
    }

    /// Adds a task after or under `anchor`, as the dialect's form describes one.
    fn add(&self, cx: &Cx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
        edits::add_task(cx, anchor, new)
    }

    fn move_task(&self, cx: &Cx, _task: TaskIndex, _section: Option<GroupIndex>) -> Outcome {
        Err(format!("planls can't move a task to another section in {} plans", cx.place.dialect.name))
    }

    /// What an editor may offer at `offset` in the main file. An action that is refused or changes nothing is
    /// left out later.
    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        edits::box_actions(cx, offset)
    }

    /// A move to each place that a task might go to.
    fn moves(&self, _cx: &Cx, _task: TaskIndex) -> Vec<Action> {
        Vec::new()
    }

    /// The commands for the whole file that an editor offers at `offset`.
    fn upkeep(&self, _cx: &Cx, _findings: &[Finding], _offset: usize) -> Vec<Upkeep> {
        Vec::new()
    }

    /// What the user should know before making these edits, as a phrase that starts with a verb.
    fn caution(&self, _cx: &Cx, _edits: &[Edit]) -> Option<String> {
        None
    }
}

/// The names that navigation follows.
pub trait Symbols {
    fn requirements(&self, _cx: &Cx) -> Option<Requirements> {
        None
    }

    /// The criteria and requirements of the viewed file, where that is JSON.
    fn clauses_in_json(&self, _cx: &Cx) -> Vec<Clause> {
        Vec::new()
    }

    /// The requirement labels in any file of the plan.
    fn mentions(&self, cx: &Cx, doc: &Document) -> Vec<Mention> {
        Mention::scan(doc.as_str(), Span::new(0, doc.as_str().len()), cx.place.dialect.labels).collect()
    }

    /// False for a label that tasks may cite although nothing declares it.
    fn needs_declaring(&self, _label: Label) -> bool {
        true
    }

    /// The task ids in the main file that are neither a task's own nor a dependency.
    fn id_mentions(&self, _cx: &Cx) -> Vec<Span> {
        Vec::new()
    }

    /// The task that a companion file is about.
    fn viewed_task(&self, _cx: &Cx) -> Option<TaskIndex> {
        None
    }
}

/// What is shown beside the text.
pub trait Presentation {
    /// Further sentences for a task's hover.
    fn describe(&self, _cx: &Cx, _task: TaskIndex) -> Vec<String> {
        Vec::new()
    }

    /// What the plan's documents say about a task, the most needed first. A doubtful match is left out.
    fn context(&self, _cx: &Cx, _task: TaskIndex) -> Vec<Passage> {
        Vec::new()
    }

    /// The tags of a task's first line.
    fn tags(&self, _cx: &Cx, _task: TaskIndex) -> Vec<Tag> {
        Vec::new()
    }

    /// A remark to show inside a task's first line.
    fn remark(&self, _cx: &Cx, _task: TaskIndex) -> Option<Remark> {
        None
    }

    /// The next command for one task, where each task of the plan goes through stages of its own.
    fn command_for(&self, _cx: &Cx, _task: TaskIndex) -> Option<String> {
        None
    }

    /// Why a task is blocked, where the dialect has its own way to say so.
    fn why_blocked(&self, _cx: &Cx, _task: TaskIndex) -> Option<String> {
        None
    }

    /// False where finished tasks leave their group, whose progress then says nothing.
    fn shows_group_progress(&self) -> bool {
        true
    }

    /// The queue to draw, for work that is ordered by rank and not by dependencies.
    fn queue(&self, _cx: &Cx) -> Option<Vec<Queued>> {
        None
    }
}

pub struct Tag {
    pub span: Span,
    pub is_claim: bool,
}

pub struct Remark {
    pub offset: usize,
    pub text: String,
}

pub struct Queued {
    pub task: TaskIndex,
    pub label: String,
}
