//! The commands that change a plan, such as `claim`, `done` and `add`. Each is an operation.

mod done;
mod outlook;
mod report;
mod waiting;

use std::path::Path;

use anyhow::{Error, Result};
pub use done::{DoneRequest, done};
use outlook::Outlook;
pub use outlook::{ClaimOutcome, NothingClaimed};
pub use report::EditReport;
pub use waiting::{Wait, claim_when_free};

use super::locate::locate;
use super::plans::shared_stages;
use super::ranking;
use crate::analysis::operation::{self, Operation, Selector};
use crate::analysis::status::Summary;
use crate::claims::{self, NotStored};
use crate::dialects::plain_file;
use crate::model::{Place, Prospect, Verb, Wanted};
use crate::workspace::scope::PlansAround;
use crate::workspace::{PlanKind, Refusal, Workspace};

/// How often a claim is tried while a task seems free. Each miss means that another worker was quicker.
const MOST_TRIES: usize = 10;

/// Carries out `operation` in the plan that it is meant for. `file` is a file, a folder or a slug.
pub fn edit(
    workspace: &Workspace,
    file: Option<&Path>,
    operation: &Operation,
    dry_run: bool,
) -> Result<EditReport> {
    let mut operation = operation.clone();
    let place = match &mut operation.selector {
        Selector::Next(wanted) => {
            return match try_next(workspace, file, wanted, dry_run)? {
                Attempt::Claimed(report) => Ok(*report),
                Attempt::Nothing(outlook) => Err(outlook.verdict().into()),
            };
        }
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
    let place = plain_file::taking(&operation.verb, place, &workspace.view());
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

enum Attempt {
    Claimed(Box<EditReport>),
    Nothing(Outlook),
}

/// Takes the next task if one can start now. A refusal becomes a [`NothingClaimed`].
fn try_next(workspace: &Workspace, file: Option<&Path>, wanted: &Wanted, dry_run: bool) -> Result<Attempt> {
    let operation = Operation { selector: Selector::Next(wanted.clone()), verb: Verb::Claim };
    let mut last_refusal = None;
    for _ in 0..MOST_TRIES {
        // Each plan decides under its own lock, so one that others have just emptied passes to the following.
        for place in plans_to_try(workspace, file).map_err(stuck_if_refused)?.places {
            match edit_plan(workspace, place, &operation, dry_run) {
                Err(error) if error.is::<Refusal>() && !error.is::<NotStored>() => last_refusal = Some(error),
                Err(error) => return Err(stuck_if_refused(error)),
                Ok(mut report) => {
                    report.outcome = Some(ClaimOutcome::Claimed);
                    return Ok(Attempt::Claimed(Box::new(report)));
                }
            }
        }
        let outlook = Outlook::of(workspace, file, wanted)?;
        if outlook.prospect != Prospect::CanStart {
            return Ok(Attempt::Nothing(outlook));
        }
    }
    Err(stuck_if_refused(last_refusal.unwrap_or_else(|| Refusal("nothing can start now".into()).into())))
}

fn stuck_if_refused(error: Error) -> Error {
    if !error.is::<Refusal>() {
        return error;
    }
    NothingClaimed { outcome: ClaimOutcome::Stuck, reason: format!("{error:#}") }.into()
}

fn plans_to_try(workspace: &Workspace, file: Option<&Path>) -> Result<PlansAround> {
    let around = workspace.task_files(file, PlanKind::Any)?;
    if let [only] = &around.places[..] {
        operation::require_readable(&workspace.open_plan(only)?.cx()).map_err(Refusal)?;
    }
    let is_named = file.is_some() && around.places.len() == 1;
    if is_named { Ok(around) } else { Ok(PlansAround { places: best_first(workspace, &around), ..around }) }
}

/// The plans that have work left, in the order of `next`.
fn best_first(workspace: &Workspace, around: &PlansAround) -> Vec<Place> {
    let stages = shared_stages(workspace, &around.places);
    let plans = workspace.map_readable(&around.places, |cx| {
        let summary = Summary::among_others(cx, stages.get(&cx.place.root), &around.searched);
        (cx.place.clone(), summary)
    });
    ranking::best_first(workspace, plans, |(_, summary)| summary)
        .into_iter()
        .map(|(place, _)| place)
        .collect()
}
