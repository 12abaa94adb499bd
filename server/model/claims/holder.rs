//! The holder of a task, and how it is put in words.

use jiff::Timestamp;

use super::{Mark, Origin};
use crate::model::Cx;
use crate::text::words::{duration, excerpt, quoted};

#[derive(Clone, Debug)]
pub struct Holder {
    /// `None` for a claim in words, and for work that is settled elsewhere.
    pub owner: Option<String>,
    pub branch: Option<String>,
    /// The claim or the work is from another worktree, branch or clone.
    pub is_elsewhere: bool,
    pub hold: Hold,
    /// Words that start with "if", where the task that is held may be another than this one.
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hold {
    /// A claim with a time, which lapses after `claim-ttl`.
    Claim { since: Timestamp },
    /// A name without a time, which never lapses.
    Undated,
    /// A claim in free words. Nothing says when it lapses, so it never does.
    Words(String),
    /// Finished, skipped or blocked on a branch or in a worktree whose work is not here.
    Settled { mark: Mark, origin: Origin, note: Option<String> },
}

impl Holder {
    /// The holder that a plan's own text names.
    pub fn written(owner: Option<&str>, hold: Hold) -> Self {
        Self { owner: owner.map(str::to_owned), branch: None, is_elsewhere: false, hold, doubt: None }
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.hold, Hold::Settled { .. })
    }

    pub fn is_blocked(&self) -> bool {
        matches!(self.hold, Hold::Settled { mark: Mark::Blocked, .. })
    }

    /// Whether the task is finished somewhere else, and only waits to be merged.
    pub fn has_finished(&self) -> bool {
        self.is_settled() && !self.is_blocked()
    }

    pub fn since(&self) -> Option<Timestamp> {
        match self.hold {
            Hold::Claim { since } => Some(since),
            Hold::Undated | Hold::Words(_) | Hold::Settled { .. } => None,
        }
    }

    pub fn until(&self, cx: &Cx) -> Option<Timestamp> {
        Some(self.since()?.checked_add(cx.facts.settings.claim_ttl).unwrap_or(Timestamp::MAX))
    }

    pub fn has_lapsed(&self, cx: &Cx) -> bool {
        self.until(cx).is_some_and(|until| until <= cx.facts.now.timestamp())
    }

    /// Agents in different worktrees often share an owner, so the name is not enough.
    pub fn is_user(&self, cx: &Cx) -> bool {
        !self.is_elsewhere && self.owner.as_deref() == Some(cx.facts.owner)
    }

    pub(super) fn is_other_owner(&self, cx: &Cx) -> bool {
        self.owner.is_some() && !self.is_user(cx)
    }

    /// Words that follow "is": `claimed by ann until 2026-03-02 13:15, on branch cart`.
    pub fn describe(&self, cx: &Cx) -> String {
        match &self.doubt {
            Some(doubt) => format!("{}, {doubt}", self.describe_hold(cx)),
            None => self.describe_hold(cx),
        }
    }

    fn describe_hold(&self, cx: &Cx) -> String {
        let place = self.place();
        match (&self.hold, self.until(cx)) {
            (Hold::Words(words), _) => format!("marked {}", quoted(words)),
            (Hold::Settled { mark: Mark::Blocked, origin, note }, _) => match note {
                Some(note) => format!("blocked {} ({})", origin.place(), excerpt(note)),
                None => format!("blocked {}", origin.place()),
            },
            (Hold::Settled { mark, origin, .. }, _) => format!("{} {}", mark.word(), origin.whereabouts()),
            (Hold::Claim { .. } | Hold::Undated, until) => {
                let mut claim = format!("claimed by {}", self.name());
                if let Some(until) = until {
                    let until = cx.facts.now.local().time_zone().to_datetime(until);
                    claim += &format!(" until {}", until.strftime("%Y-%m-%d %H:%M"));
                }
                match place {
                    Some(place) => format!("{claim}, {place}"),
                    None => claim,
                }
            }
        }
    }

    /// For the end of the task's line: `claimed by ann on branch cart (2 h left)`.
    pub fn label(&self, cx: &Cx) -> String {
        match (self.time_left(cx), self.place()) {
            _ if self.doubt.is_some() => format!("perhaps {}", self.describe_hold(cx)),
            (Some(left), Some(place)) => format!("claimed by {} {place} ({left} left)", self.name()),
            (Some(left), None) => format!("claimed by {} ({left} left)", self.name()),
            (None, _) => self.describe(cx),
        }
    }

    pub fn time_left(&self, cx: &Cx) -> Option<String> {
        Some(duration(self.until(cx)?.as_second() - cx.facts.now.timestamp().as_second()))
    }

    pub fn name(&self) -> String {
        excerpt(self.owner.as_deref().unwrap_or("somebody"))
    }

    /// `on branch cart`.
    pub fn place(&self) -> Option<String> {
        match &self.branch {
            Some(branch) => Some(format!("on branch {}", excerpt(branch))),
            None if self.is_elsewhere => Some("in another worktree".into()),
            None => None,
        }
    }
}
