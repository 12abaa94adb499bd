//! `merge`: three files that git hands over, or one that holds conflict markers.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde::Serialize;

use crate::analysis::operation::require_readable;
use crate::disk::{current_folder, real, relative, relative_to, shown};
use crate::git::{self, LineMerge};
use crate::merge::{self, Conflict, MarkerStyle, Merged, Sides};
use crate::model::{has_extension, name_of};
use crate::syntax::Document;
use crate::workspace::{Change, Opened, Refusal, Workspace};

/// How git names the temporary files that it hands to a merge driver.
const GITS_VERSION_FILE: &str = ".merge_file_";

#[derive(Serialize)]
pub struct MergeReport {
    path: String,
    pub changed: bool,
    pub clean: bool,
    /// False where git merged the lines.
    pub by_item: bool,
    /// Empty where a dry run leaves the merge to git, which only says whether there are any.
    pub conflicts: Vec<Conflict>,
    /// Only a dry run has a diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

impl MergeReport {
    fn new(change: &Change, conflicts: Vec<Conflict>, dry_run: bool) -> Self {
        Self {
            path: relative(&change.path),
            changed: change.has_effect(),
            clean: conflicts.is_empty(),
            by_item: true,
            conflicts,
            diff: if dry_run { Some(change.diff()) } else { None },
        }
    }
}

/// Merges three versions of the file at `path` into `files.ours`, which an error leaves as it was.
pub fn merge_versions(
    workspace: &Workspace,
    files: Sides<&Path>,
    path: &Path,
    dry_run: bool,
) -> Result<MergeReport> {
    require_version_file(files.ours)?;
    // Git runs its driver at the top of the worktree, where the file's own folder may not exist yet.
    let style = git::marker_style(&current_folder(), &path.to_string_lossy());
    let Some(merged) = merge_by_item(workspace, files, path, style) else {
        return merge_by_line(files, path, style, dry_run);
    };
    let (change, ()) = workspace.writer(dry_run).update(files.ours, |_| Ok((merged.text.clone(), ())))?;
    Ok(MergeReport::new(&Change { path: path.to_owned(), ..change }, merged.conflicts, dry_run))
}

/// Agents may call planls freely, so it must not put any text into a file of settings, where programs are named.
fn require_version_file(ours: &Path) -> Result<()> {
    let file = real(ours);
    let is_hidden = relative_to(&real(&current_folder()), &file)
        .split('/')
        .any(|name| name.starts_with('.') && name != "..");
    let is_version = has_extension(&file, "md") || name_of(&file).starts_with(GITS_VERSION_FILE);
    if git::is_own_file(&file) || (is_hidden && !is_version) {
        bail!(Refusal(format!(
            "{} is hidden or belongs to git, and planls merges only plans; merge it by hand",
            shown(ours)
        )));
    }
    Ok(())
}

fn merge_by_item(
    workspace: &Workspace,
    files: Sides<&Path>,
    path: &Path,
    style: MarkerStyle,
) -> Option<Merged> {
    let view = workspace.view();
    let texts = Sides {
        base: view.saved_text(files.base).ok()?,
        ours: view.saved_text(files.ours).ok()?,
        theirs: view.saved_text(files.theirs).ok()?,
    };
    let opened = open_version(workspace, path, &texts.ours)
        .or_else(|| open_version(workspace, path, &texts.theirs))?;
    // An attribute that is meant for plans may match a plain file too, which git has always merged by line.
    if opened.subject.place.is_plain_file {
        return None;
    }
    merge::merge(&opened.cx(), texts.map(String::as_str), style)
}

/// Resolves the conflict markers in the file at `path`.
pub fn merge_marked(workspace: &Workspace, path: &Path, dry_run: bool) -> Result<MergeReport> {
    let (change, conflicts) = workspace.writer(dry_run).update(path, |text| {
        let Some(opened) = open_version(workspace, path, text) else {
            bail!(Refusal(format!(
                "{} is not a plan's list of tasks; resolve its conflicts by hand",
                shown(path)
            )));
        };
        let cx = opened.cx();
        require_readable(&cx).map_err(Refusal)?;
        if cx.plan.conflicts.is_empty() {
            return Ok((text.to_owned(), Vec::new()));
        }
        let Some(merged) = merge::resolve(&cx) else {
            bail!(Refusal(format!(
                "can't merge {} task by task: its conflict markers don't pair up, or the two sides nest \
                 the same tasks in opposite ways; resolve its conflicts by hand",
                shown(path)
            )));
        };
        Ok((merged.text, merged.conflicts))
    })?;
    Ok(MergeReport::new(&change, conflicts, dry_run))
}

/// `None` unless `text` at `path` would be a plan's main file, in Markdown.
fn open_version(workspace: &Workspace, path: &Path, text: &str) -> Option<Opened> {
    let opened = workspace.open_if_main(path, Arc::new(Document::from_file(text)))?;
    if opened.subject.place.dialect.layout.main_is_json { None } else { Some(opened) }
}

fn merge_by_line(files: Sides<&Path>, path: &Path, style: MarkerStyle, dry_run: bool) -> Result<MergeReport> {
    let LineMerge { old, new, is_clean } = git::merge_file(files, style, dry_run)?;
    let conflicts = if is_clean { Vec::new() } else { merge::conflicts_in(&new, style) };
    let change = Change { path: path.to_owned(), old, new };
    Ok(MergeReport { clean: is_clean, by_item: false, ..MergeReport::new(&change, conflicts, dry_run) })
}
