//! Writes a skeleton. It never overwrites.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::disk::shown;
use crate::git;
use crate::model::edits::escape_argument;
use crate::model::{Dialect, Files, Skeleton};
use crate::text::line_ending;
use crate::workspace::{Change, Refusal, Workspace};

impl Workspace {
    /// The files that were written, or with `dry_run` would be. The first is the plan.
    pub fn scaffold(
        &self,
        folder: &Path,
        dialect: &Dialect,
        topic: &str,
        dry_run: bool,
    ) -> Result<Vec<(PathBuf, Change)>> {
        let now = jiff::ZonedDateTime::now();
        let recipe =
            dialect.skeleton.as_ref().with_context(|| format!("{} plans have no skeleton", dialect.name))?;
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
            if self.is_taken(&root) {
                continue;
            }
            if !dry_run
                && !create(folder, &skeleton).with_context(|| format!("can't write {}", shown(&root)))?
            {
                continue;
            }
            let mut written = Vec::new();
            for (path, new) in skeleton.files {
                written.push((folder.join(path), Change { old: String::new(), new }));
            }
            if let Some(pattern) = skeleton.ignored {
                written.extend(self.hide_from_git(&root, pattern, dry_run)?);
            }
            return Ok(written);
        }
        bail!(Refusal("a tracker exists here already; add to it with `planls add`".into()))
    }

    /// A name in another letter case counts, and so does a dangling link.
    fn is_taken(&self, root: &Path) -> bool {
        let (Some(folder), Some(name)) = (root.parent(), root.file_name()) else { return true };
        root.symlink_metadata().is_ok() || self.view().find(folder, &name.to_string_lossy()).is_some()
    }

    /// Adds `pattern` to the repository's `.gitignore`, unless git ignores `root` already.
    fn hide_from_git(&self, root: &Path, pattern: &str, dry_run: bool) -> Result<Option<(PathBuf, Change)>> {
        let Some(repository) = self.view().repository(root) else { return Ok(None) };
        let path = repository.join(".gitignore");
        // Git would wait for ever on a named pipe, which the writer refuses at once.
        let is_special = path.exists() && !path.is_file();
        if !is_special && is_ignored_by_git(&repository, root) {
            return Ok(None);
        }
        let add = |text: &str| Ok((with_line(text, pattern), ()));
        let (change, ()) = self.writer(dry_run).update_or_create(&path, add)?;
        Ok(Some((path, change)))
    }
}

fn is_ignored_by_git(repository: &Path, folder: &Path) -> bool {
    // In a dry run the folder does not exist, and only a path inside it tells git that it is one.
    let inside = folder.join("plan.md");
    let arguments = ["--no-literal-pathspecs", "check-ignore", "-q", &inside.to_string_lossy()];
    git::run(repository, &arguments, "").is_ok()
}

fn with_line(text: &str, line: &str) -> String {
    if text.lines().any(|known| known.trim() == line) {
        return text.to_owned();
    }
    let ending = line_ending(text);
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { ending };
    format!("{text}{gap}{line}{ending}")
}

/// False if another process took the name first.
fn create(folder: &Path, skeleton: &Skeleton) -> io::Result<bool> {
    fs::create_dir_all(folder.join(&skeleton.root).parent().unwrap_or(folder))?;
    match create_entries(folder, skeleton) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}

fn create_entries(folder: &Path, skeleton: &Skeleton) -> io::Result<()> {
    let is_one_file = skeleton.files.iter().any(|(path, _)| *path == skeleton.root);
    if !is_one_file {
        fs::create_dir(folder.join(&skeleton.root))?;
    }
    for inner in &skeleton.folders {
        fs::create_dir(folder.join(inner))?;
    }
    for (path, text) in &skeleton.files {
        File::create_new(folder.join(path))?.write_all(text.as_bytes())?;
    }
    Ok(())
}
