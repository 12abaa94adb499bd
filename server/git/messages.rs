//! What the latest commits say of themselves, and which files they changed.

use std::path::Path;

use anyhow::{Context, Result};

use super::commits::{Commit, log_with_files};
use super::objects::one_on_each_line;
use super::run::run;
use crate::text::words::pattern;

pub struct Message {
    pub hash: String,
    pub short_hash: String,
    pub parents: Vec<String>,
    /// The author's time in seconds since 1970, which a rebase keeps.
    pub time: i64,
    pub subject: String,
    /// The hashes, perhaps shortened, of the commits that it says it reverts.
    pub reverted: Vec<String>,
}

/// The messages of at most `count` commits up to `head`, newest first. Git compares no files for this.
pub fn messages(top: &Path, head: &str, count: usize) -> Result<Vec<Message>> {
    let limit = format!("--max-count={count}");
    let format = "--format=%H%n%h%n%P%n%at%n%s%n%b";
    let log = run(top, &["log", format, "-z", "--encoding=UTF-8", "--no-color", &limit, head, "--"], "")?;
    log.split_terminator('\0').map(|entry| parse(entry).context("git's log is malformed")).collect()
}

fn parse(entry: &str) -> Option<Message> {
    let parts: Vec<&str> = entry.splitn(6, '\n').collect();
    let [hash, short_hash, parents, time, subject, body] = parts[..] else { return None };
    let reverts = pattern!("This reverts commit ([0-9a-f]{7,})").captures_iter(body);
    Some(Message {
        hash: hash.into(),
        short_hash: short_hash.into(),
        parents: parents.split_whitespace().map(String::from).collect(),
        time: time.parse().unwrap_or(0),
        subject: subject.into(),
        reverted: reverts.map(|found| found[1].to_owned()).collect(),
    })
}

/// Each of these commits with all the files that it changed. A renamed file is one that went and one that came.
pub fn commits_with_files(top: &Path, hashes: &[&str]) -> Result<Vec<Commit>> {
    // Without a commit, git would take `HEAD`.
    if hashes.is_empty() {
        return Ok(Vec::new());
    }
    let options = ["--no-walk", "--stdin", "--no-renames", "--diff-merges=first-parent"];
    log_with_files(top, &["log"], &options, &one_on_each_line(hashes))
}
