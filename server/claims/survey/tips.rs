//! The commits whose work counts: those of recent branches, of the main branch, and of every worktree.

use jiff::Timestamp;

use crate::git::{Branch, BranchKind, Refs, Worktree};
use crate::model::{Fact, Origin, OriginKind, Record, Storage};

#[derive(Clone)]
pub struct Tip<'a> {
    pub origin: Origin,
    pub commit: &'a str,
    /// The work was done no later than this.
    pub time: Timestamp,
}

/// The best to name come first.
pub fn recent(refs: &Refs) -> Vec<Tip<'_>> {
    let now = Timestamp::now();
    let mut tips = Vec::new();
    for branch in &refs.branches {
        let time = Timestamp::from_second(branch.time).unwrap_or(now);
        let has_it_out = |worktree: &Worktree| worktree.branch.as_ref() == Some(&branch.name);
        if time.duration_until(now) < Record::RECENT
            || branch.is_main
            || refs.worktrees.iter().any(has_it_out)
        {
            tips.push(Tip { origin: origin_of_branch(branch), commit: &branch.commit, time });
        }
    }
    for worktree in &refs.worktrees {
        let Some(commit) = &worktree.commit else { continue };
        let is_listed = |tip: &Tip| tip.commit == commit && tip.origin.name == worktree.name();
        if !tips.iter().any(is_listed) {
            tips.push(Tip { origin: origin_of_worktree(worktree, Storage::Commit), commit, time: now });
        }
    }
    tips.sort_by(|one, other| one.origin.cmp(&other.origin));
    tips
}

/// What stands for another clone's word that it has finished or blocked a task.
pub fn of_record(record: &Record) -> Tip<'_> {
    let commit = match &record.fact {
        Fact::Shown { commit: Some(commit), .. } if commit.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            commit
        }
        _ => "",
    };
    let kind = if record.branch.is_some() { OriginKind::Branch } else { OriginKind::Worktree };
    let name = record.branch.clone().unwrap_or_else(|| record.worktree.clone());
    Tip { origin: Origin { kind, storage: Storage::OtherClone, name }, commit, time: record.time }
}

pub fn origin_of_worktree(worktree: &Worktree, storage: Storage) -> Origin {
    let kind = if worktree.branch.is_some() { OriginKind::Branch } else { OriginKind::Worktree };
    Origin { kind, storage, name: worktree.name() }
}

fn origin_of_branch(branch: &Branch) -> Origin {
    let kind = match branch.kind {
        BranchKind::Stash => OriginKind::Stash,
        _ if branch.is_main => OriginKind::MainBranch,
        _ => OriginKind::Branch,
    };
    let storage =
        if branch.kind == BranchKind::RemoteTracking { Storage::RemoteTracking } else { Storage::Commit };
    Origin { kind, storage, name: branch.name.clone() }
}
