//! With which commit each tip is compared.

use rustc_hash::FxHashMap;

use super::overrules::{Overrules, takes_up_at};
use super::tips::Tip;
use crate::git::Ahead;
use crate::model::{MarkChange, OriginKind, Record};

/// A tip, and the commit with which its plan is compared.
pub struct Fork<'a> {
    pub tip: &'a Tip<'a>,
    pub base: String,
    kind: BaseKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BaseKind {
    /// The tip's own work starts at the base.
    Parting,
    /// Git knows no such commit, as in a shallow clone, so `HEAD` stands in.
    StandIn,
    /// `HEAD` stands in for the tasks that the ledger says were taken up there, and for no others.
    ForTakenUp,
}

impl Fork<'_> {
    /// Whether a difference between the base and the tip is the tip's own work.
    pub fn counts(&self, change: &MarkChange, records: &[&Record]) -> bool {
        match self.kind {
            BaseKind::Parting => true,
            // What a tip lacks may never have been there.
            BaseKind::StandIn => !change.is_removed,
            BaseKind::ForTakenUp => change.to.is_some_and(|mark| {
                Overrules::of(records, mark, change).taken_up(&self.tip.origin).is_some()
            }),
        }
    }
}

pub fn of<'a>(tips: &'a [Tip<'a>], head: &str, ahead: &Ahead, records: &[&Record]) -> Vec<Fork<'a>> {
    let mut commits_by_name: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for tip in tips {
        commits_by_name.entry(tip.origin.bare_name()).or_default().push(tip.commit);
    }
    let mut forks = Vec::new();
    for tip in tips {
        // The same branch may have gone further, here or on a remote.
        let is_later_copy = |copy: &&str| *copy != tip.commit && ahead.commits_of(copy).contains(tip.commit);
        if commits_by_name[tip.origin.bare_name()].iter().any(is_later_copy) {
            continue;
        }
        let mut add = |base: &str, kind| forks.push(Fork { tip, base: base.to_owned(), kind });
        if tip.origin.kind == OriginKind::Stash {
            // A stash does not stand for the branch that it was made on.
            add(&format!("{}^", tip.commit), BaseKind::Parting);
        } else if let Some(parting) = ahead.parting(tip.commit) {
            add(&parting.commit, BaseKind::Parting);
        } else if ahead.holds(tip.commit) {
            add(head, BaseKind::StandIn);
        }
        if records.iter().any(|record| takes_up_at(record, &tip.origin)) {
            add(head, BaseKind::ForTakenUp);
        }
    }
    forks
}
