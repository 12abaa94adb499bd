//! An edit that an editor can offer.

use super::{Outcome, Placement, Source, TaskIndex, Verb, VerbKind};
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

/// What an editor may offer. Whether it is allowed, and with which warning, is for `analysis` to decide.
#[derive(Clone, Debug)]
pub struct Action {
    pub id: ActionId,
    /// What tells this action from others of its id: a priority, a section or a value.
    pub argument: Option<String>,
    pub title: String,
    /// The task that its verb acts on.
    pub task: Option<TaskIndex>,
    pub effect: Effect,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Verb(Verb),
    /// A change that no verb makes, such as a rule's fix.
    Edits(Vec<Edit>),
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
            effect: Effect::Edits(edits),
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
    pub fn of_verb(title: impl Into<String>, task: impl Into<Option<TaskIndex>>, verb: Verb) -> Self {
        let id = match verb {
            Verb::Move(_) | Verb::Done { placement: Placement::Move | Placement::MoveAsOneLine, .. } => {
                ActionId::Move
            }
            Verb::Tick { .. } => ActionId::Criterion,
            _ => ActionId::Verb(verb.kind()),
        };
        let argument = match &verb {
            Verb::Priority(priority) => Some(format!("P{priority}")),
            Verb::Set { name, value } => Some(format!("{name} {value}")),
            _ => None,
        };
        Self { id, argument, title: title.into(), task: task.into(), effect: Effect::Verb(verb) }
    }

    /// One action for each value that the field `name` can be set to.
    pub fn settings(task: Option<TaskIndex>, name: &str, values: &[&str]) -> Vec<Self> {
        let set = |value: &&str| Self::of_verb(format!("Set {name} {value}"), task, Verb::set(name, value));
        values.iter().map(set).collect()
    }

    pub fn verb(&self) -> Option<&Verb> {
        match &self.effect {
            Effect::Verb(verb) => Some(verb),
            Effect::Edits(_) => None,
        }
    }

    /// The edits of an action that has no verb.
    pub fn own_edits(&self) -> &[Edit] {
        match &self.effect {
            Effect::Verb(_) => &[],
            Effect::Edits(edits) => edits,
        }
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
    /// The position of the finding that it fixes.
    pub fixes: Option<usize>,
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
