//! What the ledger says of a task. It holds only what git can't know.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Mark, TaskKey};

/// How long claims and overrules stay in the ledger. They stop counting much sooner, so this only bounds its size.
const KEPT: SignedDuration = SignedDuration::from_hours(90 * 24);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The plan's path from the top of the worktree.
    pub plan: String,
    /// The other paths that the plan was known to have, before or after a rename.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_names: Vec<String>,
    pub task: TaskKey,
    pub fact: Fact,
    pub owner: String,
    pub branch: Option<String>,
    /// This id tells the worktree from all others, and from a later one at the same path.
    pub worktree: String,
    /// This id tells the repository from its other clones.
    pub clone: String,
    pub time: Timestamp,
    /// When a claim's holder was last seen at work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub renewed: Option<Timestamp>,
    /// The remote has the record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_pushed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fact {
    Claim {
        /// The plan shows the claim too, so it ends when that mark is removed by hand.
        is_marked: bool,
    },
    /// Somebody has decided that a mark no longer counts, though a branch or a worktree still shows it.
    Overrule {
        mark: Mark,
        /// The branch or worktree that showed it, by [`super::Origin::bare_name`]. For a task that was only
        /// maybe done, it is the hash of the commit.
        source: String,
        /// The mark may not have been committed yet, so only the source's name tells it from a later one.
        is_undated: bool,
    },
    /// Somebody has taken a mark off a task in their own file. Their branch goes on showing it until they commit.
    Reopened { mark: Mark, source: String },
    /// A command has claimed or marked a task where git alone could not tell that from older work. Whatever mark
    /// `source` shows of the task is as new as this record.
    TakenUp { source: String },
    /// A clone tells the others of work that they can't see in git.
    Shown {
        mark: Mark,
        note: Option<String>,
        /// The commit on which the work was done.
        commit: Option<String>,
    },
}

impl Record {
    /// A branch counts for this long after its last commit, and so does another clone's word for it.
    pub const RECENT: SignedDuration = SignedDuration::from_hours(14 * 24);

    pub fn is_claim(&self) -> bool {
        matches!(self.fact, Fact::Claim { .. })
    }

    pub fn is_shown(&self) -> bool {
        matches!(self.fact, Fact::Shown { .. })
    }

    /// The mark that no longer counts by this record.
    pub fn overruled_mark(&self) -> Option<Mark> {
        match self.fact {
            Fact::Overrule { mark, .. } | Fact::Reopened { mark, .. } => Some(mark),
            _ => None,
        }
    }

    /// `other_names` are the paths that the plan has or had besides `plan`.
    pub fn is_of_plan(&self, plan: &str, other_names: &[String]) -> bool {
        self.plan == plan
            || other_names.contains(&self.plan)
            || self.other_names.iter().any(|name| name == plan)
    }

    /// Whether both claim one task.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        self.is_claim()
            && other.is_claim()
            && self.is_of_plan(&other.plan, &other.other_names)
            && self.task.is_same_task(&other.task)
    }

    pub fn last_active(&self) -> Timestamp {
        self.renewed.unwrap_or(self.time)
    }

    pub fn ends_at(&self) -> Timestamp {
        let is_lasting = matches!(self.fact, Fact::Claim { .. } | Fact::Overrule { .. });
        let kept = if is_lasting { KEPT } else { Self::RECENT };
        self.last_active().checked_add(kept).unwrap_or(Timestamp::MAX)
    }

    /// No two records of a ledger share a fingerprint.
    pub fn fingerprint(&self) -> String {
        format!("{} {}", self.worktree, self.last_active())
    }
}
