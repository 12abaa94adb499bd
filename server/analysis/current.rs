//! Which of several plans is being worked on. `docs/current-plan.md` states the rules.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::status::Summary;
use crate::model::{Offered, Rank};
use crate::text::words::{duration, folded};

pub(super) const IDLE_AFTER_SECONDS: i64 = 14 * 24 * 60 * 60;
/// A pointer is out of date once another plan has been changed in this many later commits.
const COMMITS_TO_OUTDATE_POINTER: usize = 3;

/// By the root of each plan.
pub type Activities = FxHashMap<PathBuf, Activity>;

/// What git and the disk say of the work on one plan.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    /// The branch that is checked out where the plan lies, unless it is the main one.
    pub branch: Option<String>,
    pub change: Change,
    /// When the plan last changed, in seconds since 1970.
    pub time: i64,
    /// When the checkout's last commit was made. Where there is none, this is the clock's time.
    pub present: i64,
    /// How many commits ago its latest changes were. A committed plan without any is older than all that were searched.
    pub commits_ago: Vec<usize>,
    /// Its last commit changed several plans, and ticked a task in this one.
    pub has_tick: bool,
    /// How many commits ago the pointer that names it was set, if that is committed.
    pub pointer_commits_ago: Option<usize>,
}

/// Where a plan's last change is recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Change {
    Uncommitted,
    Committed,
    /// Git does not know the plan, so only its files have a time.
    #[default]
    Saved,
}

/// Why a plan comes where it does. The surest sign of present work is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Claim,
    Pointer,
    /// Of two names that the branch holds, the longer is meant.
    Branch(Reverse<usize>),
    /// The plan is not idle.
    Recent,
    Idle,
    /// It is finished but for a last step, is empty, or has only work that is set aside.
    NothingToBuild,
}

/// The plan that changed last has the lowest. Several commits may have one time, and one may change several plans.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Staleness {
    has_no_uncommitted_change: bool,
    time: Reverse<i64>,
    commits_ago: usize,
    lacks_tick: bool,
}

struct Candidate<'a> {
    position: usize,
    plan: &'a Summary,
    activity: &'a Activity,
    sign: Sign,
}

impl Activity {
    fn is_idle(&self) -> bool {
        self.last_change() == usize::MAX || self.age() >= IDLE_AFTER_SECONDS
    }

    fn age(&self) -> i64 {
        self.present.saturating_sub(self.time)
    }

    /// How many commits ago it last changed.
    fn last_change(&self) -> usize {
        match self.change {
            Change::Committed => self.commits_ago.first().copied().unwrap_or(usize::MAX),
            Change::Uncommitted | Change::Saved => 0,
        }
    }

    fn staleness(&self) -> Staleness {
        Staleness {
            has_no_uncommitted_change: self.change != Change::Uncommitted,
            time: Reverse(self.time),
            commits_ago: self.last_change(),
            lacks_tick: !self.has_tick,
        }
    }

    /// A committed pointer stays behind when work moves on without the convention's own commands.
    fn has_outdated_pointer(&self, all: &Activities) -> bool {
        let Some(pointer) = self.pointer_commits_ago else { return false };
        let last_sign = pointer.min(self.last_change());
        let commits_since = |other: &Self| other.commits_ago.iter().filter(|&&ago| ago < last_sign).count();
        all.values().any(|other| commits_since(other) >= COMMITS_TO_OUTDATE_POINTER)
    }

    fn idle_for(&self) -> Option<String> {
        if !self.is_idle() {
            None
        } else if self.last_change() == usize::MAX {
            Some("a long time".into())
        } else {
            Some(duration(self.age()))
        }
    }
}

