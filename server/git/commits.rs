//! Naming commits, and walking through them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::diff::{DiffEntry, pathspecs};
use super::run::{answer, run};
use crate::disk::relative_to;
use crate::text::words::one_line;

/// The line that [`parse_commit`] expects.
const LOG_FORMAT: &str = "--format=%H%x09%P%x09%aI%x09%aN";

pub struct Commit {
    pub hash: String,
    /// The files of a merge are those that differ from its first parent.
    pub is_merge: bool,
    /// The author's date, in ISO 8601.
    pub date: String,
    pub author: String,
    pub files: Vec<DiffEntry>,
}

/// Where a log begins.
pub enum LogStart {
    AfterCommit(String),
    /// Git takes any words for a date, so the caller checks them.
    Date(String),
}

/// The hash of the commit that a branch, a tag or any other revision names.
pub fn commit_named(folder: &Path, revision: &str) -> Result<Option<String>> {
    answer(
        folder,
        &["rev-parse", "--quiet", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")],
    )
}

/// The commit at which two others parted.
pub fn merge_base(folder: &Path, one: &str, other: &str) -> Result<Option<String>> {
    answer(folder, &["merge-base", one, other])
}

pub fn is_shallow(folder: &Path) -> Result<bool> {
    Ok(run(folder, &["rev-parse", "--is-shallow-repository"], "")?.trim() == "true")
}

/// The commit of `inner` that `outer` had as a submodule at `commit`.
pub fn submodule_commit(outer: &Path, commit: &str, inner: &Path) -> Option<String> {
    let entry = run(outer, &["ls-tree", commit, "--", &relative_to(outer, inner)], "").ok()?;
    let (commit, _path) = entry.strip_prefix("160000 commit ")?.split_once('\t')?;
    Some(commit.to_owned())
}

/// The commits up to `head` that changed Markdown or one of `others`, newest first.
pub fn log(top: &Path, head: &str, start: Option<LogStart>, others: &[PathBuf]) -> Result<Vec<Commit>> {
    let limit = start.map(|start| match start {
        LogStart::AfterCommit(commit) => format!("^{commit}"),
        LogStart::Date(date) => format!("--since={date}"),
    });
    let mut selection = vec![head];
    selection.extend(limit.as_deref());
    log_of(top, &selection, others)
}

/// As [`log`], for the commits that these revisions and options of git select.
pub(super) fn log_of(top: &Path, selection: &[&str], others: &[PathBuf]) -> Result<Vec<Commit>> {
    let pathspecs = pathspecs(top, &["md"], others);
    let mut options =
        vec!["-M", "--no-follow", "--full-history", "--date-order", "--diff-merges=first-parent"];
    options.extend(selection);
    options.push("--");
    options.extend(pathspecs.iter().map(String::as_str));
    log_with_files(top, &["--no-literal-pathspecs", "log"], &options, "")
}

/// Runs `command`, which ends with `log`, so that it lists each commit with its files.
pub(super) fn log_with_files(
    top: &Path,
    command: &[&str],
    options: &[&str],
    input: &str,
) -> Result<Vec<Commit>> {
    let form = [LOG_FORMAT, "--encoding=UTF-8", "--no-color", "--raw", "-z", "--no-abbrev", "--root"];
    parse_log(top, &run(top, &[command, &form, options].concat(), input)?).context("git's log is malformed")
}

/// A commit's line is followed by an entry for each of its files.
fn parse_log(top: &Path, log: &str) -> Option<Vec<Commit>> {
    let mut commits: Vec<Commit> = Vec::new();
    let mut fields = log.split_terminator('\0');
    while let Some(field) = fields.next() {
        let field = field.trim_start_matches('\n');
        match field.strip_prefix(':') {
            Some(entry) => commits.last_mut()?.files.push(DiffEntry::parse(top, entry, &mut fields)?),
            None => commits.push(parse_commit(field)?),
        }
    }
    Some(commits)
}

fn parse_commit(line: &str) -> Option<Commit> {
    let parts: Vec<&str> = line.splitn(4, '\t').collect();
    let [hash, parents, date, author] = parts[..] else { return None };
    Some(Commit {
        hash: hash.into(),
        is_merge: parents.contains(' '),
        date: date.into(),
        author: one_line(author),
        files: Vec::new(),
    })
}
