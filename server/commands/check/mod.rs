//! `check`: the faults in the plans, and the safe fixes for them.

pub(super) mod history;
mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use history::History;
use rayon::prelude::*;
pub use report::{CheckReport, CheckedFile, Region};
use rustc_hash::FxHashSet;

use super::Partial;
use super::plans::successes;
use crate::analysis::check::findings;
use crate::analysis::fix;
use crate::disk::current_folder;
use crate::model::{Files, Place};
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, View, Workspace};

#[derive(Default)]
pub struct CheckRequest<'a> {
    /// Absolute paths of files and folders. Without any, the plans around the current folder are checked.
    pub paths: Vec<PathBuf>,
    /// The revision with which each plan is compared.
    pub since: Option<&'a str>,
    /// Only `paths` are checked, even if there are none, and the plans that were deleted since the revision.
    pub and_deleted: bool,
    pub fix: bool,
    pub dry_run: bool,
}

/// The errors about single paths are worth telling even where the comparison then fails as a whole.
pub fn check(workspace: &Workspace, request: &CheckRequest) -> Partial<Result<CheckReport>> {
    let mut found = search(workspace, request);
    let mut errors = std::mem::take(&mut found.errors);
    let mut targets = targets(&found, &workspace.view());
    let mut history = None;
    if let Some(revision) = request.since {
        let mut scope = found.searched.clone();
        if request.and_deleted {
            scope.push(current_folder());
        }
        let history = match History::read(workspace, revision, &scope, &found) {
            Ok(read) => history.insert(read),
            Err(error) => return Partial { answer: Err(error), errors },
        };
        errors.append(&mut history.errors);
        targets.extend(history.deleted(workspace, &scope));
    }
    let targets = Vec::from_iter(targets);

    let mut report = CheckReport::default();
    if request.fix {
        let fix = |(path, place): &(PathBuf, Place)| fix_file(workspace, path, place, request.dry_run);
        for (count, diff) in successes(targets.par_iter().map(fix).collect(), &mut errors) {
            report.fixed += count;
            report.diff += &diff;
        }
    }
    let check_file = |opened: &Opened| match &history {
        Some(history) => CheckedFile::new(opened, history.findings(opened)),
        None => CheckedFile::new(opened, findings(&opened.cx())),
    };
    let open = |(path, place): &(PathBuf, Place)| workspace.open_file(path, place);
    report.files = successes(workspace.map_settled(&targets, open, check_file), &mut errors);
    Partial { answer: Ok(report), errors }
}

fn search(workspace: &Workspace, request: &CheckRequest) -> Discovery {
    match (&request.paths[..], request.and_deleted) {
        ([], true) => Discovery { searched: vec![current_folder()], ..Discovery::default() },
        ([], false) => workspace.plans_in(&[]),
        // A commit hook hands over every Markdown file, which does not make a plan of each.
        (paths, true) => workspace.discover(paths),
        (paths, false) => workspace.discover_named(paths),
    }
}

/// The files to check, each with the plan that it belongs to.
fn targets(found: &Discovery, view: &View) -> BTreeMap<PathBuf, Place> {
    let mut targets = BTreeMap::from_iter(found.checked_files());
    let named = FxHashSet::from_iter(&found.searched);
    // Naming `prd.md`, as a commit hook does, asks about the plan that it belongs to.
    for (path, place) in &found.members {
        if named.contains(path) && view.is_file(&place.main) {
            targets.entry(place.main.clone()).or_insert_with(|| place.clone());
        }
    }
    targets
}

/// The number of fixes, and in a dry run their diff. A file without a fix is not even locked.
fn fix_file(workspace: &Workspace, path: &Path, place: &Place, dry_run: bool) -> Result<(usize, String)> {
    if path != place.main || !workspace.view().exists(path) || !has_safe_fix(workspace, place) {
        return Ok((0, String::new()));
    }
    let (change, count) = workspace.update(place, dry_run, |opened| {
        let (fixed, count) = fix::fix_all(&opened.subject, opened.facts());
        Ok((fixed.viewed.doc.as_str().to_owned(), count))
    })?;
    Ok((count, if dry_run { change.diff() } else { String::new() }))
}

fn has_safe_fix(workspace: &Workspace, place: &Place) -> bool {
    let Ok(opened) = workspace.open_file(&place.main, place) else { return false };
    findings(&opened.cx()).iter().any(|finding| finding.safe_fix.is_some())
}
