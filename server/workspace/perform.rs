//! Carries out an operation on the file on disk.

use anyhow::{Context, Result, bail};

use super::companions::{Written, journal_of};
use super::write::journal::{Journal, JournalFile};
use super::write::relocate;
use super::{Change, Opened, Refusal, Workspace};
use crate::analysis::operation::{self, Decision, Operation};
use crate::analysis::read_back::task_after;
use crate::disk::shown;
use crate::model::{Place, TaskIndex};
use crate::text::apply;

/// What an operation did, or in a dry run would do.
pub struct Performed {
    pub decision: Decision,
    pub change: Change,
    /// The other files that were edited with the plan.
    pub companions: Vec<Change>,
    pub item: Option<EditedTask>,
    /// Why other worktrees or clones will not learn of it.
    pub unshared: Option<String>,
    /// What became of an earlier edit of the plan that was stopped half way.
    pub resumed: Option<String>,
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
        let (performed, resumed) =
            self.after_stopped_edit(place, dry_run, || self.write_files(place, operation, dry_run))?;
        if let Some(destination) = &performed.decision.destination {
            relocate::move_plan(&place.root, destination, dry_run)?;
        }
        Ok(Performed { resumed, ..performed })
    }

    /// The journal is written first, then the main file, then the others.
    fn write_files(&self, place: &Place, operation: &Operation, dry_run: bool) -> Result<Performed> {
        let mut journal_file: Option<JournalFile> = None;
        let updated = self.update(place, dry_run, |opened| {
            if let Some(outdated) = journal_file.take() {
                outdated.remove()?;
            }
            let (text, performed, journal) = decide(self, opened, operation)?;
            if !dry_run && let Some(journal) = &journal {
                let writing = || format!("can't write {}", shown(&JournalFile::path_for(&place.main)));
                journal_file = Some(JournalFile::create(&place.main, journal).with_context(writing)?);
            }
            Ok((text, (performed, journal)))
        });
        let (change, (performed, journal)) = match updated {
            Ok(updated) => updated,
            Err(error) => {
                _ = journal_file.map(JournalFile::remove);
                return Err(error);
            }
        };
        let Some(journal) = &journal else { return Ok(Performed { change, ..performed }) };
        // A lock covers a folder, so these wait until the main file's is given up.
        let main = shown(&place.main);
        let half_done = || {
            format!(
                "{main} is written, but the plan's other files are not; planls updates them with its next change to this plan"
            )
        };
        let Written { changes, left } =
            self.write_companions(place, journal, dry_run).with_context(half_done)?;
        if let Some(file) = journal_file {
            file.remove()?;
        }
        if !left.is_empty() {
            bail!(
                "{main} is written, but another program has just changed other files, so {}",
                left.join("; ")
            );
        }
        Ok(Performed { change, companions: changes, ..performed })
    }
}

/// The main file's new text, all that is known of the operation before anything is written, and its journal.
fn decide(
    workspace: &Workspace,
    opened: &Opened,
    operation: &Operation,
) -> Result<(String, Performed, Option<Journal>)> {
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
        bail!(Refusal("this would make the file too large or too deeply nested for planls to read; archive or split it first".into()));
    }
    let old_task = decision.task;
    let new_task = task_after(before.plan, after.plan, decision.task, &decision.edits);
    let verb = operation.verb.kind();
    let journal = journal_of(verb.name(), &before, &after, &decision.companions);
    let subject = if new_task.is_some() { edited } else { opened.subject.clone() };
    let item = new_task.or(old_task).map(|task| EditedTask {
        plan: opened.with_subject(subject, workspace.view()),
        task,
        is_removed: new_task.is_none(),
    });
    let (change, companions) = Default::default();
    let performed = Performed { decision, change, companions, item, unshared: None, resumed: None };
    Ok((text, performed, journal))
}
