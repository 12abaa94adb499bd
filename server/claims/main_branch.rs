//! The work that the main branch has added or freed since this checkout parted from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::analysis::sample;
use crate::disk::shown;
use crate::git::{self, Checkout};
use crate::model::{Schedule, Wanted};
use crate::syntax::Document;
use crate::text::words::excerpt;
use crate::workspace::Workspace;

/// Words for a task that can start on the main branch and could not before, in a plan below one of `searched`.
pub fn freed_on_main(workspace: &Workspace, searched: &[PathBuf], wanted: &Wanted) -> Result<Option<String>> {
    let Some(checkout) = searched.first().and_then(|path| Checkout::around(path)) else { return Ok(None) };
    let top = &checkout.top;
    let known = workspace.store.ledgers.git.refs(&checkout);
    let Some(head) = known.own(&checkout).and_then(|own| own.commit.as_deref()) else { return Ok(None) };
    for main in known.refs.branches.iter().filter(|branch| branch.is_main && branch.commit != head) {
        let Some(base) = git::merge_base(top, head, &main.commit)?.filter(|base| *base != main.commit) else {
            continue;
        };
        for file in git::changed_between(top, &base, &main.commit, &["md", "json"])? {
            let is_searched = searched.iter().any(|path| file.path.starts_with(path));
            if !is_searched || workspace.view().place_of(&file.path).is_none() && file.old_blob.is_some() {
                continue;
            }
            let free = |blob: &Option<String>| {
                let text = git::read_blob(top, blob.as_deref()?)?;
                free_tasks(workspace, &file.path, text, searched, wanted)
            };
            let Some(now) = free(&file.new_blob).filter(|tasks| !tasks.is_empty()) else { continue };
            let before = free(&file.old_blob).unwrap_or_default();
            if let Some(task) = now.iter().find(|task| !before.contains(task)) {
                return Ok(Some(format!(
                    "{task} of {} can start on branch {}",
                    shown(&file.path),
                    excerpt(&main.name)
                )));
            }
        }
    }
    Ok(None)
}

/// The names of the tasks that could be claimed if `path` held `text`.
fn free_tasks(
    workspace: &Workspace,
    path: &Path,
    text: String,
    searched: &[PathBuf],
    wanted: &Wanted,
) -> Option<Vec<String>> {
    let opened = workspace.open_if_main(path, Arc::new(Document::from_file(text)))?;
    let cx = opened.cx();
    if sample::holding(&cx.place.root, searched).is_some() || cx.behaviour.status(&cx).is_archived() {
        return None;
    }
    Some(Schedule::of(&cx, wanted.implied).free(wanted).into_iter().map(|task| cx.name(task)).collect())
}
