//! `log`: what each commit did to the items of the plans. The number of git processes has a fixed limit.

mod burn_up;
mod commits;
mod events;
mod replay;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
pub use burn_up::BurnUpPoint;
pub use events::LogEvent;
use replay::Replay;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::disk::real;
use crate::git::{self, Commit, DiffEntry, read_blobs};
use crate::model::{Place, has_extension};
use crate::syntax::Document;
use crate::workspace::Workspace;

/// The texts are fetched in batches, so that a long history need not fit in memory at once.
const MOST_BATCHES: usize = 8;
const FEWEST_COMMITS_IN_BATCH: usize = 250;

/// Both lists start with the oldest.
#[derive(Serialize)]
pub struct LogReport {
    pub events: Vec<LogEvent>,
    /// The totals of the plans that changed, after each commit.
    pub progress: Vec<BurnUpPoint>,
}

/// The plans by their last paths.
type Plans = FxHashMap<PathBuf, Place>;

/// `given` are files, folders or slugs. `since` is a revision or a date.
pub fn log(workspace: &Workspace, given: &[PathBuf], since: Option<&str>) -> Result<LogReport> {
    let mut found = workspace.plans_in(given);
    if !given.is_empty() && !found.errors.is_empty() {
        return Err(found.errors.remove(0));
    }
    let searched: Vec<PathBuf> = found.searched.iter().map(|path| real(path)).collect();
    let repository = &repository_of(&searched)?;
    let mut others: Vec<PathBuf> = found.plans().into_iter().map(|place| place.main).collect();
    others.retain(|main| !has_extension(main, "md") && main.starts_with(repository));

    let mut commits = commits::read(repository, since, &others)?;
    if since.is_none() && git::is_shallow(repository)? {
        (workspace.warn)(
            "this clone is shallow, so older tasks are shown as added by its oldest commit; `git fetch --unshallow` gets the whole history",
        );
    }
    for commit in &mut commits {
        commit.files.retain(|file| searched.iter().any(|path| file.path.starts_with(path)));
    }
    let mut plans = plans_among(workspace, repository, &commits)?;
    for place in found.plans().into_iter().filter(|place| place.is_plain_file) {
        plans.entry(real(&place.main)).or_insert(place);
    }
    for commit in &mut commits {
        commit.files.retain(|file| plans.contains_key(&file.path));
    }
    commits.retain(|commit| !commit.files.is_empty());

    let mut replay = Replay::new(workspace, &plans);
    for batch in commits.chunks(commits.len().div_ceil(MOST_BATCHES).max(FEWEST_COMMITS_IN_BATCH)) {
        let files = batch.iter().flat_map(|commit| &commit.files);
        let texts = read_blobs(repository, files.flat_map(DiffEntry::blobs))?;
        for commit in batch {
            replay.add(commit, &texts);
        }
    }
    Ok(replay.finish())
}

/// A file that is gone is judged by its last text and name.
fn plans_among(workspace: &Workspace, repository: &Path, commits: &[Commit]) -> Result<Plans> {
    let mut last_changes: FxHashMap<&Path, &DiffEntry> = FxHashMap::default();
    for file in commits.iter().flat_map(|commit| &commit.files) {
        last_changes.insert(&file.path, file);
    }
    let mut plans = Plans::default();
    let mut gone = Vec::new();
    for (path, file) in last_changes {
        if !workspace.view().is_file(path) {
            gone.push(file);
        } else if let Ok(Some(opened)) = workspace.open_if_checked(path) {
            plans.insert(path.to_owned(), opened.subject.place);
        }
    }
    let texts = read_blobs(repository, gone.iter().flat_map(|file| file.blobs()))?;
    for file in gone {
        if let Some(blob) = file.new_blob.as_ref().or(file.old_blob.as_ref())
            && let doc = Arc::new(Document::from_file(&texts[blob.as_str()]))
            && let Some(opened) = workspace.open_if_main(&file.path, doc)
        {
            plans.insert(file.path.clone(), opened.subject.place);
        }
    }
    plans.retain(|path, place| *path == place.main);
    Ok(plans)
}

fn repository_of(paths: &[PathBuf]) -> Result<PathBuf> {
    let mut roots = paths.iter().map(|path| git::repository_for("log", path)).collect::<Result<Vec<_>>>()?;
    roots.dedup();
    let [root] = &roots[..] else {
        bail!("these paths are in different repositories; run `planls log` for each of them")
    };
    Ok(root.clone())
}
