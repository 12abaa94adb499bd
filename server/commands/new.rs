//! `new`: writes the skeleton of a plan, and never over anything.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::disk::{serialize_relative, shown};
use crate::git;
use crate::model::edits::escape_argument;
use crate::model::{Dialect, Files};
use crate::text::line_ending;
use crate::workspace::write::create_skeleton;
use crate::workspace::{Change, Refusal, Workspace};

#[derive(Serialize)]
pub struct NewReport {
    /// The plan's first file.
    #[serde(serialize_with = "serialize_relative")]
    pub path: PathBuf,
    /// The diff of all files that were written, or in a dry run would be.
    #[serde(skip)]
    pub diff: String,
}

pub fn new(
    workspace: &Workspace,
    folder: &Path,
    dialect: &Dialect,
    topic: &str,
    dry_run: bool,
) -> Result<NewReport> {
    let now = jiff::ZonedDateTime::now();
    let recipe = dialect
        .skeleton
        .as_ref()
        .with_context(|| format!("planls has no template for {} plans", dialect.name))?;
    let slug = (recipe.slug)(topic);
    let mut title = escape_argument(topic, &[]);
    if title.is_empty() {
        title = slug.clone();
    }
    let attempts = if recipe.is_unique { 1 } else { usize::MAX };
    for attempt in 1..=attempts {
        let slug = if attempt == 1 { slug.clone() } else { format!("{slug}-{attempt}") };
        let skeleton = (recipe.build)(&slug, &title, &now);
        let root = folder.join(&skeleton.root);
        if is_taken(workspace, &root) {
            continue;
        }
        if !dry_run
            && !create_skeleton(folder, &skeleton).with_context(|| format!("can't write {}", shown(&root)))?
        {
            continue;
        }
        let mut written = Vec::new();
        for (path, new) in skeleton.files {
            written.push(Change { path: folder.join(path), old: String::new(), new });
        }
        if let Some(pattern) = skeleton.ignored {
            written.extend(hide_from_git(workspace, &root, pattern, dry_run)?);
        }
        let diff = written.iter().map(Change::diff).collect();
        return Ok(NewReport { path: written[0].path.clone(), diff });
    }
    bail!(Refusal("a tracker exists here already; add to it with `planls add`".into()))
}

/// A name in another letter case counts, and so does a dangling link.
fn is_taken(workspace: &Workspace, root: &Path) -> bool {
    let (Some(folder), Some(name)) = (root.parent(), root.file_name()) else { return true };
    let view = workspace.view();
    view.is_link(root) || view.exists(root) || view.find(folder, &name.to_string_lossy()).is_some()
}

/// Adds `pattern` to the repository's `.gitignore`, unless git ignores `root` already.
fn hide_from_git(workspace: &Workspace, root: &Path, pattern: &str, dry_run: bool) -> Result<Option<Change>> {
    let view = workspace.view();
    let Some(repository) = view.repository(root) else { return Ok(None) };
    let path = repository.join(".gitignore");
    // Git would wait for ever on a named pipe, which the writer refuses at once.
    let is_special = view.exists(&path) && !view.is_file(&path);
    // In a dry run the folder does not exist, and only a path inside it tells git that it is one.
    if !is_special && git::is_ignored(&repository, &root.join("plan.md")) {
        return Ok(None);
    }
    let add = |text: &str| Ok((with_line(text, pattern), ()));
    let (change, ()) = workspace.writer(dry_run).update_or_create(&path, add)?;
    Ok(Some(change))
}

fn with_line(text: &str, line: &str) -> String {
    if text.lines().any(|known| known.trim() == line) {
        return text.to_owned();
    }
    let ending = line_ending(text);
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { ending };
    format!("{text}{gap}{line}{ending}")
}
