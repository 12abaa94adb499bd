//! The last thing that any worktree did with one task.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::identity::{Digest, Position, Profile, Surroundings};

const KEPT: SignedDuration = SignedDuration::from_hours(14 * 24);
/// `claim-ttl` ends a claim. This only bounds the ledger.
const CLAIM_KEPT: SignedDuration = SignedDuration::from_hours(90 * 24);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The plan's path from the top of the worktree.
    pub plan: String,
    pub item: ItemKey,
    #[serde(default, rename = "neighbours")]
    pub around: Surroundings,
    /// The scopes of the other tasks that had its title. A task in one of those is not this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub namesakes: Vec<Digest>,
    pub state: RecordState,
    pub owner: String,
    pub branch: Option<String>,
    /// Tells the worktree from all others, and from a later one at the same path.
    pub worktree: String,
    #[serde(serialize_with = "write_time", deserialize_with = "read_time")]
    pub time: Timestamp,
    /// The task was finished before, so a tick in another worktree is old news.
    #[serde(default, skip_serializing_if = "is_false")]
    pub is_reopened: bool,
    /// Its worktree's file shows it too, so it ends when that is undone by hand.
    #[serde(default, skip_serializing_if = "is_false")]
    pub is_marked: bool,
    /// It was read from a file, and no command made it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub is_by_hand: bool,
    /// The bytes in the reflog of its worktree's `HEAD`. Later entries say what git has done since.
    #[serde(default)]
    pub reflog_length: u64,
    /// The remote has it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub is_pushed: bool,
    /// The [`Self::fingerprint`] of the remote's record that it is to replace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<String>,
}

/// How the ledger names a task. It stays the same while the task is reworded or moved.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ItemKey {
    /// A positional id is left out, since it differs between branches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub title: String,
    /// A number that tells it from the other tasks of this title, where there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namesake: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordState {
    /// Newly added, released or reopened.
    Free,
    Claimed,
    Done,
    Skipped,
}

impl RecordState {
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Done | Self::Skipped)
    }
}

impl Record {
    pub fn profile(&self) -> Profile<'_> {
        let ItemKey { id, title, namesake } = &self.item;
        let position = Position {
            title: Digest::of(title),
            around: self.around,
            namesake: *namesake,
            ..Position::default()
        };
        Profile::new(id.as_deref(), title, position, self.state.is_finished()).alone(&self.namesakes)
    }

    pub fn is_about_same_item(&self, other: &Self) -> bool {
        self.item == other.item && self.plan == other.plan
    }

    pub fn ends_at(&self) -> Timestamp {
        let kept = if self.state == RecordState::Claimed { CLAIM_KEPT } else { KEPT };
        self.time.checked_add(kept).unwrap_or(Timestamp::MAX)
    }

    pub fn fingerprint(&self) -> String {
        format!("{} {}", self.worktree, self.time)
    }
}

fn is_false(value: &bool) -> bool {
    !value
}

fn write_time<S: Serializer>(time: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(time)
}

fn read_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}
