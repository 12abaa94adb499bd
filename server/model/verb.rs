//! What can be asked of a task or a plan. The command line and the editors ask in the same words.

use super::GroupIndex;
use crate::text::Edit;

/// The edits, or why they are refused.
pub type Outcome = Result<Vec<Edit>, String>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    Claim,
    Release,
    Done {
        all: bool,
        placement: Placement,
        note: Option<Note>,
    },
    /// An empty note leaves a field to be filled in.
    Block {
        note: Option<String>,
        priority: Option<u8>,
        waits_on: Option<WaitsOn>,
    },
    Skip {
        note: String,
    },
    Reopen,
    /// Reopens a task, but only one that is blocked.
    Unblock,
    Priority(u8),
    /// Sets a named value of a task or of the plan, such as a step's tier.
    Set {
        name: String,
        value: String,
    },
    /// Ticks one box below a task, and leaves the task.
    Tick {
        criterion: String,
    },
    /// Moves unfinished work to a section, or without one to where work is put on hold.
    Move(Option<GroupIndex>),
    /// Adds a task beside or under the one that it acts on, or else where the plan takes new work.
    Add(NewTask),
    /// Puts the written ids in file order.
    Renumber,
    /// Moves a finished plan to where its convention keeps them.
    Archive,
    /// Adds work that is put off until something happens.
    Defer {
        title: String,
        reason: String,
        trigger: String,
        deliverable: String,
    },
}

impl Verb {
    pub const DONE: Self = Verb::Done { all: true, placement: Placement::Stay, note: None };

    pub fn set(name: &str, value: &str) -> Self {
        Verb::Set { name: name.to_owned(), value: value.to_owned() }
    }

    pub fn kind(&self) -> VerbKind {
        match self {
            Verb::Claim => VerbKind::Claim,
            Verb::Release => VerbKind::Release,
            Verb::Done { .. } => VerbKind::Done,
            Verb::Block { .. } => VerbKind::Block,
            Verb::Skip { .. } => VerbKind::Skip,
            Verb::Reopen | Verb::Unblock => VerbKind::Reopen,
            Verb::Priority(_) => VerbKind::Priority,
            Verb::Set { .. } => VerbKind::Set,
            Verb::Tick { .. } => VerbKind::Tick,
            Verb::Move(_) => VerbKind::Move,
            Verb::Add(_) => VerbKind::Add,
            Verb::Renumber => VerbKind::Renumber,
            Verb::Archive => VerbKind::Archive,
            Verb::Defer { .. } => VerbKind::Defer,
        }
    }
}

/// Words that are written below a task as it is finished.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    pub text: String,
    /// The note also says that the task's checks were left out.
    pub is_unverified: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NewTask {
    pub title: String,
    pub relation: Relation,
    /// Task ids.
    pub depends_on: Vec<String>,
    pub why: Option<String>,
    pub how: Option<String>,
    /// The user is about to type over it, so nothing is asked of it yet.
    pub is_unwritten: bool,
}

impl NewTask {
    pub fn is_only_title(&self) -> bool {
        self.depends_on.is_empty() && self.why.is_none() && self.how.is_none()
    }
}

/// Where a new task stands to the one that is named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Relation {
    #[default]
    After,
    Under,
    /// No task is named. The new one goes into the section that holds this offset.
    At(usize),
}

/// A verb without its arguments. A dialect lists those that it supports, apart from `Tick`, `Move`, `Renumber`
/// and `Archive`, which follow from its plans and its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerbKind {
    Claim,
    Release,
    Done,
    Block,
    Skip,
    Reopen,
    Priority,
    Set,
    Tick,
    Move,
    Add,
    Renumber,
    Archive,
    Defer,
    /// Tidying writes several files and asks the network, so it has no [`Verb`].
    Tidy,
}

impl VerbKind {
    /// The verbs of a task list that has a marker for work in progress.
    pub const WITH_CLAIM: &[Self] =
        &[Self::Claim, Self::Release, Self::Done, Self::Block, Self::Skip, Self::Reopen, Self::Add];
    /// The verbs of a task list that has no such marker.
    pub const WITHOUT_CLAIM: &[Self] = Self::WITH_CLAIM.split_at(1).1;

    /// The command's name, which is also the id of its actions.
    pub fn name(self) -> &'static str {
        match self {
            VerbKind::Claim => "claim",
            VerbKind::Release => "release",
            VerbKind::Done => "done",
            VerbKind::Block => "block",
            VerbKind::Skip => "skip",
            VerbKind::Reopen => "reopen",
            VerbKind::Priority => "priority",
            VerbKind::Set => "set",
            VerbKind::Tick => "done --criterion",
            VerbKind::Move => "move",
            VerbKind::Add => "add",
            VerbKind::Renumber => "renumber",
            VerbKind::Archive => "archive",
            VerbKind::Defer => "draft",
            VerbKind::Tidy => "tidy",
        }
    }
}

/// Who can clear a blocked task's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WaitsOn {
    /// The task can be done now.
    Nobody,
    Others,
}

/// Where a task goes once it is done, in a dialect that keeps finished work apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// Where the file's other finished tasks are.
    ByHabit,
    Stay,
    Move,
    MoveAsOneLine,
}
