//! Which marks on other branches still count. One does not if it came here, or to the main branch, and was
//! then taken back: a squash and then a revert frees a task, though its branch lingers.

use std::cell::RefCell;
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use super::overrules::Overrules;
use super::tips::Tip;
use super::versions::{BlobPair, Comparisons};
use crate::git::{self, Ahead, Commit};
use crate::model::{Mark, MarkChange, OriginKind, Record};

/// A mark that some tips show, and this checkout lacked where it parted from them.
pub struct Candidate<'a> {
    pub mark: Mark,
    pub change: MarkChange,
    pub tips: Vec<Tip<'a>>,
}

/// One commit's change of the plan.
struct Step<'a> {
    commit: &'a str,
    /// The author's time, which a rebase keeps.
    time: Timestamp,
    blobs: BlobPair,
}

pub struct History<'a> {
    top: &'a Path,
    ahead: &'a Ahead,
    tips: &'a [&'a str],
    steps: Vec<Step<'a>>,
    of_main_branch: FxHashSet<&'a str>,
    /// For a tip, the commits that `HEAD` lacks.
    own_commits: RefCell<FxHashMap<String, FxHashSet<&'a str>>>,
    /// For a commit, those that have it in their history.
    descendants: RefCell<FxHashMap<&'a str, FxHashSet<String>>>,
}

impl<'a> History<'a> {
    /// `commits` are those that changed a file of `names`.
    pub fn new(
        top: &'a Path,
        ahead: &'a Ahead,
        tips: &'a [&'a str],
        commits: &'a [Commit],
        names: &[String],
    ) -> Self {
        let paths: Vec<_> = names.iter().map(|name| top.join(name)).collect();
        let mut steps = Vec::new();
        for commit in commits {
            let mut blobs = BlobPair(None, None);
            for file in commit.files.iter().filter(|file| paths.contains(&file.path)) {
                blobs = BlobPair(blobs.0.or(file.old_blob.clone()), blobs.1.or(file.new_blob.clone()));
            }
            steps.push(Step { commit: &commit.hash, time: commit.date.parse().unwrap_or_default(), blobs });
        }
        Self {
            top,
            ahead,
            tips,
            steps,
            of_main_branch: FxHashSet::default(),
            own_commits: RefCell::default(),
            descendants: RefCell::default(),
        }
    }

    pub fn add_main_branches(&mut self, tips: &[Tip<'a>]) {
        for tip in tips.iter().filter(|tip| tip.origin.kind == OriginKind::MainBranch) {
            self.of_main_branch.extend(self.ahead.commits_of(tip.commit));
        }
    }

    /// Drops the tips whose mark has been taken back or overruled.
    pub fn sift(
        &self,
        comparisons: &mut Comparisons,
        candidates: &mut [Candidate],
        records: &[&Record],
    ) -> Result<()> {
        let is_shared =
            |step: &&Step| !self.ahead.holds(step.commit) || self.of_main_branch.contains(step.commit);
        comparisons.prepare(self.steps.iter().filter(is_shared).map(|step| &step.blobs))?;
        let mut retractions = Vec::new();
        for step in self.steps.iter().filter(is_shared) {
            for change in comparisons.get(&step.blobs).iter().flat_map(|changes| &changes.marks) {
                // A task that the main branch has archived is still finished for a checkout that has it.
                let is_archived = change.has_vanished() && self.ahead.holds(step.commit);
                if change.from > Some(Mark::Started) && change.from != change.to && !is_archived {
                    retractions.push((step, change.clone()));
                }
            }
        }
        let mut has_all_steps = false;
        for candidate in candidates.iter_mut().filter(|candidate| candidate.mark != Mark::Started) {
            let Candidate { mark, change, .. } = &*candidate;
            let is_about_it = |retracted: &MarkChange| {
                retracted.from == Some(*mark) && retracted.is_about_same_task(change)
            };
            let against: Vec<&Step> = retractions
                .iter()
                .filter(|(_, retracted)| is_about_it(retracted))
                .map(|(step, _)| *step)
                .collect();
            let overrules = Overrules::of(records, *mark, change);
            // Only now is it worth finding out when each tip made its mark.
            if !against.is_empty() || !overrules.is_empty() || change.has_vanished() {
                if !has_all_steps {
                    comparisons.prepare(self.steps.iter().map(|step| &step.blobs))?;
                    has_all_steps = true;
                }
                candidate.tips = self.tips_that_count(comparisons, candidate, &against, &overrules)?;
            }
        }
        Ok(())
    }

    fn tips_that_count<'t>(
        &self,
        comparisons: &Comparisons,
        candidate: &Candidate<'t>,
        retractions: &[&Step<'a>],
        overrules: &Overrules,
    ) -> Result<Vec<Tip<'t>>> {
        let makes_mark = |change: &MarkChange| {
            change.to == Some(candidate.mark) && change.is_about_same_task(&candidate.change)
        };
        let is_marking =
            |step: &&Step| comparisons.get(&step.blobs).is_some_and(|it| it.marks.iter().any(makes_mark));
        let marking: Vec<&Step> = self.steps.iter().filter(is_marking).collect();
        let mut own_commits = self.own_commits.borrow_mut();
        let mut counting = Vec::new();
        for tip in &candidate.tips {
            let commits =
                own_commits.entry(tip.commit.into()).or_insert_with(|| self.ahead.commits_of(tip.commit));
            let made =
                match marking.iter().filter(|step| commits.contains(step.commit)).map(|step| step.time).max()
                {
                    Some(time) if tip.origin.is_read_from_commits() => time,
                    // The task is gone from that branch, and nothing shows that it was finished first.
                    None if candidate.change.has_vanished() => continue,
                    _ => tip.time,
                };
            let mut counts = !overrules.cover(&tip.origin, made);
            let made = overrules.taken_up(&tip.origin).unwrap_or(made).max(made);
            for step in retractions.iter().filter(|step| made.as_second() <= step.time.as_second()) {
                counts = counts && self.is_in_history(step.commit, tip.commit)?;
            }
            if counts {
                counting.push(tip.clone());
            }
        }
        Ok(counting)
    }

    fn is_in_history(&self, commit: &'a str, of_tip: &str) -> Result<bool> {
        let mut known = self.descendants.borrow_mut();
        if !known.contains_key(commit) {
            known.insert(commit, git::descendants(self.top, commit, self.tips)?);
        }
        Ok(known[commit].contains(of_tip))
    }
}
