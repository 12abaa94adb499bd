//! The commits that changed files which may be plans.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use jiff::civil::DateTime;
use rustc_hash::FxHashMap;

use crate::git::{self, Commit, LogStart};
use crate::text::words::{pattern, quoted};

/// The commits, oldest first, in which each file has its path after all later renames. `others` are the plans
/// that are not named like Markdown.
pub fn read(repository: &Path, since: Option<&str>, others: &[PathBuf]) -> Result<Vec<Commit>> {
    let Some(head) = git::commit_named(repository, "HEAD")? else { return Ok(Vec::new()) };
    let start = since.map(|since| start_of(repository, since)).transpose()?;
    let mut commits = git::log(repository, &head, start, others)?;
    follow_renames(&mut commits);
    commits.reverse();
    Ok(commits)
}

fn start_of(repository: &Path, since: &str) -> Result<LogStart> {
    if let Some(commit) = git::commit_named(repository, since)? {
        return Ok(LogStart::AfterCommit(commit));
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
        let local: DateTime = since
            .parse()
            .ok()
            .with_context(|| format!("{} is not a valid date; write it like 2026-03-02", quoted(since)))?;
        local.strftime("%Y-%m-%d %H:%M:%S").to_string()
    };
    Ok(LogStart::Date(date))
}

/// `commits` are newest first.
fn follow_renames(commits: &mut [Commit]) {
    let mut last_paths: FxHashMap<PathBuf, PathBuf> = FxHashMap::default();
    for commit in commits {
        for file in &mut commit.files {
            if let Some(last_path) = last_paths.get(&file.path) {
                file.path = last_path.clone();
            }
        }
        for file in &commit.files {
            if let Some(old_path) = &file.renamed_from {
                last_paths.insert(old_path.clone(), file.path.clone());
            }
        }
    }
}
