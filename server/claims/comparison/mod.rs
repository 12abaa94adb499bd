//! Holds a copy of a plan against this worktree's, and against the commit at which their branches part.

mod deletions;

use std::cell::OnceCell;

use super::copies::{CopySource, PlanCopy};
use super::inference::{Inference, TaskInCopy};
use crate::git::{self, Checkout};
use crate::identity::{Likeness, Pairing};
use crate::model::{Cx, Record, RecordState, Role, Subject, TaskIndex};
use crate::workspace::Opened;
use crate::workspace::ledger::worktree_id;

/// Plans with no more tasks than this are too small to be told apart by their titles.
const FEW_TASKS: usize = 2;

struct Comparison<'a> {
    checkout: &'a Checkout,
    opened: &'a Opened,
    copy: &'a PlanCopy,
    maker_id: Option<String>,
    ours: Cx<'a>,
    theirs: Cx<'a>,
    /// The matching leads from our tasks to theirs.
    matching: Pairing<TaskIndex>,
    /// Git is asked for the base only when the ledger leaves a question open.
    base: OnceCell<Option<Base>>,
}

struct Base {
    subject: Subject,
    /// The matching leads from the base's tasks to theirs.
    matching: Pairing<TaskIndex>,
}

/// The records that `copy` calls for. `opened` is this worktree's version.
pub fn inferences(checkout: &Checkout, opened: &Opened, copy: &PlanCopy) -> Vec<Inference> {
    let version = match copy.location {
        CopySource::Here => opened.subject.clone(),
        _ => opened.subject.with_text(copy.text.clone(), &opened.view),
    };
    let ours = opened.cx();
    let theirs = version.cx(ours.facts);
    let comparison = Comparison {
        checkout,
        opened,
        copy,
        maker_id: copy.maker.as_ref().and_then(worktree_id),
        ours,
        theirs,
        matching: ours.pair_with(&theirs).at_least(Likeness::Same),
        base: OnceCell::new(),
    };
    if !comparison.is_of_one_plan() {
        return Vec::new();
    }
    let mut inferences = comparison.deletions();
    for task in theirs.plan.tasks.keys() {
        inferences.extend(comparison.inference(task));
    }
    inferences.retain(|inference| ours.facts.now.timestamp() < inference.record.ends_at());
    inferences
}

impl<'a> Comparison<'a> {
    /// Each worktree may keep a plan of its own under the same name.
    fn is_of_one_plan(&self) -> bool {
        let fewer = self.ours.plan.tasks.len().min(self.theirs.plan.tasks.len());
        fewer <= FEW_TASKS || 2 * self.matching.predecessors.iter().flatten().count() >= fewer
    }

    fn inference(&self, task: TaskIndex) -> Option<Inference> {
        let (ours, theirs) = (&self.ours, &self.theirs);
        let own = self.matching.predecessors[task];
        let is_settled_here = own.is_some_and(|own| ours.task(own).state.is_finished());
        if theirs.task(task).role == Role::Uncounted
            || theirs.plan.is_in_conflict(task)
            || (is_settled_here && self.copy.location != CopySource::Here)
        {
            return None;
        }
        let known = self.known_record(task);
        let is_maker = known.as_ref().is_some_and(|known| self.has_made(known));
        let seen = TaskInCopy { copy: self.copy, cx: theirs, task, known: known.as_ref(), is_maker };
        let is_news_here = || {
            let is_in_ours = own.is_some_and(|own| seen.is_marked_as(ours, own));
            !is_in_ours && !self.at_base(task).is_some_and(|(base, old)| seen.is_marked_as(&base, old))
        };
        let mut record = seen.news(is_news_here, || self.blank_record(task))?;
        if !is_maker {
            record.worktree = self.worktree();
        }
        let maker = if is_maker { None } else { self.copy.maker.clone() };
        Some(Inference { record, expects: known.as_ref().map(Record::fingerprint), maker })
    }

    /// What stands for the copy's maker in a record.
    fn worktree(&self) -> String {
        self.maker_id.clone().unwrap_or_else(|| self.copy.revision.clone())
    }

    /// A claim's worktree may be gone, and its branch still there.
    fn has_made(&self, record: &Record) -> bool {
        let is_its_branch = self.copy.location == CopySource::Branch && record.branch == self.copy.branch;
        is_its_branch || self.maker_id.as_ref() == Some(&record.worktree)
    }

    fn known_record(&self, task: TaskIndex) -> Option<Record> {
        let theirs = &self.theirs;
        let is_in_ours = self.matching.predecessors[task].is_some();
        // Two branches may have given one new id to different tasks.
        let is_sure = |record: &Record| {
            is_in_ours || self.has_made(record) || theirs.likeness_to_record(task) == Likeness::Same
        };
        if let Some(record) = theirs.record(task)
            && is_sure(record)
        {
            return Some(record.clone());
        }
        if let Some(own) = self.matching.predecessors[task] {
            return self.ours.record(own).cloned();
        }
        if !theirs.task(task).state.is_finished() && !theirs.is_marked(task) {
            return None;
        }
        let (base, old) = self.at_base(task)?;
        base.record(old).cloned()
    }

    /// A task that they have reworded is named as the other branches know it.
    fn blank_record(&self, task: TaskIndex) -> Option<Record> {
        if self.matching.predecessors[task].is_none()
            && let Some((base, old)) = self.at_base(task)
        {
            return base.new_record(old, RecordState::Free);
        }
        let record = self.theirs.new_record(task, RecordState::Free)?;
        Some(Record { item: self.theirs.new_key(task), is_reopened: false, ..record })
    }

    fn at_base(&self, task: TaskIndex) -> Option<(Cx<'_>, TaskIndex)> {
        let base = self.base()?;
        Some((base.subject.cx(self.ours.facts), base.matching.predecessors[task]?))
    }

    fn base(&self) -> Option<&Base> {
        self.base.get_or_init(|| self.read_base()).as_ref()
    }

    fn read_base(&self) -> Option<Base> {
        let top = &self.checkout.top;
        let commit = git::merge_base(top, "HEAD", &self.copy.revision).ok()??;
        let text = git::file_at(top, &commit, &self.ours.ledger()?.plan)?;
        let subject = self.opened.subject.with_text(text, &self.opened.view);
        let matching = subject.cx(self.ours.facts).pair_with(&self.theirs);
        Some(Base { subject, matching })
    }
}
