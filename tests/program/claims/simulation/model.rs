//! What is free, by plain bookkeeping. It knows nothing of git, of the ledger or of the plan's text.

use std::collections::BTreeSet;

pub const TASKS: usize = 12;

/// One task on one branch.
#[derive(Clone, Debug)]
pub struct Job {
    pub number: usize,
    /// The version of the main branch that its own starts from.
    pub base: usize,
    pub task: Option<usize>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Started,
    Claimed,
    /// Its agent has stopped, and left the claim.
    Crashed,
    /// Its task is finished, skipped or blocked in the file.
    Settled,
    Committed,
    /// It is merged, or turned down for good. Its branch may linger.
    Over,
}

pub struct Model {
    /// The tasks that each version of the main branch shows as finished, skipped or blocked.
    pub main: Vec<BTreeSet<usize>>,
    /// Each worker's present job.
    pub jobs: Vec<Option<Job>>,
}

impl Model {
    pub fn new(workers: usize) -> Self {
        Self { main: vec![BTreeSet::new()], jobs: vec![None; workers] }
    }

    pub fn latest(&self) -> usize {
        self.main.len() - 1
    }

    pub fn change_main(&mut self, change: impl FnOnce(&mut BTreeSet<usize>)) {
        let mut version = self.main[self.latest()].clone();
        change(&mut version);
        self.main.push(version);
    }

    /// What can start on a job's branch, or without one on the main branch.
    pub fn free(&self, on: Option<&Job>) -> Vec<usize> {
        let is_at_work = |job: &&Job| job.stage != Stage::Over;
        let mut taken: BTreeSet<usize> =
            self.jobs.iter().flatten().filter(is_at_work).filter_map(|job| job.task).collect();
        taken.extend(&self.main[self.latest()]);
        if let Some(job) = on {
            taken.extend(&self.main[job.base]);
            taken.extend(job.task);
        }
        (0..TASKS).filter(|task| !taken.contains(task)).collect()
    }
}
