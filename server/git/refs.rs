//! Where a repository's branches and worktrees stand. Git is asked, so it does not matter how it stores them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Checkout;
use super::run::run;
use crate::disk::real;

/// Where no remote names its main branch, the first of these that exists is it.
const USUAL_MAIN_NAMES: [&str; 3] = ["main", "master", "trunk"];

const PROJECT_REMOTES: [&str; 2] = ["origin", "upstream"];

#[derive(Default, Serialize, Deserialize)]
pub struct Refs {
    pub branches: Vec<Branch>,
    pub worktrees: Vec<Worktree>,
}

#[derive(Serialize, Deserialize)]
pub struct Branch {
    /// `cart`, `origin/cart` or `stash`.
    pub name: String,
    pub kind: BranchKind,
    /// It is the branch into which all work is merged, or a remote's copy of that.
    pub is_main: bool,
    pub commit: String,
    /// When the commit was made, in seconds since 1970.
    pub time: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum BranchKind {
    Local,
    RemoteTracking,
    Stash,
}

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Worktree {
    pub checkout: Checkout,
    /// `None` before the first commit, or where git can't say.
    pub commit: Option<String>,
    pub branch: Option<String>,
}

impl Branch {
    pub fn has_usual_main_name(&self) -> bool {
        USUAL_MAIN_NAMES.contains(&self.bare_name())
    }

    pub fn bare_name(&self) -> &str {
        match self.name.split_once('/') {
            Some((_, name)) if self.kind == BranchKind::RemoteTracking => name,
            _ => &self.name,
        }
    }
}

impl Worktree {
    pub fn without_head(checkout: Checkout) -> Self {
        Self { checkout, commit: None, branch: None }
    }

    /// The name of its branch, or else of its folder.
    pub fn name(&self) -> String {
        let folder = self.checkout.top.file_name().unwrap_or_default().to_string_lossy();
        self.branch.clone().unwrap_or_else(|| folder.into_owned())
    }
}

impl Refs {
    /// `checkouts` are all worktrees of the repository, and `top` is that of any.
    pub fn ask(top: &Path, checkouts: &[Checkout]) -> Result<Self> {
        let mut worktrees: Vec<Worktree> = checkouts.iter().cloned().map(Worktree::without_head).collect();
        read_heads(top, &mut worktrees)?;
        // Each worktree of a project has a clone of its own for a submodule.
        for checkout in checkouts {
            if checkout.own == checkout.common && checkout.common != checkout.home {
                _ = read_heads(&checkout.top, &mut worktrees);
                _ = read_heads(&checkout.home, &mut worktrees);
            }
        }
        let first_branch = worktrees.iter().find(|tree| tree.checkout.own == tree.checkout.common);
        let branches = branches(top, first_branch.and_then(|tree| tree.branch.as_deref()))?;
        Ok(Self { branches, worktrees })
    }

    /// The files and folders of which at least one changes whenever the answer of [`Self::ask`] does.
    pub fn storage(checkouts: &[Checkout]) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for checkout in checkouts {
            paths.extend(["HEAD", "gitdir", "reftable"].map(|name| checkout.own.join(name)));
            let worktrees = checkout.common.join("worktrees");
            if !paths.contains(&worktrees) {
                paths.extend([
                    worktrees,
                    checkout.common.join("packed-refs"),
                    checkout.common.join("reftable"),
                ]);
                add_folders(checkout.common.join("refs"), &mut paths);
                paths.extend(checkout.places_of_clones());
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }
}

/// Git writes a ref under another name and renames it, which changes the time of its folder.
fn add_folders(folder: PathBuf, paths: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !entry.path().ends_with("refs/tags") {
            add_folders(entry.path(), paths);
        }
    }
    paths.push(folder);
}

fn read_heads(folder: &Path, worktrees: &mut [Worktree]) -> Result<()> {
    let tops: Vec<PathBuf> = worktrees.iter().map(|tree| real(&tree.checkout.top)).collect();
    for entry in run(folder, &["worktree", "list", "--porcelain"], "")?.split("\n\n") {
        let field = |name: &str| entry.lines().find_map(|line| line.strip_prefix(name));
        let Some(path) = field("worktree ").map(|path| real(Path::new(path))) else { continue };
        for (worktree, top) in worktrees.iter_mut().zip(&tops) {
            // Where git's folder lies apart, as a submodule's does, git lists that in place of the worktree.
            if *top == path || worktree.checkout.own == path {
                let commit = field("HEAD ").filter(|commit| commit.contains(|digit| digit != '0'));
                worktree.commit = commit.map(str::to_owned);
                worktree.branch = field("branch refs/heads/").map(str::to_owned);
            }
        }
    }
    Ok(())
}

fn branches(top: &Path, of_first_worktree: Option<&str>) -> Result<Vec<Branch>> {
    let format = "--format=%(refname) %(objectname) %(committerdate:unix) %(symref)";
    let listing = run(top, &["for-each-ref", format, "refs/heads", "refs/remotes", "refs/stash"], "")?;
    let mut branches = Vec::new();
    let mut named_main = None;
    for line in listing.lines() {
        let [reference, commit, time, target] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
        if let Some((remote, name)) = target.strip_prefix("refs/remotes/").and_then(|it| it.split_once('/'))
            && PROJECT_REMOTES.contains(&remote)
        {
            named_main = Some(name);
        }
        let (Ok(time), "") = (time.parse(), target) else { continue };
        let (kind, name) =
            match (reference.strip_prefix("refs/heads/"), reference.strip_prefix("refs/remotes/")) {
                (Some(name), _) => (BranchKind::Local, name),
                (_, Some(name)) => (BranchKind::RemoteTracking, name),
                _ => (BranchKind::Stash, "stash"),
            };
        branches.push(Branch { name: name.into(), kind, is_main: false, commit: commit.into(), time });
    }
    let exists = |name: &&str| branches.iter().any(|branch| branch.bare_name() == *name);
    let main = named_main.or(USUAL_MAIN_NAMES.into_iter().find(exists)).or(of_first_worktree);
    for branch in &mut branches {
        // The main branch of a fork is one more branch.
        let is_of_project = branch.kind == BranchKind::Local
            || branch.name.split_once('/').is_some_and(|(remote, _)| PROJECT_REMOTES.contains(&remote));
        branch.is_main = is_of_project && Some(branch.bare_name()) == main;
    }
    Ok(branches)
}
