//! What can be asked of a task or a plan. The command line and the editors ask in the same words.

use crate::text::Edit;

/// The edits, or why they are refused.
pub type Outcome = Result<Vec<Edit>, String>;

#[derive(Clone, Debug)]
pub enum Verb {
    Claim {
        take_from: Option<String>,
    },
    Release,
    Done {
        all: bool,
        placement: Placement,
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
    Priority(u8),
    /// Sets a named value of a task or of the plan, such as a step's tier.
    Set {
        name: String,
        value: String,
    },
    Add {
        title: String,
        why: String,
        how: String,
    },
    /// Adds work that is put off until something happens.
    Defer {
        title: String,
        reason: String,
        trigger: String,
        deliverable: String,
    },
}

impl Verb {
    pub const START: Self = Verb::Claim { take_from: None };
    pub const DONE: Self = Verb::Done { all: true, placement: Placement::Stay };

    pub fn set(name: &str, value: &str) -> Self {
        Verb::Set { name: name.to_owned(), value: value.to_owned() }
    }

    pub fn kind(&self) -> VerbKind {
        match self {
            Verb::Claim { .. } => VerbKind::Claim,
            Verb::Release => VerbKind::Release,
            Verb::Done { .. } => VerbKind::Done,
            Verb::Block { .. } => VerbKind::Block,
            Verb::Skip { .. } => VerbKind::Skip,
            Verb::Reopen => VerbKind::Reopen,
            Verb::Priority(_) => VerbKind::Priority,
            Verb::Set { .. } => VerbKind::Set,
            Verb::Add { .. } => VerbKind::Add,
            Verb::Defer { .. } => VerbKind::Defer,
        }
    }
}

/// A verb without its arguments. A dialect lists those that it supports.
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
    Add,
    Defer,
    /// It writes several files and asks the network, so it has no [`Verb`].
    Tidy,
}

impl VerbKind {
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
            VerbKind::Add => "add",
            VerbKind::Defer => "draft",
            VerbKind::Tidy => "tidy",
        }
    }
}

/// Who can clear a blocked task's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WaitsOn {
    /// It can be done now.
    Nobody,
    Others,
}

/// Where a task goes once it is done, in a dialect that keeps finished work apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Where the file's other finished tasks are.
    ByHabit,
    Stay,
    Move,
    MoveAsOneLine,
}
