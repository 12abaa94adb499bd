//! What git has done in a worktree, and on the branches that no worktree has.

use std::fs;
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use memchr::memmem;

use super::Checkout;
use crate::disk::{read_file, relative_to};
use crate::model::Record;

/// A file's time may lag behind the clock by this much.
const CLOCK_TICK: SignedDuration = SignedDuration::from_millis(20);
const RECENT: SignedDuration = SignedDuration::from_hours(14 * 24);
/// While one of these exists, git is changing the files or holds edits aside.
const SIGNS_OF_WORK: [&str; 4] = ["index.lock", "rebase-merge", "rebase-apply", "MERGE_AUTOSTASH"];
/// Unlike a checkout or a reset, these leave no work behind.
const KEEPING_COMMANDS: [&str; 5] = ["commit", "merge", "pull", "cherry-pick", "revert"];

pub struct Branch {
    pub name: String,
    pub commit: String,
    pub modified: Timestamp,
}

/// The commits that a worktree's `HEAD` has been at.
pub struct Reflog(Vec<u8>);

impl Reflog {
    pub fn holds(&self, commit: &str) -> bool {
        memmem::find(&self.0, commit.as_bytes()).is_some()
    }
}

impl Checkout {
    pub fn reflog(&self) -> Reflog {
        Reflog(fs::read(self.own.join("logs/HEAD")).unwrap_or_default())
    }

    pub fn reflog_length(&self) -> u64 {
        match self.own.join("logs/HEAD").metadata() {
            Ok(metadata) => metadata.len(),
            Err(_) => 0,
        }
    }

    /// Whether a record's mark may be missing only because git has stashed it or shows another commit.
    pub fn may_hide(&self, record: &Record) -> bool {
        let has_stashed =
            modified(&self.common.join("logs/refs/stash")).is_some_and(|at| is_after(at, record));
        if has_stashed || SIGNS_OF_WORK.iter().any(|name| self.own.join(name).exists()) {
            return true;
        }
        let Reflog(whole) = self.reflog();
        let Some(since) = whole.get(record.reflog_length as usize..) else { return true };
        for entry in String::from_utf8_lossy(since).lines() {
            let (_, message) = entry.split_once('\t').unwrap_or_default();
            if !KEEPING_COMMANDS.iter().any(|command| message.starts_with(command)) {
                return true;
            }
        }
        whole.is_empty()
    }

    /// The branches that have moved lately, apart from `checked_out`. A commit always leaves a loose ref.
    pub fn recent_branches(&self, checked_out: &[String]) -> Vec<Branch> {
        let heads = self.common.join("refs/heads");
        let mut branches = Vec::new();
        let mut folders = vec![heads.clone()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let path = entry.path();
                let name = relative_to(&heads, &path);
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push(path);
                } else if !checked_out.contains(&name) && !name.ends_with(".lock") {
                    branches.extend(recent_branch(name, &path));
                }
            }
        }
        branches
    }
}

fn recent_branch(name: String, path: &Path) -> Option<Branch> {
    let modified = modified(path)?;
    if modified.duration_until(Timestamp::now()) > RECENT {
        return None;
    }
    let commit = read_file(path).ok()?.trim().to_owned();
    let is_hash = !commit.is_empty() && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_hash { Some(Branch { name, commit, modified }) } else { None }
}

pub fn modified(path: &Path) -> Option<Timestamp> {
    path.metadata().ok()?.modified().ok()?.try_into().ok()
}

/// Whether a file was written after a record was made.
pub fn is_after(modified: Timestamp, record: &Record) -> bool {
    modified.duration_until(record.time) < CLOCK_TICK
}
