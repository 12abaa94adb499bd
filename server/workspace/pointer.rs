//! Following a tracker that only says where its items live.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Opened, View, Workspace, is_plain_list};
use crate::dialects::tracker;
use crate::disk::{absolute, shown};
use crate::model::{Files, Place};

impl Workspace {
    /// Opens the plan that holds the work, however many pointers lead to it.
    pub fn open_behind_pointers(&self, place: &Place) -> Result<Opened> {
        let mut opened = self.open_plan(place)?;
        let start = opened.subject.place.main.clone();
        let bound = pointer_bound(&start, &opened.view);
        let mut seen = Vec::new();
        while let Some(target) = opened.cx().behaviour.pointer(&opened.cx()) {
            seen.push(dunce::canonicalize(&opened.subject.place.main)?);
            let real =
                dunce::canonicalize(&target).with_context(|| format!("can't read {}", shown(&target)))?;
            if !real.starts_with(dunce::canonicalize(&bound)?) {
                bail!("{} points to {}, which is outside the repository", shown(&start), shown(&target));
            }
            if seen.contains(&real) {
                bail!(
                    "{} points to other trackers in a circle; one of them must hold the items",
                    shown(&start)
                );
            }
            opened = self.open_plan(&pointed_place(&absolute(&target), &opened.view))?;
        }
        Ok(opened)
    }
}

/// The folder that a tracker's pointer may not lead out of: its repository, or else its project.
fn pointer_bound(tracker: &Path, view: &View) -> PathBuf {
    if let Some(repository) = view.repository(tracker) {
        return repository;
    }
    let mut folder = tracker.parent().unwrap_or(tracker).to_owned();
    if folder.ends_with(".ralph") || folder.ends_with(".agents") {
        folder.pop();
    }
    folder
}

/// What a pointer names is a tracker, unless it is the task list of another system.
fn pointed_place(target: &Path, view: &View) -> Place {
    match view.place_of(target) {
        Some(place) if place.main == target && (!is_plain_list(&place) || tracker::has_own_name(target)) => {
            place
        }
        _ => tracker::place(target, view),
    }
}
