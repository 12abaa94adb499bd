//! One pass over all the plans that a report is about.

use std::path::PathBuf;

use anyhow::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::status::Summary;
use crate::claims::open_with_claims;
use crate::model::{Cx, Place, Rank, Status};
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, Workspace};

/// An answer that leaves out the files which can't be read.
pub struct Partial<T> {
    pub answer: T,
    pub errors: Vec<Error>,
}

/// Maps each plan once, behind its pointers. `given` are files, folders or slugs.
pub fn map_plans<T: Send>(
    workspace: &Workspace,
    given: &[PathBuf],
    map: impl Fn(&Cx, Summary) -> T + Sync,
) -> Partial<Vec<T>> {
    map_found(workspace, workspace.plans_in(given), |_| {}, |opened, summary| map(&opened.cx(), summary))
}

pub fn map_found<T: Send>(
    workspace: &Workspace,
    found: Discovery,
    prepare: impl Fn(&mut Opened) + Sync,
    map: impl Fn(&Opened, Summary) -> T + Sync,
) -> Partial<Vec<T>> {
    let open = |place: &Place| {
        let mut opened = open_with_claims(workspace, place)?;
        prepare(&mut opened);
        Ok(opened)
    };
    let places = found.plans();
    let stages = shared_stages(workspace, &places);
    let set_aside = found.set_aside();
    let results = workspace.map_settled(&places, open, |opened| {
        let cx = opened.cx();
        let mut summary = Summary::among_others(&cx.latest(), stages.get(&cx.place.root), &found.searched);
        if cx.place.is_plain_file && set_aside.contains(cx.place.main.as_path()) {
            set_aside_summary(&mut summary);
        }
        (cx.place.main.clone(), map(opened, summary))
    });
    let mut mapped = Partial { answer: Vec::new(), errors: found.errors };
    let mut seen = FxHashSet::default();
    for (main, value) in successes(results, &mut mapped.errors) {
        if seen.insert(main) {
            mapped.answer.push(value);
        }
    }
    mapped
}

fn set_aside_summary(summary: &mut Summary) {
    if summary.status.rank != Rank::Idle {
        summary.status.rank = Rank::Idle;
        summary.status.notes.push(
            "There are other plans, so `planls next` looks at this one only when you give its path".into(),
        );
    }
}

/// By root, the stage of each plan that has several files of tasks. Working it out reads them all.
pub fn shared_stages(workspace: &Workspace, places: &[Place]) -> FxHashMap<PathBuf, Status> {
    let mut by_root: FxHashMap<&PathBuf, Vec<&Place>> = FxHashMap::default();
    for place in places {
        by_root.entry(&place.root).or_default().push(place);
    }
    by_root.retain(|_, parts| parts.len() > 1);
    let first_parts: Vec<&Place> = by_root.values().map(|parts| parts[0]).collect();
    let stage_of = |opened: &Opened| opened.cx().behaviour.status(&opened.cx());
    let results = workspace.map_settled(&first_parts, |place| workspace.open_plan(place), stage_of);
    let mut stages = FxHashMap::default();
    for (place, result) in first_parts.into_iter().zip(results) {
        if let Ok(status) = result
            && status.whole_counts.is_some()
        {
            stages.insert(place.root.clone(), status);
        }
    }
    stages
}

/// Adds the failures to `errors`, so that a command can go on without those files.
pub fn successes<T>(results: Vec<Result<T>>, errors: &mut Vec<Error>) -> Vec<T> {
    let mut values = Vec::new();
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => errors.push(error),
        }
    }
    values
}
