//! Changes to the project's files: none is written unless all can be, and none outside the project.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Adjustment;
use crate::disk::shown;
use crate::text::{BOM, line_ending};
use crate::workspace::Workspace;

type Edit = dyn Fn(&str) -> Result<String>;

pub struct Rewrite {
    /// From the project's root.
    name: String,
    /// Gets the text without a byte order mark. A file that does not exist is empty.
    edit: Box<Edit>,
}

impl Rewrite {
    pub fn new(name: &str, edit: impl Fn(&str) -> Result<String> + 'static) -> Self {
        Self { name: name.to_owned(), edit: Box::new(edit) }
    }

    fn apply(&self, workspace: &Workspace, path: &Path, dry_run: bool) -> Result<Option<Adjustment>> {
        let (change, ()) = workspace.writer(dry_run).update_or_create(path, |text| {
            let body = text.strip_prefix(BOM).unwrap_or(text);
            let edited = (self.edit)(body).with_context(|| format!("can't set up {}", shown(path)))?;
            Ok((format!("{}{edited}", &text[..text.len() - body.len()]), ()))
        })?;
        if change.new == change.old {
            return Ok(None);
        }
        Ok(Some(Adjustment::File { path: path.to_owned(), change }))
    }
}

struct Pending<'a> {
    rewrite: &'a Rewrite,
    path: PathBuf,
    preview: Adjustment,
}

pub fn apply_all(
    workspace: &Workspace,
    root: &Path,
    rewrites: &[Rewrite],
    dry_run: bool,
) -> Result<Vec<Adjustment>> {
    let mut adjustments = Vec::new();
    for pending in try_all(workspace, root, rewrites).context("nothing was changed")? {
        if dry_run {
            adjustments.push(pending.preview);
            continue;
        }
        let folder = pending.path.parent().unwrap_or(root);
        fs::create_dir_all(folder).with_context(|| format!("can't create {}", shown(folder)))?;
        adjustments.extend(pending.rewrite.apply(workspace, &pending.path, false)?);
    }
    Ok(adjustments)
}

/// The rewrites that change something.
fn try_all<'a>(workspace: &Workspace, root: &Path, rewrites: &'a [Rewrite]) -> Result<Vec<Pending<'a>>> {
    let root = dunce::canonicalize(root)?;
    let mut all: Vec<Pending> = Vec::new();
    for rewrite in rewrites {
        let named = root.join(&rewrite.name);
        let path = resolve(&named)?;
        // Agents share a file of instructions, by its name or through a link.
        if all.iter().any(|pending| pending.path == path) {
            continue;
        }
        let Some(preview) = rewrite.apply(workspace, &path, true)? else { continue };
        if !path.starts_with(&root) || path.starts_with(root.join(".git")) {
            bail!("{} leads to {}, which is outside the project's files", shown(&named), path.display());
        }
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            bail!("{} is read-only", shown(&path));
        }
        all.push(Pending { rewrite, path, preview });
    }
    Ok(all)
}

/// Where a write to `path` would land, behind all links.
fn resolve(path: &Path) -> Result<PathBuf> {
    if path.is_symlink() || path.exists() {
        return dunce::canonicalize(path).with_context(|| format!("can't follow the link {}", shown(path)));
    }
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        bail!("{} names no file", shown(path));
    };
    let real = resolve(folder)?;
    if real.is_file() {
        bail!("{} is a file, where a folder is needed", shown(folder));
    }
    Ok(real.join(name))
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
