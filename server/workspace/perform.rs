//! Carries out an operation on the file on disk.

use anyhow::{Context, Result, bail};

use super::write::relocate;
use super::{Change, Opened, Refusal, Workspace};
use crate::analysis::operation::{self, Decision, Operation};
use crate::disk::shown;
use crate::model::{Cx, FileEdits, Place, Record, TaskIndex, VerbKind};
use crate::text::{any_contains, apply, inserted_spans};

/// What an operation did, or in a dry run would do.
pub struct Performed {
    pub decision: Decision,
    pub change: Change,
    /// The other files that were edited with the plan.
    pub companions: Vec<Change>,
    pub item: Option<EditedTask>,
    /// What the ledger is to say of the task.
    pub record: Option<Record>,
    /// Why other worktrees or clones will not learn of it.
    pub unshared: Option<String>,
}

impl Performed {
    /// Makes the task's claims show a record that the ledger has taken, or in a dry run would.
    pub fn show_record(&mut self, record: Record) {
        if let Some((_, ledger)) = self.item.as_mut().and_then(|item| item.plan.view.known_ledger.as_mut()) {
            ledger.records.retain(|known| !known.is_about_same_item(&record));
            ledger.records.push(record);
        }
    }
}

/// The task that an operation was about.
pub struct EditedTask {
    /// The plan after the edit, or before it if the edit removed the task.
    pub plan: Opened,
    pub task: TaskIndex,
    pub is_removed: bool,
}

impl Workspace {
    /// Edits the plan and leaves the ledger alone. Commands go through `claims::perform`.
    pub fn perform_on_file(&self, place: &Place, operation: &Operation, dry_run: bool) -> Result<Performed> {
        let (change, mut performed) =
            self.update(place, dry_run, |opened| decide(self, opened, operation))?;
        // A lock covers a folder, so these wait until the main file's is given up.
        for file in &performed.decision.companions {
            let half_done = || {
                let (main, companion) = (shown(&place.main), shown(&file.source.path));
                format!("{main} is written, but {companion} is not and must be mended by hand")
            };
            performed.companions.push(self.edit_companion(file, dry_run).with_context(half_done)?);
        }
        if let Some(destination) = &performed.decision.destination {
            relocate::move_plan(&place.root, destination, dry_run)?;
        }
        Ok(Performed { change, ..performed })
    }

    fn edit_companion(&self, file: &FileEdits, dry_run: bool) -> Result<Change> {
        let (change, ()) = self.writer(dry_run).update(&file.source.path, |text| {
            if text != file.source.doc.as_str() {
                bail!("another program has just changed it");
            }
            Ok((apply(text, file.edits.clone()), ()))
        })?;
        self.store.forget(&file.source.path);
        Ok(change)
    }
}

/// The main file's new text, and all that is known of the operation before anything is written.
fn decide(workspace: &Workspace, opened: &Opened, operation: &Operation) -> Result<(String, Performed)> {
    let before = opened.cx();
    let decision = operation::decide(&before, operation).map_err(Refusal)?;
    for file in &decision.companions {
        if opened.view.is_read_only(&file.source.path) {
            bail!("can't write {}: it is read-only", shown(&file.source.path));
        }
    }
    let text = apply(before.text, decision.edits.clone());
    let edited = opened.subject.with_text(text.clone(), &opened.view);
    let after = edited.cx(before.facts);
    if after.viewed.excess().is_some() {
        bail!(Refusal("this would take the file past a limit; archive or split it first".into()));
    }
    let old_task = decision.task;
    let new_task = task_after(&before, &after, &decision);
    let verb = operation.verb.kind();
    let record = match (old_task, new_task) {
        (Some(old), _) => decision.record.and_then(|state| before.new_record(old, state)),
        (None, Some(new)) if verb == VerbKind::Add => after.record_of_new_task(new),
        (None, _) => None,
    };
    let subject = if new_task.is_some() { edited } else { opened.subject.clone() };
    let mut view = workspace.view();
    if decision.record.is_some() {
        view.known_ledger = before.ledger().map(|ledger| (before.place.main.clone(), ledger.clone()));
    }
    let item = new_task.or(old_task).map(|task| EditedTask {
        plan: opened.with_subject(subject, view),
        task,
        is_removed: new_task.is_none(),
    });
    let (change, companions) = Default::default();
    Ok((text, Performed { decision, change, companions, item, record, unshared: None }))
}

/// Where the task is after the edits: in its place, or in the text that they insert.
fn task_after(before: &Cx, after: &Cx, decision: &Decision) -> Option<TaskIndex> {
    if let Some(task) = decision.task {
        let title = before.task(task).title;
        let is_moved =
            decision.edits.iter().any(|edit| edit.span.start < title.start && title.end <= edit.span.end);
        if !is_moved {
            return if task < after.plan.tasks.next_key() { Some(task) } else { None };
        }
    }
    let inserted = inserted_spans(&decision.edits);
    after.plan.tasks.position(|task| any_contains(&inserted, task.title.start))
}
