//! The commands that change a plan, such as `claim`, `done` and `add`. Each is an operation.

mod report;

use std::path::Path;

use anyhow::{Result, bail};
pub use report::EditReport;

use super::locate::locate;
use super::plans::shared_stages;
use crate::analysis::operation::{self, Operation, Selector};
use crate::analysis::status;
use crate::claims::{self, NotStored};
use crate::model::{Place, Verb};
use crate::workspace::scope::PlansAround;
use crate::workspace::{PlanKind, Refusal, Workspace};

/// Carries out `operation` in the plan that it is meant for. `file` is a file, a folder or a slug.
pub fn edit(
    workspace: &Workspace,
    file: Option<&Path>,
    operation: &Operation,
    dry_run: bool,
) -> Result<EditReport> {
    let mut operation = operation.clone();
    let place = match &mut operation.selector {
        Selector::Next(_) => return edit_next(workspace, file, &operation, dry_run),
        Selector::Plan | Selector::Listed(..) | Selector::Recorded(_) => {
            plan_for(workspace, file, &operation.verb)?
        }
        Selector::Item(query) => {
            let verb = &operation.verb;
            let located = locate(workspace, file, query, &|cx, task| operation::suits(cx, task, verb))?;
            *query = located.query;
            located.place
        }
    };
    edit_plan(workspace, place, &operation, dry_run)
}

fn edit_plan(
    workspace: &Workspace,
    place: Place,
    operation: &Operation,
    dry_run: bool,
) -> Result<EditReport> {
    let performed = claims::perform(workspace, &place, operation, dry_run)?;
    Ok(EditReport::new(place, performed, operation.verb.kind(), dry_run))
}

/// Among several plans, a draft or an item with both reasons is meant for the tracker.
fn plan_for(workspace: &Workspace, file: Option<&Path>, verb: &Verb) -> Result<Place> {
    match verb {
        Verb::Defer { .. } => workspace.one_plan(file, PlanKind::Tracker),
        Verb::Add(new) if new.why.is_some() && new.how.is_some() => {
            workspace.one_plan(file, PlanKind::Tracker).or_else(|_| workspace.one_plan(file, PlanKind::Any))
        }
        _ => workspace.one_plan(file, PlanKind::Any),
    }
}

/// Each plan decides under its own lock, so one that others have just emptied passes to the following.
fn edit_next(
    workspace: &Workspace,
    file: Option<&Path>,
    operation: &Operation,
    dry_run: bool,
) -> Result<EditReport> {
    let around = workspace.task_files(file, PlanKind::Any)?;
    let is_named = file.is_some() && around.places.len() == 1;
    let places = if is_named { around.places } else { best_first(workspace, &around)? };
    let mut first_refusal = None;
    for place in places {
        match edit_plan(workspace, place, operation, dry_run) {
            Err(error) if error.is::<Refusal>() && !error.is::<NotStored>() => {
                first_refusal.get_or_insert(error);
            }
            outcome => return outcome,
        }
    }
    match first_refusal {
        Some(refusal) => Err(refusal),
        None => bail!(Refusal("nothing can start now: no plan has work left".into())),
    }
}

/// The plans that have work left, in the order of `next`. A sole plan that is unfit to edit says why.
fn best_first(workspace: &Workspace, around: &PlansAround) -> Result<Vec<Place>> {
    if let [only] = &around.places[..] {
        operation::require_readable(&workspace.open_plan(only)?.cx()).map_err(Refusal)?;
    }
    let stages = shared_stages(workspace, &around.places);
    let plans = workspace.map_readable(&around.places, |cx| {
        let mut summary = status::Summary::with_stage(cx, stages.get(&cx.place.root));
        summary.demote_if_sample(&around.searched);
        (cx.place.clone(), summary)
    });
    Ok(status::best_first(plans, |(_, summary)| summary).into_iter().map(|(place, _)| place).collect())
}
