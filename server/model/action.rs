//! An edit that an editor can offer.

use super::{Cx, Outcome, Placement, RecordState, Source, TaskIndex, Verb, VerbKind};
use crate::text::Edit;

/// What an action does. Programs go by this; the title is for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionId {
    Verb(VerbKind),
    TakeOver,
    Move,
    Stamp,
    Criterion,
    WriteIds,
    MergeDisk,
    /// A remedy for a finding that is none of the above.
    Fix,
}

impl ActionId {
    pub fn name(self) -> &'static str {
        match self {
            ActionId::Verb(verb) => verb.name(),
            ActionId::TakeOver => "take-over",
            ActionId::Move => "move",
            ActionId::Stamp => "stamp",
            ActionId::Criterion => "criterion",
            ActionId::WriteIds => "write-ids",
            ActionId::MergeDisk => "merge-disk",
            ActionId::Fix => "fix",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Action {
    pub id: ActionId,
    /// What tells it from others of its id: a priority, a section or a value.
    pub argument: Option<String>,
    pub title: String,
    /// The task that its verb acts on.
    pub task: Option<TaskIndex>,
    pub edits: Vec<Edit>,
    pub companions: Vec<FileEdits>,
    /// What the ledger is to say of the task once the action is chosen.
    pub record: Option<RecordState>,
    /// For several selected tasks: what it does to each. Its own edits may be yet to be worked out.
    pub parts: Vec<Action>,
}

/// Edits to one of a plan's files.
#[derive(Clone)]
pub struct FileEdits {
    pub source: Source,
    pub edits: Vec<Edit>,
}

impl std::fmt::Debug for FileEdits {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {:?}", self.source.path.display(), self.edits)
    }
}

impl Action {
    pub fn new(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            id: ActionId::Fix,
            argument: None,
            title: title.into(),
            task: None,
            edits,
            companions: Vec::new(),
            record: None,
            parts: Vec::new(),
        }
    }

    /// `None` where the edit is refused or changes nothing.
    pub fn of_outcome(title: &str, outcome: Outcome) -> Option<Self> {
        match outcome {
            Ok(edits) if !edits.is_empty() => Some(Self::new(title, edits)),
            _ => None,
        }
    }

    /// `task` is `None` for a verb that acts on the whole plan.
    pub fn of_verb(cx: &Cx, title: &str, task: impl Into<Option<TaskIndex>>, verb: &Verb) -> Option<Self> {
        let task = task.into();
        let mut action = Self::of_outcome(title, cx.apply(task, verb))?;
        action.task = task;
        action.record = task.and_then(|task| cx.state_to_record(task, verb.kind()));
        action.id = match verb {
            Verb::Done { placement: Placement::Move | Placement::MoveAsOneLine, .. } => ActionId::Move,
            _ => ActionId::Verb(verb.kind()),
        };
        action.argument = match verb {
            Verb::Priority(priority) => Some(format!("P{priority}")),
            Verb::Set { name, value } => Some(format!("{name} {value}")),
            _ => None,
        };
        Some(action)
    }

    /// Its parts, or else itself.
    pub fn steps(&self) -> &[Action] {
        if self.parts.is_empty() { std::slice::from_ref(self) } else { &self.parts }
    }

    pub fn with_id(self, id: ActionId) -> Self {
        Self { id, ..self }
    }

    pub fn with_argument(self, argument: impl Into<String>) -> Self {
        Self { argument: Some(argument.into()), ..self }
    }
}

/// An offer to run a command that rewrites the whole file on disk.
pub struct Upkeep {
    pub step: UpkeepStep,
    pub title: &'static str,
    pub fixes_finding: bool,
}

#[derive(Clone, Copy)]
pub enum UpkeepStep {
    Archive,
    Tidy,
    Sync,
}

impl UpkeepStep {
    pub fn name(self) -> &'static str {
        match self {
            UpkeepStep::Archive => "archive",
            UpkeepStep::Tidy => "tidy",
            UpkeepStep::Sync => "sync",
        }
    }
}
