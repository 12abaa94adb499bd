//! `diff`: what this checkout did to the plans since it parted from another commit.

mod base;
mod files;
mod renames;
mod report;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use files::ChangedPaths;
pub use report::{ChangeRow, DiffReport, PlanChange, PlanRow};

use super::Partial;
use super::check::history::RepositoryHistory;
use crate::compare::EarlierFiles;
use crate::compare::scope::{self, Elsewhere, Finished};
use crate::disk::{current_folder, real, shown};
use crate::git;
use crate::model::{Cx, TaskIndex};
use crate::workspace::Workspace;

/// Without a `revision`, the checkout is compared with the main branch.
pub fn diff(workspace: &Workspace, revision: Option<&str>) -> Result<Partial<DiffReport>> {
    compare(workspace, revision, |_, _| {})
}

/// `on_finished` gets each task that has been finished since. One that was finished by deleting it is given as it was.
pub(super) fn compare(
    workspace: &Workspace,
    revision: Option<&str>,
    mut on_finished: impl FnMut(&Cx, TaskIndex),
) -> Result<Partial<DiffReport>> {
    let root = git::repository_for("diff", &real(&current_folder()))?;
    let base = base::find(workspace, &root, revision)?;
    let found = workspace.discover(std::slice::from_ref(&root));
    let members = found.checked_files().into_iter().map(|(path, _)| path);
    let history =
        RepositoryHistory::read(workspace, &root, base.commit.clone(), &BTreeSet::from_iter(members))?;

    let view = workspace.view();
    let paths = ChangedPaths::new(workspace, &root, &history, &found);
    let earlier_files = EarlierFiles { now: &view, texts: &paths.earlier_texts() };
    let Partial { answer: files, mut errors } = paths.open(&earlier_files);
    let versions: Vec<_> = files.iter().map(|file| file.versions(&earlier_files)).collect();
    let has_title = |title, here: &Path| history.is_gained_elsewhere(title, here);
    let changes = scope::changes(&versions, &Elsewhere { has_title: &has_title, gains: &paths.gains() });
    for file in &versions {
        if file.is_translated() {
            let path = shown(&file.new.viewed.path);
            (workspace.warn)(&format!(
                "{path} has been translated, so planls can't tell whether its work has changed; compare it yourself"
            ));
        }
        for change in changes.iter().filter(|change| change.path == file.new.place.main) {
            match change.finished {
                Some(Finished::Ticked(task)) if file.new.views_main() => on_finished(&file.new, task),
                Some(Finished::Deleted(task)) if file.new.views_main() => on_finished(&file.old, task),
                _ => {}
            }
        }
    }
    errors.extend(found.errors);
    let plans = files.iter().filter_map(|file| PlanRow::of(file, &earlier_files)).collect();
    let changes = changes.into_iter().map(ChangeRow::from).collect();
    Ok(Partial { answer: DiffReport { revision: base.name, base: base.commit, changes, plans }, errors })
}
