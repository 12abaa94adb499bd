//! Writing a plan's other files after its main one, and going on where a stopped process left off.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::write::journal::{Companion, Journal, JournalFile};
use super::{Change, Workspace};
use crate::analysis::references::plan_files;
use crate::disk::{absolute, read_file, relative_to, shown};
use crate::model::{Cx, FileEdits, Place};
use crate::text::words::{excerpt, listed, quoted, shell_word};
use crate::text::{apply, lines};

/// What came of writing the files of a journal.
#[derive(Default)]
pub struct Written {
    pub changes: Vec<Change>,
    /// For each file that another program has changed, what is left to do by hand.
    pub left: Vec<String>,
}

/// `None` for an edit of the main file alone.
pub fn journal_of(command: &str, before: &Cx, after: &Cx, files: &[FileEdits]) -> Option<Journal> {
    if files.is_empty() {
        return None;
    }
    let mut companions = Vec::new();
    for FileEdits { source, edits } in files {
        let old = source.doc.as_str();
        let path = relative_to(before.place.home(), &source.path);
        companions.push(Companion { path, old: old.to_owned(), new: apply(old, edits.clone()) });
    }
    Some(Journal::new(command, task_names(before), task_names(after), companions))
}

fn task_names(cx: &Cx) -> Vec<String> {
    cx.plan.tasks.keys().map(|task| cx.id_and_title(task)).collect()
}

impl Workspace {
    /// Writes each file that still has its old text. After an error the journal is needed for another try.
    pub(super) fn write_companions(
        &self,
        place: &Place,
        journal: &Journal,
        dry_run: bool,
    ) -> Result<Written> {
        let mut written = Written::default();
        for companion in &journal.companions {
            let path = path_of(place, companion);
            self.boundary.admit(&path)?;
            let (change, ()) = self.writer(dry_run).update(&path, |text| {
                Ok((if text == companion.old { companion.new.clone() } else { text.to_owned() }, ()))
            })?;
            self.store.forget(&path);
            if change.new != companion.new {
                written.left.push(edits_by_hand(place, companion));
            } else if change.has_effect() {
                written.changes.push(change);
            }
        }
        Ok(written)
    }

    /// Runs `edit` once any edit that was stopped half way is finished. The words on that one are for the user.
    pub fn after_stopped_edit<T>(
        &self,
        place: &Place,
        dry_run: bool,
        edit: impl FnOnce() -> Result<T>,
    ) -> Result<(T, Option<String>)> {
        let resumed = if dry_run { None } else { self.finish_stopped_edit(place)? };
        let outcome = edit();
        // The journal is gone, so its message must not be lost with a refusal.
        if let (Err(_), Some(message)) = (&outcome, &resumed) {
            (self.warn)(message);
        }
        Ok((outcome?, resumed))
    }

    /// Finishes an edit of several files whose process was stopped.
    fn finish_stopped_edit(&self, place: &Place) -> Result<Option<String>> {
        let finishing = || {
            format!(
                "can't finish the interrupted edit that is recorded in {}",
                shown(&JournalFile::path_for(&place.main))
            )
        };
        self.finish_journal(place).with_context(finishing)
    }

    fn finish_journal(&self, place: &Place) -> Result<Option<String>> {
        self.boundary.admit(&place.main)?;
        let Some(file) = JournalFile::take_over(&place.main, self.warn)? else { return Ok(None) };
        let message = self.finish(place, file.read()?)?;
        file.remove()?;
        Ok(message)
    }

    fn finish(&self, place: &Place, mut journal: Journal) -> Result<Option<String>> {
        let opened = self.open_text(place, &read_file(&place.main)?)?;
        let cx = opened.cx();
        // A journal may come with a clone, so it is not trusted to name any file but the plan's own.
        let own_files = plan_files(&cx);
        journal.companions.retain(|file| own_files.iter().any(|own| own.path == path_of(place, file)));
        let stopped =
            format!("a `{}` of {} was stopped half way", excerpt(&journal.command), shown(&place.main));
        let tasks = task_names(&cx);
        if tasks == journal.tasks_after {
            let Written { changes, left } = self.write_companions(place, &journal, false)?;
            let paths: Vec<String> = changes.iter().map(|change| shown(&change.path)).collect();
            return Ok(match (paths.join(", ").as_str(), left.join("; ").as_str()) {
                ("", "") => None,
                (paths, "") => Some(format!("{stopped}, and is now finished in {paths}")),
                (_, left) => Some(format!("{stopped}, and some files have changed since, so {left}")),
            });
        }
        let holds =
            |file: &Companion, text: &str| read_file(&path_of(place, file)).is_ok_and(|now| now == text);
        if tasks == journal.tasks_before && !journal.companions.iter().any(|file| holds(file, &file.new)) {
            return Ok(None);
        }
        let paths: Vec<String> = journal.companions.iter().map(|file| shown(&path_of(place, file))).collect();
        Ok(Some(format!(
            "{stopped}, and planls can't finish it, since the plan's tasks have changed; check that the ids in {} still name the right tasks",
            paths.join(", ")
        )))
    }

    /// Remembers a plan whose files may disagree, for [`Self::stopped_edits`].
    pub(super) fn note_stopped_edit(&self, place: &Place) {
        if JournalFile::is_abandoned(&place.main) {
            self.store.half_written.insert(place.main.clone());
        }
    }

    /// A warning for each plan that was read and is still half written. Reading changes no file.
    pub fn stopped_edits(&self) -> Vec<String> {
        let mut mains: Vec<PathBuf> = self.store.half_written.iter().map(|main| main.clone()).collect();
        mains.sort();
        let mut warnings = Vec::new();
        for main in &mains {
            if let Some(warning) = stopped_edit_warning(main) {
                warnings.push(format!(
                    "{warning}, such as `planls renumber --file {}`",
                    shell_word(&shown(main))
                ));
            }
        }
        warnings
    }
}

/// Editors show this too, so it names no command line.
pub fn stopped_edit_warning(main: &Path) -> Option<String> {
    if !JournalFile::is_abandoned(main) {
        return None;
    }
    Some(format!(
        "an edit of {} was stopped half way, so the plan's other files may have old ids; planls finishes it \
         with the next change that it makes to this plan",
        shown(main)
    ))
}

fn path_of(place: &Place, companion: &Companion) -> PathBuf {
    absolute(&place.home().join(&companion.path))
}

/// `check by hand that plan.md has “Start with T001.” near line 3`.
fn edits_by_hand(place: &Place, companion: &Companion) -> String {
    let mut wanted = Vec::new();
    for (index, (old, new)) in lines(&companion.old).zip(lines(&companion.new)).enumerate() {
        if old.text != new.text {
            wanted.push(format!("{} near line {}", quoted(new.text), index + 1));
        }
    }
    let count = wanted.len();
    format!("check by hand that {} has {}", shown(&path_of(place, companion)), listed(wanted, count))
}
