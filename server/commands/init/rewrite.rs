//! Changes to the project's files: none is written unless all can be, and none outside the project.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::FileDiff;
use crate::disk::{real, relative, shown};
use crate::text::{BOM, line_ending};
use crate::workspace::write::landing_place;
use crate::workspace::{Change, Workspace};

type Transform = dyn Fn(&str) -> Result<String>;

pub struct Rewrite {
    /// The file's path from the project's root.
    name: String,
    /// The function gets the text without a byte order mark. A file that does not exist is empty.
    edit: Box<Transform>,
}

impl Rewrite {
    pub fn new(name: &str, edit: impl Fn(&str) -> Result<String> + 'static) -> Self {
        Self { name: name.to_owned(), edit: Box::new(edit) }
    }

    fn apply(&self, workspace: &Workspace, path: &Path, dry_run: bool) -> Result<Change> {
        let (change, ()) = workspace.writer(dry_run).update_or_create(path, |text| {
            let body = text.strip_prefix(BOM).unwrap_or(text);
            let edited = (self.edit)(body).with_context(|| format!("can't set up {}", shown(path)))?;
            Ok((format!("{}{edited}", &text[..text.len() - body.len()]), ()))
        })?;
        Ok(change)
    }
}

/// The rewrites are tried first. Those that change something are then made, or in a dry run only reported.
pub fn apply_all(
    workspace: &Workspace,
    root: &Path,
    rewrites: &[Rewrite],
    dry_run: bool,
) -> Result<Vec<FileDiff>> {
    let mut diffs = Vec::new();
    for (rewrite, preview) in try_all(workspace, root, rewrites).context("nothing was changed")? {
        let change = if dry_run { preview } else { rewrite.apply(workspace, &preview.path, false)? };
        if change.has_effect() {
            diffs.push(FileDiff { path: relative(&change.path), diff: change.diff() });
        }
    }
    Ok(diffs)
}

fn try_all<'a>(workspace: &Workspace, root: &Path, all: &'a [Rewrite]) -> Result<Vec<(&'a Rewrite, Change)>> {
    let root = real(root);
    let mut pending: Vec<(&Rewrite, Change)> = Vec::new();
    for rewrite in all {
        let named = root.join(&rewrite.name);
        let path = landing_place(&named)?;
        // Agents share a file of instructions, by its name or through a link.
        if pending.iter().any(|(_, earlier)| earlier.path == path) {
            continue;
        }
        let preview = rewrite.apply(workspace, &path, true)?;
        if !preview.has_effect() {
            continue;
        }
        if !path.starts_with(&root) || path.starts_with(root.join(".git")) {
            bail!("{} leads to {}, which is outside the project's files", shown(&named), path.display());
        }
        if workspace.view().is_read_only(&path) {
            bail!("{} is read-only", shown(&path));
        }
        pending.push((rewrite, preview));
    }
    Ok(pending)
}

/// `block` after a blank line, with the line endings of `text`.
pub fn append_block(text: &str, block: &str) -> String {
    let ending = line_ending(text);
    let mut whole = text.to_owned();
    while !whole.is_empty() && !whole.ends_with(&ending.repeat(2)) {
        whole += ending;
    }
    whole + &block.replace('\n', ending)
}
