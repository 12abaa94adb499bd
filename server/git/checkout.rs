//! A worktree and git's folders for it. They are read directly, since starting git costs more than a claim.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jiff::{SignedDuration, Timestamp};

use super::run::run;
use crate::disk::{absolute, modified, read_file, relative_to, shown};

/// While one of these exists, git is changing the files or holds edits aside.
const SIGNS_OF_WORK: [&str; 4] = ["index.lock", "rebase-merge", "rebase-apply", "MERGE_AUTOSTASH"];
/// What `HEAD` names where git keeps its refs in a reftable.
const UNREADABLE_BRANCH: &str = ".invalid";

#[derive(Clone)]
pub struct Checkout {
    pub top: PathBuf,
    /// Git's folder for this worktree alone.
    pub own: PathBuf,
    /// The folder that all worktrees of the repository share.
    pub common: PathBuf,
}

pub struct Branch {
    pub name: String,
    pub commit: String,
    pub modified: Timestamp,
}

impl Checkout {
    /// The worktree that a file lies in.
    pub fn holding(path: &Path) -> Option<Self> {
        Self::at(repository_holding(path.parent()?)?)
    }

    pub fn at(top: &Path) -> Option<Self> {
        let own = dunce::canonicalize(own_folder(top)?).ok()?;
        if !own.join("HEAD").exists() {
            return None;
        }
        Some(Self { top: top.to_owned(), common: common_folder(&own), own })
    }

    /// The repository's other worktrees. One may have been deleted without git's knowledge.
    pub fn siblings(&self) -> Vec<Self> {
        let mut siblings = Vec::new();
        let mut add = |own: PathBuf, dot_git: &Path| {
            if let Some(top) = dot_git.parent()
                && own != self.own
            {
                siblings.push(Self { top: top.to_owned(), own, common: self.common.clone() });
            }
        };
        if self.common.ends_with(".git") {
            add(self.common.clone(), &self.common);
        }
        for entry in fs::read_dir(self.common.join("worktrees")).into_iter().flatten().flatten() {
            if let Some(dot_git) = path_in_file(&entry.path().join("gitdir"), "") {
                add(entry.path(), &dot_git);
            }
        }
        siblings
    }

    /// `None` on a detached head.
    pub fn branch(&self) -> Option<String> {
        let head = read_file(&self.own.join("HEAD")).ok()?;
        let branch = head.trim().strip_prefix("ref: refs/heads/")?;
        if branch != UNREADABLE_BRANCH {
            return Some(branch.to_owned());
        }
        Some(run(&self.top, &["symbolic-ref", "-q", "--short", "HEAD"], "").ok()?.trim().to_owned())
    }

    /// How git names this worktree's `HEAD` in another.
    pub fn head(&self) -> String {
        match self.own.file_name() {
            Some(name) if self.own != self.common => format!("worktrees/{}/HEAD", name.to_string_lossy()),
            _ => "main-worktree/HEAD".into(),
        }
    }

    /// Whether git is in the middle of a commit, a rebase or a merge that holds edits aside.
    pub fn is_busy(&self) -> bool {
        SIGNS_OF_WORK.iter().any(|name| self.own.join(name).exists())
    }

    /// When any worktree of the repository last changed the stash.
    pub fn last_stashed(&self) -> Option<Timestamp> {
        modified(&self.common.join("logs/refs/stash"))
    }

    /// The branches that have moved within `period`, apart from `checked_out`. A commit always leaves a loose ref.
    pub fn recent_branches(&self, period: SignedDuration, checked_out: &[String]) -> Vec<Branch> {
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
                    branches.extend(recent_branch(name, &path, period));
                }
            }
        }
        branches
    }
}

fn recent_branch(name: String, path: &Path, period: SignedDuration) -> Option<Branch> {
    let modified = modified(path)?;
    if modified.duration_until(Timestamp::now()) > period {
        return None;
    }
    let commit = read_file(path).ok()?.trim().to_owned();
    let is_hash = !commit.is_empty() && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_hash { Some(Branch { name, commit, modified }) } else { None }
}

pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The top of the working tree that `path` is, or lies in.
pub fn repository_holding(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| is_repository(folder))
}

/// As [`repository_holding`], for a command or a flag that can't do without one.
pub fn repository_for(command: &str, path: &Path) -> Result<PathBuf> {
    match repository_holding(path) {
        Some(top) => Ok(top.to_owned()),
        None => bail!("{command} needs a git repository, and {} is in none", shown(path)),
    }
}

/// The path that one of git's small files names behind `prefix`.
fn path_in_file(file: &Path, prefix: &str) -> Option<PathBuf> {
    let text = read_file(file).ok()?;
    Some(absolute(&file.parent()?.join(text.strip_prefix(prefix)?.trim())))
}

/// In a linked worktree or a submodule, `.git` is a file that names the folder.
fn own_folder(top: &Path) -> Option<PathBuf> {
    let dot_git = top.join(".git");
    if dot_git.metadata().ok()?.is_dir() { Some(dot_git) } else { path_in_file(&dot_git, "gitdir: ") }
}

fn common_folder(own: &Path) -> PathBuf {
    path_in_file(&own.join("commondir"), "").unwrap_or_else(|| own.to_owned())
}

/// The repository's own list of ignored files, if `top` is the top of a worktree.
pub fn exclude_file(top: &Path) -> Option<PathBuf> {
    Some(common_folder(&own_folder(top)?).join("info").join("exclude"))
}

/// Whether a path in git's folder is [`exclude_file`] or its folder.
pub fn holds_excludes(path: &Path) -> bool {
    path.ends_with("info") || path.ends_with("info/exclude")
}

/// The folders that hold the index, `HEAD` and [`exclude_file`], if `top` is the top of a worktree.
pub fn watched_folders(top: &Path) -> Vec<PathBuf> {
    let Some(own) = own_folder(top) else { return Vec::new() };
    let common = common_folder(&own);
    let mut folders = vec![own, common.clone(), common.join("info")];
    folders.dedup();
    folders
}
