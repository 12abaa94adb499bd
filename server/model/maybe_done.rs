//! Unfinished tasks that a commit names. `docs/reference/maybe-done.md` states the rules.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Cx, Fact, Mark, Record, TaskIndex, TaskKey};
use crate::identity::Likeness;

/// A commit whose subject says that it did a task.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub task: TaskKey,
    pub hash: String,
    pub short_hash: String,
    /// The subject is cut short, and has no control characters.
    pub subject: String,
    /// The author's time, in seconds since 1970.
    pub time: i64,
    /// How much of its wording the subject shares with the task, in percent.
    pub agreement: usize,
}

/// The commits that name the tasks of one text. The cache is filled on first use, since no check asks for it.
#[derive(Clone, Default)]
pub struct EvidenceCache(OnceLock<FxHashMap<TaskIndex, Vec<Evidence>>>);

impl<'a> Cx<'a> {
    /// The commit that most likely did an unfinished task.
    pub fn maybe_done(&self, task: TaskIndex) -> Option<&'a Evidence> {
        let best = self.standing_evidence(task).max_by_key(|it| (it.agreement, it.time))?;
        // Where another branch has finished the task, there is no doubt left to speak of.
        let is_finished_elsewhere = self.holder(task).is_some_and(|it| it.has_finished());
        if self.task(task).is_settled() || is_finished_elsewhere { None } else { Some(best) }
    }

    /// The records by which the user says that no commit so far has done a task.
    pub(super) fn dismissals(&self, task: TaskIndex) -> Vec<Record> {
        let mut records = Vec::new();
        for evidence in self.standing_evidence(task) {
            let fact = Fact::Overrule { mark: Mark::Done, source: evidence.hash.clone(), is_undated: false };
            records.push(self.new_record(self.key(task), fact));
        }
        records
    }

    fn standing_evidence(&self, task: TaskIndex) -> impl Iterator<Item = &'a Evidence> {
        let by_task = self.records.evidence.0.get_or_init(|| self.evidence_by_task());
        let all = by_task.get(&task).into_iter().flatten();
        all.filter(move |evidence| !self.records_of(task).any(|found| dismisses(found.value, evidence)))
    }

    fn evidence_by_task(&self) -> FxHashMap<TaskIndex, Vec<Evidence>> {
        let all = self.facts.files.evidence(&self.place.main);
        let keys: Vec<&TaskKey> = all.iter().map(|evidence| &evidence.task).collect();
        let mut by_task: FxHashMap<TaskIndex, Vec<Evidence>> = FxHashMap::default();
        for (evidence, task) in all.iter().zip(self.surely_matched(&keys)) {
            if let Some(task) = task {
                by_task.entry(task).or_default().push(evidence.clone());
            }
        }
        by_task
    }

    /// For each key, the task that it describes beyond doubt. One that has only taken over an id is none.
    pub fn surely_matched(&self, keys: &[&TaskKey]) -> Vec<Option<TaskIndex>> {
        let mut tasks = Vec::new();
        for found in self.match_keys(keys) {
            tasks.push(found.filter(|found| found.likeness >= Likeness::Reworded).map(|found| found.value));
        }
        tasks
    }
}

/// A rebase changes a commit's hash and keeps its time. Git gives only the second, so the hash settles a tie.
fn dismisses(record: &Record, evidence: &Evidence) -> bool {
    let names_commit = matches!(&record.fact, Fact::Overrule { source, .. } if *source == evidence.hash);
    let is_later = evidence.time < record.time.as_second();
    names_commit || (is_later && record.overruled_mark() == Some(Mark::Done))
}
