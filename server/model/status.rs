use std::path::PathBuf;

use super::Counts;

/// How near to shipping a stage is. Of plans that changed together the highest is recommended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Nothing is left to do here; never recommended.
    #[default]
    Idle,
    Unstarted,
    Closing,
    Scoped,
    Designed,
    Ready,
    Blocked,
    Tracking,
    MidTask,
    InBuild,
    Built,
    Shippable,
    Shipped,
}

#[derive(Clone, Debug, Default)]
pub struct Status {
    pub stage: &'static str,
    pub rank: Rank,
    /// The skill or command that comes next.
    pub next: Option<String>,
    /// What `next` does, where it is the name of an agent's skill, such as `review the code`.
    pub next_meaning: Option<&'static str>,
    /// A planls command for the step, where `next` is nothing that can be run.
    pub command: Option<&'static str>,
    pub reason: String,
    /// What must be mended first.
    pub before: Vec<String>,
    pub notes: Vec<String>,
    /// Where a system picks among its own plans by an order of its own, the highest goes first.
    pub precedence: Option<i64>,
    /// Where the plan's tasks lie in several files, the counts of them all.
    pub whole_counts: Option<Counts>,
    /// What names this plan as the current one, by its own convention.
    pub pointer: Option<Pointer>,
    pub offered: Offered,
}

#[derive(Clone, Debug)]
pub enum Pointer {
    /// An environment variable.
    Variable,
    /// Such as `.specify/feature.json`.
    File(PathBuf),
}

/// When a plan is recommended. One that is named in the command always is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Offered {
    #[default]
    Always,
    /// Nothing records when its work is over.
    UntilIdle,
    /// As `UntilIdle`, and only until another plan in its folder changes later.
    WhileLatest,
    /// It may well be finished.
    WhereNamed,
}

impl Status {
    /// The stage of a closed plan, in every dialect. Nothing in it has to be fixed.
    pub const ARCHIVED: &str = "Archived";

    pub fn new(stage: &'static str, rank: Rank, reason: impl Into<String>) -> Self {
        Self { stage, rank, reason: reason.into(), ..Self::default() }
    }

    pub fn is_archived(&self) -> bool {
        self.stage == Self::ARCHIVED
    }

    /// Names the skill or command that comes next.
    pub fn with_next(self, next: impl Into<String>) -> Self {
        Self { next: Some(next.into()), ..self }
    }

    pub fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}
