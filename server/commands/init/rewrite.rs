//! Changes to the project's files: none is written unless all can be, and none outside the project.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::FileDiff;
use crate::disk::{real, relative, shown};
use crate::text::{BOM, line_ending};
use crate::workspace::write::landing_place;
use crate::workspace::{Workspace, diff};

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

    fn apply(&self, workspace: &Workspace, path: &Path, dry_run: bool) -> Result<Option<FileDiff>> {
        let (change, ()) = workspace.writer(dry_run).update_or_create(path, |text| {
            let body = text.strip_prefix(BOM).unwrap_or(text);
            let edited = (self.edit)(body).with_context(|| format!("can't set up {}", shown(path)))?;
            Ok((format!("{}{edited}", &text[..text.len() - body.len()]), ()))
        })?;
        if change.new == change.old {
            return Ok(None);
        }
        Ok(Some(FileDiff { path: relative(path), diff: diff(path, &change) }))
    }
}

struct Pending<'a> {
    rewrite: &'a Rewrite,
    path: PathBuf,
    preview: FileDiff,
}

pub fn apply_all(
    workspace: &Workspace,
    root: &Path,
    rewrites: &[Rewrite],
    dry_run: bool,
) -> Result<Vec<FileDiff>> {
    let mut diffs = Vec::new();
    for pending in try_all(workspace, root, rewrites).context("nothing was changed")? {
        if dry_run {
            diffs.push(pending.preview);
        } else {
            diffs.extend(pending.rewrite.apply(workspace, &pending.path, false)?);
        }
    }
    Ok(diffs)
}

/// The rewrites that change something.
fn try_all<'a>(workspace: &Workspace, root: &Path, rewrites: &'a [Rewrite]) -> Result<Vec<Pending<'a>>> {
    let root = real(root);
    let mut all: Vec<Pending> = Vec::new();
    for rewrite in rewrites {
        let named = root.join(&rewrite.name);
        let path = landing_place(&named)?;
        // Agents share a file of instructions, by its name or through a link.
        if all.iter().any(|pending| pending.path == path) {
            continue;
        }
        let Some(preview) = rewrite.apply(workspace, &path, true)? else { continue };
        if !path.starts_with(&root) || path.starts_with(root.join(".git")) {
            bail!("{} leads to {}, which is outside the project's files", shown(&named), path.display());
        }
        if workspace.view().is_read_only(&path) {
            bail!("{} is read-only", shown(&path));
        }
        all.push(Pending { rewrite, path, preview });
    }
    Ok(all)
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
