//! The files that differ between two versions.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::run::run;
use super::unfiltered::Unfiltered;
use crate::disk::relative_to;

/// How git's modes for regular files begin.
pub const REGULAR_MODE: &str = "100";

/// One changed file. A blob is `None` on a side where the file is absent or a link.
#[derive(Default)]
pub struct DiffEntry {
    pub path: PathBuf,
    pub renamed_from: Option<PathBuf>,
    pub old_blob: Option<String>,
    pub new_blob: Option<String>,
}

impl DiffEntry {
    pub fn blobs(&self) -> impl Iterator<Item = &str> {
        self.old_blob.iter().chain(&self.new_blob).map(String::as_str)
    }

    /// Reads `MODE MODE BLOB BLOB STATUS`, and takes its path from `fields`, or two paths for a rename.
    pub(super) fn parse<'a>(
        top: &Path,
        entry: &str,
        fields: &mut impl Iterator<Item = &'a str>,
    ) -> Option<Self> {
        let parts: Vec<&str> = entry.split(' ').collect();
        let [old_mode, new_mode, old_blob, new_blob, status] = parts[..] else { return None };
        let renamed_from = if status.starts_with('R') { Some(top.join(fields.next()?)) } else { None };
        let of_file =
            |mode: &str, blob: &str| if mode.starts_with(REGULAR_MODE) { Some(blob.into()) } else { None };
        Some(Self {
            path: top.join(fields.next()?),
            renamed_from,
            old_blob: of_file(old_mode, old_blob),
            new_blob: of_file(new_mode, new_blob),
        })
    }
}

/// The working tree's changed, deleted and untracked files that have one of `extensions`, or are among `others`.
pub fn changed_files(
    top: &Path,
    commit: &str,
    extensions: &[&str],
    others: &[PathBuf],
) -> Result<Vec<DiffEntry>> {
    let pathspecs = pathspecs(top, extensions, others);
    let git = Unfiltered::at(top)?;
    let list = |command: &[&str]| {
        let mut arguments = vec!["--no-literal-pathspecs"];
        arguments.extend(command);
        arguments.push("--");
        arguments.extend(pathspecs.iter().map(String::as_str));
        git.run(&arguments, "")
    };
    let diff = list(&["diff-index", "--raw", "-z", "-M", "--ignore-submodules", commit])?;
    let mut files = entries(top, &diff)?;
    for path in list(&["ls-files", "-z", "--others", "--exclude-standard"])?.split_terminator('\0') {
        files.push(DiffEntry { path: top.join(path), ..DiffEntry::default() });
    }
    Ok(files)
}

/// The files with one of `extensions` that differ between two commits.
pub fn changed_between(top: &Path, old: &str, new: &str, extensions: &[&str]) -> Result<Vec<DiffEntry>> {
    let pathspecs = pathspecs(top, extensions, &[]);
    let mut arguments =
        vec!["--no-literal-pathspecs", "diff-tree", "-r", "--raw", "-z", "-M", old, new, "--"];
    arguments.extend(pathspecs.iter().map(String::as_str));
    entries(top, &run(top, &arguments, "")?)
}

fn entries(top: &Path, raw: &str) -> Result<Vec<DiffEntry>> {
    let mut files = Vec::new();
    let mut fields = raw.split_terminator('\0');
    while let Some(field) = fields.next() {
        let entry = field.strip_prefix(':').and_then(|entry| DiffEntry::parse(top, entry, &mut fields));
        files.push(entry.context("git's list of changes is malformed")?);
    }
    Ok(files)
}

/// These pathspecs need the option `--no-literal-pathspecs`.
pub fn pathspecs(top: &Path, extensions: &[&str], others: &[PathBuf]) -> Vec<String> {
    let by_extension = extensions.iter().map(|extension| format!(":(icase)*.{extension}"));
    by_extension.chain(others.iter().map(|path| format!(":(literal){}", relative_to(top, path)))).collect()
}
