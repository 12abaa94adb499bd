//! What a verb changes in the ledger.

use serde::{Deserialize, Serialize};

use super::{Fact, Mark, Record, Sighting, Storage, TaskKey};
use crate::identity::Likeness;
use crate::model::{Cx, Role, TaskIndex, Verb, VerbKind, WaitsOn};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LedgerEdit {
    /// The fingerprints of the records that end.
    pub ended: Vec<String>,
    /// Whoever writes the ledger fills in where these were made.
    pub added: Vec<Record>,
}

impl LedgerEdit {
    pub fn is_empty(&self) -> bool {
        self.ended.is_empty() && self.added.is_empty()
    }

    pub fn ends(&self, record: &Record) -> bool {
        !self.ended.is_empty() && self.ended.contains(&record.fingerprint())
    }

    pub fn overrules(&self, seen: &Sighting) -> bool {
        self.added
            .iter()
            .any(|record| record.overruled_mark() == Some(seen.mark) && record.task == seen.change.task)
    }

    pub fn claim(&self) -> Option<&Record> {
        self.added.iter().find(|record| record.is_claim())
    }
}

impl VerbKind {
    /// Whether it depends on what others have done, or may change the ledger.
    pub fn is_shared(self) -> bool {
        use VerbKind::{Add, Block, Claim, Done, Release, Reopen, Skip};
        matches!(self, Claim | Release | Done | Block | Skip | Reopen | Add)
    }
}

