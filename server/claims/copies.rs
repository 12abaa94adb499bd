//! Which copies of a plan may show something that the ledger lacks. Finding them parses nothing.

use jiff::{SignedDuration, Timestamp};

use crate::disk::{self, read_file};
use crate::git::{self, Branch, Checkout};
use crate::model::{Record, RecordState};
use crate::workspace::ledger::{Ledger, examined, hash, worktree_id};

/// A branch that has not moved for longer is passed over.
const RECENT: SignedDuration = SignedDuration::from_hours(14 * 24);

/// A version of the plan in a worktree, or on a branch that none has checked out.
pub struct PlanCopy {
    pub location: CopySource,
    /// The worktree in which it was written, where that is known.
    pub maker: Option<Checkout>,
    /// How git names the commit that it goes with.
    pub revision: String,
    pub branch: Option<String>,
    pub text: String,
    pub modified: Timestamp,
}

impl PlanCopy {
    /// Whether its file is as it was when it was read.
    pub fn is_current(&self, plan: &str) -> bool {
        let Some(worktree) = &self.maker else { return true };
        if self.location == CopySource::Branch {
            return true;
        }
        let path = worktree.top.join(plan);
        let has_same_text = read_file(&path).is_ok_and(|text| text == self.text);
        has_same_text && disk::modified(&path) == Some(self.modified)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CopySource {
    Here,
    Worktree,
    Branch,
}

pub struct Copies<'a> {
    checkout: &'a Checkout,
    ledger: &'a Ledger,
    plan: &'a str,
    /// What this worktree has finished is passed over in the others, and that depends on its branch.
    own_branch: Option<String>,
    /// The hash of this worktree's copy before the edits that the ledger knows of.
    own_origin: u64,
    examined: Vec<u64>,
    /// The copies that this worktree has not examined yet.
    pub unexamined: Vec<PlanCopy>,
    /// The digests of all copies, examined or not.
    pub digests: Vec<u64>,
}

impl<'a> Copies<'a> {
    pub fn find(checkout: &'a Checkout, ledger: &'a Ledger, plan: &'a str, text: &str) -> Self {
        let mut found = Self {
            checkout,
            ledger,
            plan,
            own_branch: checkout.branch(),
            own_origin: 0,
            examined: examined::read(checkout, plan, ledger),
            unexamined: Vec::new(),
            digests: Vec::new(),
        };
        found.own_origin = found.origin(hash(text));
        found.add_worktree(CopySource::Here, checkout, found.own_branch.clone(), text.to_owned());

        let mut checked_out = Vec::from_iter(found.own_branch.clone());
        let siblings = checkout.siblings();
        for sibling in &siblings {
            if let Ok(text) = read_file(&sibling.top.join(plan)) {
                let branch = sibling.branch();
                checked_out.extend(branch.clone());
                found.add_worktree(CopySource::Worktree, sibling, branch, text);
            }
        }
        found.add_branches(checkout.recent_branches(RECENT, &checked_out), &siblings);
        found
    }

    fn add_worktree(
        &mut self,
        location: CopySource,
        worktree: &Checkout,
        branch: Option<String>,
        text: String,
    ) {
        let text_hash = hash(&text);
        let path = worktree.top.join(self.plan);
        let modified = || disk::modified(&path).unwrap_or_else(Timestamp::now);
        let digest = if self.may_contradict_its_records(worktree, &branch, text_hash) {
            hash((text_hash, modified(), &path, &branch, &self.own_branch))
        } else {
            match self.origin(text_hash) {
                origin if origin == self.own_origin => return,
                origin => hash((origin, &self.own_branch)),
            }
        };
        if self.is_new(digest) {
            let (maker, revision) = (Some(worktree.clone()), worktree.head());
            self.unexamined.push(PlanCopy { location, maker, revision, branch, text, modified: modified() });
        }
    }

    /// Whether a worktree has changed its text or its branch since it made its records.
    fn may_contradict_its_records(
        &self,
        worktree: &Checkout,
        branch: &Option<String>,
        text_hash: u64,
    ) -> bool {
        if self.ledger.records.is_empty() {
            return false;
        }
        let Some(id) = worktree_id(worktree) else { return false };
        let mut rewrites = self.ledger.rewrites.iter();
        let is_as_written =
            rewrites.any(|known| known.to == text_hash && known.worktree == id && known.plan == self.plan);
        let is_at_stake = |record: &Record| match record.state {
            RecordState::Free => false,
            RecordState::Claimed => !is_as_written || record.branch != *branch,
            RecordState::Done | RecordState::Skipped => !is_as_written,
        };
        let mut records = self.ledger.records.iter();
        records.any(|record| record.worktree == id && record.plan == self.plan && is_at_stake(record))
    }

    /// What was committed in this worktree does not overrule its file, so those branches are left out.
    fn add_branches(&mut self, mut branches: Vec<Branch>, siblings: &[Checkout]) {
        if branches.is_empty() {
            return;
        }
        let own_reflog = self.checkout.reflog();
        branches.retain(|branch| !own_reflog.holds(&branch.commit));
        branches.retain(|branch| self.is_new(hash((&branch.commit, &self.own_branch))));
        if branches.is_empty() {
            return;
        }
        let commits: Vec<&str> = branches.iter().map(|branch| branch.commit.as_str()).collect();
        let texts = git::distinct_versions(&self.checkout.top, &commits, self.plan).unwrap_or_default();
        for (branch, text) in branches.into_iter().zip(texts) {
            if let Some(text) = text
                && self.origin(hash(&text)) != self.own_origin
            {
                let Branch { name, commit, modified } = branch;
                let maker = siblings.iter().find(|sibling| sibling.reflog().holds(&commit)).cloned();
                let (location, branch) = (CopySource::Branch, Some(name));
                self.unexamined.push(PlanCopy { location, maker, revision: commit, branch, text, modified });
            }
        }
    }

    pub fn has_new_digests(&self) -> bool {
        self.digests.iter().any(|digest| !self.examined.contains(digest))
    }

    /// Whether the copy with this digest is yet to be examined. The digest is added to `digests`.
    fn is_new(&mut self, digest: u64) -> bool {
        if self.digests.contains(&digest) {
            return false;
        }
        self.digests.push(digest);
        !self.examined.contains(&digest)
    }

    /// The hash that a copy had before the edits which the ledger knows of.
    fn origin(&self, text_hash: u64) -> u64 {
        match self.ledger.rewrites.iter().find(|known| known.to == text_hash && known.plan == self.plan) {
            Some(rewrite) => rewrite.from,
            None => text_hash,
        }
    }
}