/// The positions of the plans that have work left, the current one first. It marks the idle ones.
pub fn order(plans: &mut [Summary], activities: &Activities) -> Vec<usize> {
    let unknown = Activity::default();
    // A plan with several files of tasks has a summary for each.
    let claimed: FxHashSet<PathBuf> =
        plans.iter().filter(|plan| plan.holds_claim).map(|plan| plan.root.clone()).collect();
    let latest = latest_by_folder(activities);
    let mut candidates = Vec::new();
    for (position, plan) in plans.iter_mut().enumerate() {
        if plan.status.rank == Rank::Idle {
            continue;
        }
        let activity = activities.get(&plan.root).unwrap_or(&unknown);
        let sign =
            if claimed.contains(&plan.root) { Sign::Claim } else { sign_of(plan, activity, activities) };
        let is_overtaken =
            latest.get(&plan.root.parent()).is_some_and(|&latest| latest < activity.staleness());
        if sign >= Sign::Recent
            && let Some(reason) = why_taken_for_finished(plan.offered, activity, is_overtaken)
        {
            plan.status.rank = Rank::Idle;
            plan.status.notes.push(format!("planls does not pick this plan by itself, since {reason}"));
            continue;
        }
        plan.idle_for = activity.idle_for();
        candidates.push(Candidate { position, plan, activity, sign });
    }
    candidates.sort_by(compare);
    follow_each_convention(&candidates)
}

fn latest_by_folder(activities: &Activities) -> FxHashMap<Option<&Path>, Staleness> {
    let mut by_folder = FxHashMap::default();
    for (root, activity) in activities {
        let latest = by_folder.entry(root.parent()).or_insert(activity.staleness());
        *latest = activity.staleness().min(*latest);
    }
    by_folder
}

fn why_taken_for_finished(offered: Offered, activity: &Activity, is_overtaken: bool) -> Option<&'static str> {
    match offered {
        Offered::UntilIdle | Offered::WhileLatest if activity.is_idle() => {
            Some("it has not changed for a long time and may be finished")
        }
        Offered::WhileLatest if is_overtaken => Some("work has moved on to another plan in its folder"),
        _ => None,
    }
}

fn sign_of(plan: &Summary, activity: &Activity, all: &Activities) -> Sign {
    if plan.status.rank <= Rank::Closing {
        Sign::NothingToBuild
    } else if plan.status.pointer.is_some() && !activity.has_outdated_pointer(all) {
        Sign::Pointer
    } else if let Some(length) = activity.branch.as_ref().and_then(|branch| name_in(branch, &plan.slug)) {
        Sign::Branch(Reverse(length))
    } else if activity.is_idle() {
        Sign::Idle
    } else {
        Sign::Recent
    }
}

/// How much of a plan's name the branch holds. `feat/cart` names `cart`, `004-cart` and `2026-03-01-cart`.
pub(super) fn name_in(branch: &str, slug: &str) -> Option<usize> {
    let branch = format!(" {} ", folded(branch));
    let whole = folded(slug);
    let bare = whole.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    for name in [&whole, bare] {
        let words = format!(" {name} ");
        // One word in the middle of a branch's name is likely to be chance.
        let is_named = if name.contains(' ') { branch.contains(&words) } else { branch.ends_with(&words) };
        if is_named && !name.is_empty() {
            return Some(name.len());
        }
    }
    None
}

fn compare<'a>(a: &Candidate<'a>, b: &Candidate<'a>) -> Ordering {
    let key = |it: &Candidate<'a>| {
        let rank = it.plan.status.rank;
        let lacks_tasks = rank < Rank::Ready;
        (it.sign, lacks_tasks, it.activity.staleness(), Reverse(rank))
    };
    let completion = |it: &Candidate| it.plan.counts.completion().unwrap_or(0.0);
    key(a).cmp(&key(b)).then(completion(b).total_cmp(&completion(a)))
}

/// Where a convention has an order for its plans, those with the same sign swap places to follow it.
/// Idle plans stay as they are, since their stage says nothing of present work.
fn follow_each_convention(sorted: &[Candidate]) -> Vec<usize> {
    let mut order: Vec<usize> = sorted.iter().map(|candidate| candidate.position).collect();
    let mut places: BTreeMap<(&str, Sign), Vec<usize>> = BTreeMap::new();
    for (place, candidate) in sorted.iter().enumerate() {
        if candidate.sign != Sign::Idle {
            places.entry((candidate.plan.dialect, candidate.sign)).or_default().push(place);
        }
    }
    for places in places.into_values() {
        let mut peers: Vec<&Candidate> = places.iter().map(|&place| &sorted[place]).collect();
        peers.sort_by_key(|peer| Reverse(peer.plan.status.precedence));
        for (place, peer) in places.into_iter().zip(peers) {
            order[place] = peer.position;
        }
    }
    order
}