impl Cx<'_> {
    /// What the ledger must be told of a verb that was allowed. `self` is the plan before it.
    pub fn ledger_edit(&self, task: TaskIndex, verb: &Verb) -> LedgerEdit {
        let mut edit = LedgerEdit::default();
        let kind = verb.kind();
        let is_about_task = kind.is_shared() && kind != VerbKind::Add;
        if !is_about_task || self.ledger().is_none() || self.task(task).role == Role::Uncounted {
            return edit;
        }
        if self.ends_claim(task, kind) {
            let claims = self.records_of(task).filter(|record| record.value.is_claim());
            edit.ended.extend(claims.map(|claim| claim.value.fingerprint()));
            self.overrule(task, |mark| mark == Mark::Started, &mut edit);
        }
        if self.overrules_settled_work(task, kind) {
            // A task can't start while what it is part of, or a part of it, is settled elsewhere.
            for relative in self.plan.relatives(task) {
                self.overrule(relative, |mark| mark != Mark::Started, &mut edit);
            }
        }
        // Taking a block off says nothing about whether the commits so far have done the task.
        if matches!(verb, Verb::Reopen) && !self.has_block(task) {
            edit.added.extend(self.dismissals(task));
        }
        match verb {
            Verb::Claim => self.record_mark(task, Mark::Started, None, &mut edit),
            Verb::Done { .. } => self.record_mark(task, Mark::Done, None, &mut edit),
            Verb::Skip { note } => self.record_mark(task, Mark::Skipped, Some(note), &mut edit),
            Verb::Block { note, waits_on, .. } if *waits_on != Some(WaitsOn::Nobody) => {
                self.record_mark(task, Mark::Blocked, note.as_ref(), &mut edit);
            }
            Verb::Reopen | Verb::Release => self.record_no_mark(task, kind, &mut edit),
            _ => {}
        }
        edit
    }

    fn overrules_settled_work(&self, task: TaskIndex, verb: VerbKind) -> bool {
        let Some(name) = self.facts.take_from else { return verb == VerbKind::Reopen };
        let mut origins = self.sightings_of(task).flat_map(|found| &found.value.origins);
        match verb {
            // Whoever frees a stopped agent's claim must not undo work that has been finished meanwhile.
            VerbKind::Release => origins.any(|origin| origin.name == name || origin.bare_name() == name),
            _ => matches!(verb, VerbKind::Reopen | VerbKind::Claim),
        }
    }

    fn overrule(&self, task: TaskIndex, is_overruled: impl Fn(Mark) -> bool, edit: &mut LedgerEdit) {
        for seen in self.sightings_of(task).map(|found| found.value).filter(|seen| is_overruled(seen.mark)) {
            for origin in &seen.origins {
                let is_undated = origin.storage >= Storage::Uncommitted || seen.mark == Mark::Started;
                let fact = Fact::Overrule { mark: seen.mark, source: origin.bare_name().into(), is_undated };
                edit.added.push(self.new_record(seen.change.task.clone(), fact));
            }
        }
    }

    fn ends_claim(&self, task: TaskIndex, verb: VerbKind) -> bool {
        let may_end =
            self.claimant(task).is_none_or(|holder| holder.has_lapsed(self) || self.may_end(&holder));
        match verb {
            VerbKind::Claim => true,
            // Finishing a task must not end another worktree's claim on what may be other work.
            VerbKind::Done => {
                may_end || self.claim_record(task).is_some_and(|claim| claim.likeness > Likeness::Unsure)
            }
            VerbKind::Reopen => may_end && self.is_in_progress(task),
            _ => may_end,
        }
    }

    fn record_mark(&self, task: TaskIndex, mark: Mark, note: Option<&String>, edit: &mut LedgerEdit) {
        let known: Vec<&Record> = self.records_of(task).map(|found| found.value).collect();
        let is_overrule = |record: &&Record| matches!(record.fact, Fact::Overrule { .. });
        // An overrule names the task as other branches know it, without any remark that it has here.
        let mut overrules =
            known.iter().copied().chain(&edit.added).filter(|it| it.overruled_mark().is_some());
        let overruled = overrules.clone().find(is_overrule).or(overrules.next()).map(|it| it.task.clone());
        if mark == Mark::Started {
            edit.added
                .push(self.new_record(self.key(task), Fact::Claim { is_marked: self.can_show_claim(task) }));
        } else if self.mark(task) != Some(mark) || overruled.is_some() {
            edit.added.push(
                self.new_record(self.key(task), Fact::Shown { mark, note: note.cloned(), commit: None }),
            );
        }
        let is_undone =
            |record: &&Record| matches!(record.fact, Fact::Reopened { mark: undone, .. } if undone == mark);
        edit.ended.extend(known.into_iter().filter(is_undone).map(Record::fingerprint));
        // Git can't show that a task was deleted if the commit at which two branches parted lacks it too.
        if overruled.is_some() || self.behaviour.deletes_finished_tasks(self) {
            self.end_taking_up(task, edit);
            let key = overruled.unwrap_or_else(|| self.key(task));
            edit.added.push(self.new_record(key, Fact::TakenUp { source: self.source() }));
        }
    }

    fn record_no_mark(&self, task: TaskIndex, verb: VerbKind, edit: &mut LedgerEdit) {
        let fact = match self.mark(task) {
            // A branch that was cut from this one has the mark too.
            Some(Mark::Started) => {
                Some(Fact::Overrule { mark: Mark::Started, source: self.source(), is_undated: false })
            }
            Some(mark) if verb == VerbKind::Reopen => Some(Fact::Reopened { mark, source: self.source() }),
            Some(_) => return,
            None => None,
        };
        edit.added.extend(fact.map(|fact| self.new_record(self.key(task), fact)));
        self.end_taking_up(task, edit);
    }

    fn end_taking_up(&self, task: TaskIndex, edit: &mut LedgerEdit) {
        let own = Fact::TakenUp { source: self.source() };
        let records = self.records_of(task).filter(|found| found.value.fact == own);
        edit.ended.extend(records.map(|found| found.value.fingerprint()));
    }

    fn source(&self) -> String {
        self.ledger().map(|ledger| ledger.source.clone()).unwrap_or_default()
    }

    /// The user's record, made now.
    pub fn new_record(&self, task: TaskKey, fact: Fact) -> Record {
        let ledger = self.ledger();
        Record {
            plan: ledger.map(|ledger| ledger.plan.clone()).unwrap_or_default(),
            other_names: Vec::new(),
            task,
            fact,
            owner: self.facts.owner.to_owned(),
            branch: None,
            worktree: ledger.map(|ledger| ledger.worktree.clone()).unwrap_or_default(),
            clone: String::new(),
            time: self.facts.now.timestamp(),
            renewed: None,
            is_pushed: false,
        }
    }
}
