//! Which steps a run takes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TidyRole {
    /// Every step
    Pm,
    /// Sync and priority
    Deep,
    /// Sync and priority, and all selfable items are listed
    Impl,
}

impl TidyRole {
    pub const ALL: [Self; 3] = [Self::Pm, Self::Deep, Self::Impl];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pm => "pm",
            Self::Deep => "deep",
            Self::Impl => "impl",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Move,
    Format,
    Sync,
    Priority,
    Flowchart,
    /// The part of `move` that archives old entries
    Archive,
}

impl Step {
    pub const ALL: [Self; 6] =
        [Self::Move, Self::Format, Self::Sync, Self::Priority, Self::Flowchart, Self::Archive];

    pub fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Format => "format",
            Self::Sync => "sync",
            Self::Priority => "priority",
            Self::Flowchart => "flowchart",
            Self::Archive => "archive",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Whose steps to run
    pub role: TidyRole,
    /// Run these steps instead of the role's
    pub only: Vec<Step>,
    /// Move items without their details
    pub one_line: bool,
    /// How many seconds to wait for each answer from gh
    pub sync_timeout: u64,
}

pub const DEFAULT_TIMEOUT: u64 = 20;

impl Options {
    pub(super) fn runs(&self, step: Step) -> bool {
        if self.only.is_empty() {
            return self.role == TidyRole::Pm || matches!(step, Step::Sync | Step::Priority);
        }
        let is_implied = match step {
            Step::Sync => self.only.contains(&Step::Priority),
            Step::Archive => self.only.contains(&Step::Move),
            _ => false,
        };
        is_implied || self.only.contains(&step)
    }
}
