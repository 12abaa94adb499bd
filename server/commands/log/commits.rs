//! The commits that changed files which may be plans, from one call to git.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use jiff::civil::DateTime;
use rustc_hash::FxHashMap;

use crate::commands::check::history::answer;
use crate::disk::relative_to;
use crate::git;
use crate::text::words::{one_line, pattern, quoted};

/// How git's modes for regular files begin.
const REGULAR_MODE: &str = "100";

pub struct Commit {
    pub hash: String,
    /// Its changes are those from its first parent.
    pub is_merge: bool,
    /// The author's, in ISO 8601.
    pub date: String,
    pub author: String,
    pub files: Vec<FileChange>,
}

pub struct FileChange {
    /// Its name in this commit.
    pub path: PathBuf,
    /// Its name after all later renames.
    pub last_path: PathBuf,
    renamed_from: Option<PathBuf>,
    pub old_blob: Option<String>,
    pub new_blob: Option<String>,
}

/// Oldest first. `others` are the plans that are not named like Markdown.
pub fn read(repository: &Path, since: Option<&str>, others: &[PathBuf]) -> Result<Vec<Commit>> {
    let Some(head) = commit_named(repository, "HEAD")? else { return Ok(Vec::new()) };
    let mut arguments = vec!["--no-literal-pathspecs", "log", "--format=%H%x09%P%x09%aI%x09%aN"];
    arguments.extend(["--encoding=UTF-8", "--raw", "-z", "-M", "--no-abbrev", "--no-color", "--no-follow"]);
    arguments.extend(["--root", "--full-history", "--date-order", "--diff-merges=first-parent", &head]);
    let limit = since.map(|since| limit_of(repository, since)).transpose()?;
    arguments.extend(limit.as_deref());
    let pathspecs: Vec<String> =
        others.iter().map(|path| format!(":(literal){}", relative_to(repository, path))).collect();
    arguments.extend(["--", ":(icase)*.md"]);
    arguments.extend(pathspecs.iter().map(String::as_str));

    let log = git::run(repository, &arguments, "")?;
    let mut commits = parse(repository, &log).context("git's log is malformed")?;
    follow_renames(&mut commits);
    commits.reverse();
    Ok(commits)
}

fn commit_named(repository: &Path, revision: &str) -> Result<Option<String>> {
    let name = format!("{revision}^{{commit}}");
    answer(repository, &["rev-parse", "--quiet", "--verify", "--end-of-options", &name])
}

/// The argument that leaves out what came before `since`. Git takes any words for a date, so they are checked here.
fn limit_of(repository: &Path, since: &str) -> Result<String> {
    if let Some(commit) = commit_named(repository, since)? {
        return Ok(format!("^{commit}"));
    }
    let relative = pattern!(r"^(yesterday|[0-9]{1,4}[ .](minute|hour|day|week|month|year)s?([ .]ago)?)$");
    let date = if relative.is_match(since) {
        since.to_owned()
    } else if since == "today" {
        "midnight".into()
    } else if !pattern!("^[0-9]{4}-").is_match(since) {
        bail!("{} is neither a commit nor a date such as 2026-03-02 or `2 weeks ago`", quoted(since));
    } else if let Ok(instant) = since.parse::<Timestamp>() {
        instant.strftime("%Y-%m-%d %H:%M:%S +0000").to_string()
    } else {
        let local: DateTime = since.parse().with_context(|| format!("{} is no date", quoted(since)))?;
        local.strftime("%Y-%m-%d %H:%M:%S").to_string()
    };
    Ok(format!("--since={date}"))
}

/// A commit's line is followed by `:MODE MODE BLOB BLOB STATUS` and a path for each file, or two for a rename.
fn parse(repository: &Path, log: &str) -> Option<Vec<Commit>> {
    let mut commits: Vec<Commit> = Vec::new();
    let mut fields = log.split_terminator('\0');
    while let Some(field) = fields.next() {
        let field = field.trim_start_matches('\n');
        let Some(entry) = field.strip_prefix(':') else {
            commits.push(parse_commit(field)?);
            continue;
        };
        let parts: Vec<&str> = entry.split(' ').collect();
        let [old_mode, new_mode, old_blob, new_blob, status] = parts[..] else { return None };
        let renamed_from = if status.starts_with('R') { Some(repository.join(fields.next()?)) } else { None };
        let path = repository.join(fields.next()?);
        commits.last_mut()?.files.push(FileChange {
            last_path: path.clone(),
            path,
            renamed_from,
            old_blob: blob_of_file(old_mode, old_blob),
            new_blob: blob_of_file(new_mode, new_blob),
        });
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

/// `None` for an absent file or a link.
fn blob_of_file(mode: &str, blob: &str) -> Option<String> {
    if mode.starts_with(REGULAR_MODE) { Some(blob.into()) } else { None }
}

/// `commits` are newest first.
fn follow_renames(commits: &mut [Commit]) {
    let mut last_paths: FxHashMap<PathBuf, PathBuf> = FxHashMap::default();
    for commit in commits {
        for file in &mut commit.files {
            if let Some(last_path) = last_paths.get(&file.path) {
                file.last_path = last_path.clone();
            }
        }
        for file in &commit.files {
            if let Some(old_path) = &file.renamed_from {
                last_paths.insert(old_path.clone(), file.last_path.clone());
            }
        }
    }
}
