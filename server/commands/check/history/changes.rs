//! The files that differ from a commit, and their text at it, with a fixed number of calls to git.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::base;
use crate::disk::relative_to;
use crate::git::{self, GitCommand};
use crate::text::words::quoted;

const PLAN_PATHSPECS: [&str; 2] = [":(icase)*.md", ":(icase)*.json"];
/// How git's modes for regular files begin.
const REGULAR_MODE: &str = "100";

pub struct ChangedFile {
    /// Its path today.
    pub path: PathBuf,
    /// `None` if it is new, or was a link.
    pub earlier_blob: Option<String>,
    pub renamed_from: Option<PathBuf>,
}

/// The changed, deleted and untracked files that are named like plans, or are among `others`.
pub fn since(repository: &Path, commit: &str, others: &[PathBuf]) -> Result<Vec<ChangedFile>> {
    let mut pathspecs = Vec::from(PLAN_PATHSPECS.map(str::to_owned));
    for path in others {
        pathspecs.push(format!(":(literal){}", relative_to(repository, path)));
    }
    let no_filters = options_against_filters(repository)?;
    let list = |command: &[&str]| {
        let mut arguments = vec!["--no-literal-pathspecs"];
        arguments.extend(no_filters.iter().map(String::as_str));
        arguments.extend(command);
        arguments.push("--");
        arguments.extend(pathspecs.iter().map(String::as_str));
        git::run(repository, &arguments, "")
    };
    let diff = list(&["diff-index", "--raw", "-z", "-M", "--ignore-submodules", commit])?;
    let mut files = parse_diff(repository, &diff).context("git's list of changes is malformed")?;
    for path in list(&["ls-files", "-z", "--others", "--exclude-standard"])?.split_terminator('\0') {
        files.push(ChangedFile { path: repository.join(path), earlier_blob: None, renamed_from: None });
    }
    Ok(files)
}

/// To compare a file of the working tree, git would run the filters that its configuration names.
fn options_against_filters(repository: &Path) -> Result<Vec<String>> {
    let query = ["config", "-z", "--name-only", "--get-regexp", r"^filter\."];
    let mut options = Vec::new();
    for key in base::answer(repository, &query)?.unwrap_or_default().split_terminator('\0') {
        if key.contains('=') {
            bail!("git's setting {} can't be switched off, and planls runs no filter", quoted(key));
        }
        options.extend(["-c".to_owned(), format!("{key}=")]);
    }
    Ok(options)
}

/// Each entry is `:MODE MODE BLOB BLOB STATUS` and a path, and for a rename also the new path.
fn parse_diff(repository: &Path, diff: &str) -> Option<Vec<ChangedFile>> {
    let mut files = Vec::new();
    let mut fields = diff.split_terminator('\0');
    while let Some(entry) = fields.next() {
        let parts: Vec<&str> = entry.strip_prefix(':')?.split(' ').collect();
        let [earlier_mode, _, earlier_blob, _, status] = parts[..] else { return None };
        let mut path = fields.next()?;
        let mut renamed_from = None;
        if status.starts_with('R') {
            renamed_from = Some(repository.join(path));
            path = fields.next()?;
        }
        let earlier_blob =
            if earlier_mode.starts_with(REGULAR_MODE) { Some(earlier_blob.into()) } else { None };
        files.push(ChangedFile { path: repository.join(path), earlier_blob, renamed_from });
    }
    Some(files)
}

/// The text of each blob.
pub fn read_blobs(repository: &Path, blobs: &[&str]) -> Result<Vec<String>> {
    let input: String = blobs.iter().map(|blob| format!("{blob}\n")).collect();
    let output =
        GitCommand { input: &input, ..GitCommand::new(repository, &["cat-file", "--batch"]) }.output()?;
    let mut rest = output.as_slice();
    let mut texts = Vec::new();
    for blob in blobs {
        let Some(bytes) = take_blob(&mut rest) else {
            bail!("git: the object {blob} is missing, as in a partial clone");
        };
        texts.push(String::from_utf8_lossy(bytes).into_owned());
    }
    Ok(texts)
}

/// Takes `ID blob SIZE`, the content and a line break from the front of `rest`.
fn take_blob<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let header = rest.split_off(..=memchr::memchr(b'\n', rest)?)?;
    let (_, size) = str::from_utf8(header).ok()?.trim_end().split_once(" blob ")?;
    let size: usize = size.parse().ok()?;
    let content = rest.split_off(..size)?;
    rest.split_off_first()?;
    Some(content)
}
