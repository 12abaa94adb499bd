//! A worktree and git's folders for it. They are read directly, since starting git costs more than a claim.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::disk::{absolute, read_file, relative_to, shown};
use crate::git;
use crate::model::Record;
use crate::workspace::ledger::hash;

/// Lies in the worktree's own git folder, so it goes when the worktree does.
const ID_FILE: &str = "planls-worktree";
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

impl Checkout {
    /// The worktree that a file lies in.
    pub fn holding(path: &Path) -> Option<Self> {
        Self::at(repository_holding(path.parent()?)?)
    }

    pub fn at(top: &Path) -> Option<Self> {
        let dot_git = top.join(".git");
        let own = if dot_git.is_dir() { dot_git } else { path_in_file(&dot_git, "gitdir: ")? };
        let own = dunce::canonicalize(own).ok()?;
        if !own.join("HEAD").exists() {
            return None;
        }
        let common = path_in_file(&own.join("commondir"), "").unwrap_or_else(|| own.clone());
        Some(Self { top: top.to_owned(), own, common })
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

    pub fn ledger_path(&self) -> PathBuf {
        self.common.join("planls").join("claims.json")
    }

    /// How the ledger names a plan.
    pub fn plan_name(&self, main: &Path) -> String {
        relative_to(&self.top, main)
    }

    /// `None` on a detached head.
    pub fn branch(&self) -> Option<String> {
        let head = read_file(&self.own.join("HEAD")).ok()?;
        let branch = head.trim().strip_prefix("ref: refs/heads/")?;
        if branch != UNREADABLE_BRANCH {
            return Some(branch.to_owned());
        }
        Some(git::run(&self.top, &["symbolic-ref", "-q", "--short", "HEAD"], "").ok()?.trim().to_owned())
    }

    /// How git names this worktree's `HEAD` in another.
    pub fn head(&self) -> String {
        match self.own.file_name() {
            Some(name) if self.own != self.common => format!("worktrees/{}/HEAD", name.to_string_lossy()),
            _ => "main-worktree/HEAD".into(),
        }
    }

    /// Gives a record this worktree as its maker. The ledger has been locked, which made its id.
    pub fn signed(&self, record: Record) -> Result<Record> {
        Ok(Record {
            worktree: self.create_id()?,
            branch: self.branch(),
            reflog_length: self.reflog_length(),
            ..record
        })
    }

    /// The path is mixed in, so that a copy of a repository is not taken for it.
    pub fn id(&self) -> Option<String> {
        let random = read_file(&self.own.join(ID_FILE)).ok().filter(|text| !text.is_empty())?;
        Some(format!("{:016x}", hash((random, self.own.to_string_lossy()))))
    }

    /// Only for the holder of the ledger's lock.
    pub fn create_id(&self) -> Result<String> {
        if let Some(id) = self.id() {
            return Ok(id);
        }
        let path = self.own.join(ID_FILE);
        let writing = || format!("can't write {}", shown(&path));
        fs::write(&path, format!("{:016x}\n", RandomState::new().hash_one(&path))).with_context(writing)?;
        self.id().with_context(writing)
    }
}

pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The top of the working tree that `path` is, or lies in.
pub fn repository_holding(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| is_repository(folder))
}

/// The path that one of git's small files names behind `prefix`.
pub fn path_in_file(file: &Path, prefix: &str) -> Option<PathBuf> {
    let text = read_file(file).ok()?;
    Some(absolute(&file.parent()?.join(text.strip_prefix(prefix)?.trim())))
}

/// The folders that hold the index, `HEAD` and `info/exclude` of the working tree whose top is `tree`.
/// `info` is the last.
pub fn git_folders(tree: &Path) -> Vec<PathBuf> {
    let dot_git = tree.join(".git");
    let own = match dot_git.metadata() {
        Ok(metadata) if metadata.is_dir() => Some(dot_git),
        // In a linked worktree or a submodule it is a file that names the folder.
        Ok(_) => path_in_file(&dot_git, "gitdir: "),
        Err(_) => None,
    };
    let Some(own) = own else { return Vec::new() };
    match path_in_file(&own.join("commondir"), "") {
        Some(shared) => vec![own, shared.clone(), shared.join("info")],
        None => vec![own.clone(), own.join("info")],
    }
}
