//! Writes a skeleton. It never overwrites.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Change, Refusal, Workspace, git, shown};
use crate::model::edits::escape_argument;
use crate::model::{Dialect, Files, Skeleton};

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
            let name = root.file_name().unwrap_or_default().to_string_lossy();
            let is_taken = root.symlink_metadata().is_ok()
                || self.view().find(root.parent().unwrap_or(folder), &name).is_some();
            if is_taken
                || !(dry_run
                    || create(folder, &skeleton).with_context(|| format!("can't write {}", shown(&root)))?)
            {
                continue;
            }
            let ignored =
                skeleton.ignored.map(|line| self.ignore(&root, line, dry_run)).transpose()?.flatten();
            let files = skeleton
                .files
                .into_iter()
                .map(|(path, new)| (folder.join(path), Change { old: String::new(), new }));
            return Ok(files.chain(ignored).collect());
        }
        bail!(Refusal("a tracker exists here already; add to it with `planls add`".into()))
    }

    fn ignore(&self, root: &Path, line: &str, dry_run: bool) -> Result<Option<(PathBuf, Change)>> {
        let Some(repository) = self.view().repository(root) else { return Ok(None) };
        if git::run(
            &repository,
            &["--no-literal-pathspecs", "check-ignore", "-q", &root.join("plan.md").to_string_lossy()],
            "",
        )
        .is_ok()
        {
            return Ok(None);
        }
        let path = repository.join(".gitignore");
        let with_line = |text: &str| {
            let ending = crate::text::line_ending(text);
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { ending };
            if text.lines().any(|known| known.trim() == line) {
                text.to_owned()
            } else {
                [text, gap, line, ending].concat()
            }
        };
        let (change, ()) = self.writer(dry_run).update_or_create(&path, |text| Ok((with_line(text), ())))?;
        Ok(Some((path, change)))
    }
}

/// False if another process took the name first.
fn create(folder: &Path, skeleton: &Skeleton) -> std::io::Result<bool> {
    let root = folder.join(&skeleton.root);
    let attempt = || {
        if skeleton.files[0].0 != skeleton.root {
            fs::create_dir(&root)?;
        }
        skeleton.folders.iter().try_for_each(|inner| fs::create_dir(folder.join(inner)))?;
        skeleton
            .files
            .iter()
            .try_for_each(|(path, text)| File::create_new(folder.join(path))?.write_all(text.as_bytes()))
    };
    fs::create_dir_all(root.parent().unwrap_or(folder))?;
    match attempt() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        result => result.map(|()| true),
    }
}
