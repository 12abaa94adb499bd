//! Which files a command is about.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::dialects::tracker;
use crate::model::Place;
use crate::workspace::{Workspace, absolute, shown};

pub fn paths(given: &[PathBuf]) -> Vec<PathBuf> {
    if given.is_empty() {
        vec![absolute(Path::new("."))]
    } else {
        given.iter().map(|path| absolute(path)).collect()
    }
}

/// The one plan that a command acts on: the one given, or the only one below the current folder.
pub fn one_plan(workspace: &Workspace, given: Option<&Path>, needs_tracker: bool) -> Result<Place> {
    let path = absolute(given.unwrap_or(Path::new(".")));
    let found = workspace.discover(std::slice::from_ref(&path));
    let mut plans = found.plans();
    if plans.is_empty() && path.is_file() && found.errors.is_empty() {
        // A file that is named outright is meant, whatever it is called.
        plans.push(tracker::place(&path, &workspace.view()));
    }
    plans.retain(|place| place.main.is_file() && (!needs_tracker || tracker::is_tracker(place)));
    let kind = if needs_tracker { "tracker" } else { "plan" };
    let mut candidates = Vec::new();
    for place in &plans {
        let opened = workspace.open_plan(place).and_then(|opened| workspace.follow(opened));
        let place = if plans.len() == 1 {
            opened?.subject.place
        } else {
            opened.map_or(place.clone(), |opened| opened.subject.place)
        };
        candidates.extend(candidates.iter().all(|known: &Place| known.main != place.main).then_some(place));
    }
    match (&candidates[..], found.errors.into_iter().next()) {
        ([only], _) => Ok(only.clone()),
        ([], Some(error)) => Err(error),
        ([], None) => {
            None.with_context(|| format!("there is no {kind} in {}; `planls new` writes one", shown(&path)))
        }
        _ => bail!(
            "there are several {kind}s; pick one with --file:{}",
            candidates.iter().take(20).map(|place| format!("\n  {}", shown(&place.main))).collect::<String>()
        ),
    }
}
