//! How much work there was after each commit, and how much of it was done.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::git::Commit;
use crate::model::Counts;

#[derive(Serialize)]
pub struct BurnUpPoint {
    pub date: String,
    /// The count includes the done items that have been archived meanwhile.
    pub done: usize,
    pub total: usize,
}

#[derive(Default)]
pub struct BurnUp {
    pub points: Vec<BurnUpPoint>,
    counts: FxHashMap<PathBuf, Counts>,
    done: usize,
    total: usize,
}

impl BurnUp {
    pub fn change(&mut self, plan: &Path, old: Counts, new: Counts) {
        match self.counts.insert(plan.to_owned(), new) {
            Some(known) => {
                let (done, total) = known.progress();
                self.done -= done;
                self.total -= total;
            }
            // The plan was as it is now ever since the log began.
            None => {
                let (done, total) = old.progress();
                for point in &mut self.points {
                    point.done += done;
                    point.total += total;
                }
            }
        }
        let (done, total) = new.progress();
        self.done += done;
        self.total += total;
    }

    pub fn close_commit(&mut self, commit: &Commit, archived: usize) {
        self.done += archived;
        self.total += archived;
        self.points.push(BurnUpPoint { date: commit.date.clone(), done: self.done, total: self.total });
    }
}
