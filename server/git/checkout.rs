//! A worktree and git's folders for it. They are read directly, since starting git costs more than a claim.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::run::run;
use crate::disk::{absolute, read_file, shown_in_sentence};

/// While one of these exists, git is changing the files or holds edits aside.
const SIGNS_OF_WORK: [&str; 4] = ["index.lock", "rebase-merge", "rebase-apply", "MERGE_AUTOSTASH"];

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Checkout {
    pub top: PathBuf,
    /// Git's folder for this worktree alone.
    pub own: PathBuf,
    /// The folder that all worktrees of the repository share.
    pub common: PathBuf,
    /// The same as `common`, except for a submodule in a project's further worktree. Git clones the submodule
    /// again for each of those, and this is the folder of its first clone.
    pub home: PathBuf,
}

impl Checkout {
    /// The worktree that a file lies in.
    pub fn holding(path: &Path) -> Option<Self> {
        Self::around(path.parent()?)
    }

    /// The worktree that `path` is the top of, or lies in.
    pub fn around(path: &Path) -> Option<Self> {
        Self::at(repository_holding(path)?)
    }

    pub fn at(top: &Path) -> Option<Self> {
        let own = dunce::canonicalize(own_folder(top)?).ok()?;
        if !is_git_folder(&own) {
            return None;
        }
        let common = common_folder(&own);
        Some(Self { top: top.to_owned(), home: first_clone(&common), common, own })
    }

    /// The repository's other worktrees. One may have been deleted without git's knowledge.
    pub fn siblings(&self) -> Vec<Self> {
        let mut siblings = Vec::new();
        let clones = self.places_of_clones().into_iter().filter(|place| is_git_folder(place));
        for common in [self.home.clone()].into_iter().chain(clones) {
            let mut add = |own: PathBuf, top: &Path| {
                siblings.push(Self {
                    top: top.to_owned(),
                    own,
                    common: common.clone(),
                    home: self.home.clone(),
                });
            };
            if common != self.own
                && let Some(top) = first_worktree(&common)
            {
                add(common.clone(), &top);
            }
            for own in entries(&common.join("worktrees")) {
                if let Some(top) = path_in_file(&own.join("gitdir"), "").as_deref().and_then(Path::parent)
                    && own != self.own
                {
                    add(own, top);
                }
            }
        }
        siblings
    }

    /// For a submodule: the folder that lists the project's further worktrees, and where each would keep its clone.
    pub(super) fn places_of_clones(&self) -> Vec<PathBuf> {
        let is_project =
            |folder: &&Path| self.home.starts_with(folder.join("modules")) && is_git_folder(folder);
        let Some(project) = self.home.ancestors().filter(is_project).last() else { return Vec::new() };
        let inner = self.home.strip_prefix(project).unwrap_or(&self.home);
        let mut places = vec![project.join("worktrees")];
        places.extend(entries(&places[0]).into_iter().map(|worktree| worktree.join(inner)));
        places
    }

    pub fn is_submodule_of(&self, outer: &Self) -> bool {
        self.home != outer.home && self.common.starts_with(&outer.common)
    }

    /// Whether git is in the middle of a commit, a rebase or a merge that holds edits aside.
    pub fn is_busy(&self) -> bool {
        SIGNS_OF_WORK.iter().any(|name| self.own.join(name).exists())
    }
}

/// `.git/worktrees/cart/modules/plans` is a further clone of `.git/modules/plans`.
fn first_clone(common: &Path) -> PathBuf {
    for worktree in common.ancestors() {
        if let Some(project) =
            worktree.parent().filter(|list| list.ends_with("worktrees")).and_then(Path::parent)
            && let Ok(inner) = common.strip_prefix(worktree)
            && inner.starts_with("modules")
            && is_git_folder(&project.join(inner))
        {
            return project.join(inner);
        }
    }
    common.to_owned()
}

/// The top of the worktree whose own folder is `common`. A bare repository has none.
fn first_worktree(common: &Path) -> Option<PathBuf> {
    if common.ends_with(".git") {
        return common.parent().map(Path::to_owned);
    }
    let setting = run(common, &["config", "--local", "--get", "core.worktree"], "").ok()?;
    Some(absolute(&common.join(setting.trim_end())))
}

fn is_git_folder(folder: &Path) -> bool {
    folder.join("HEAD").exists()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}

/// Whether a file lies in a further worktree or a submodule whose git folder is not where its `.git` says.
pub fn is_in_broken_worktree(path: &Path) -> bool {
    repository_holding(path).is_some_and(|top| top.join(".git").is_file() && Checkout::at(top).is_none())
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
        None => bail!("`{command}` needs a git repository, and {} is not in one", shown_in_sentence(path)),
    }
}

/// The path that one of git's small files names behind `prefix`.
fn path_in_file(file: &Path, prefix: &str) -> Option<PathBuf> {
    let text = read_file(file).ok()?;
    Some(absolute(&file.parent()?.join(text.strip_prefix(prefix)?.trim())))
}

/// In a linked worktree or a submodule, `.git` is a file that names the folder.
pub(super) fn own_folder(top: &Path) -> Option<PathBuf> {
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
