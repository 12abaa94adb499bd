//! Finding the plan that an operation is meant for, among all that are around.

mod report;

use std::path::Path;

use anyhow::{Result, bail};
pub use report::EditReport;

use crate::analysis::operation::{self, Operation, Selector};
use crate::analysis::status;
use crate::claims::Unreachable;
use crate::model::{Place, Verb};
use crate::workspace::scope::TaskFiles;
use crate::workspace::{Performed, PlanKind, Refusal, Workspace};

impl Workspace {
    /// Carries out `operation` in the plan that it is meant for. `file` is a file, a folder or a slug.
    pub fn perform_anywhere(
        &self,
        file: Option<&Path>,
        operation: &Operation,
        dry_run: bool,
    ) -> Result<(Place, Performed)> {
        let mut operation = operation.clone();
        let place = match &mut operation.selector {
            Selector::Next(_) => return self.perform_on_next(file, &operation, dry_run),
            Selector::Plan | Selector::Recorded(_) => self.plan_for(file, &operation.verb)?,
            Selector::Item(query) => {
                let verb = &operation.verb;
                let located = self.locate(file, query, &|cx, task| operation::suits(cx, task, verb))?;
                *query = located.query;
                located.place
            }
            Selector::BlockedItem(query) => {
                let located = self.locate(file, query, &operation::is_blocked)?;
                *query = located.query;
                located.place
            }
        };
        let performed = self.perform(&place, &operation, dry_run)?;
        Ok((place, performed))
    }

    /// Among several plans, a draft or an item with both reasons is meant for the tracker.
    fn plan_for(&self, file: Option<&Path>, verb: &Verb) -> Result<Place> {
        match verb {
            Verb::Defer { .. } => self.one_plan(file, PlanKind::Tracker),
            Verb::Add(new) if new.why.is_some() && new.how.is_some() => {
                self.one_plan(file, PlanKind::Tracker).or_else(|_| self.one_plan(file, PlanKind::Any))
            }
            _ => self.one_plan(file, PlanKind::Any),
        }
    }

    /// Each plan decides under its own lock, so one that others have just emptied passes to the following.
    fn perform_on_next(
        &self,
        file: Option<&Path>,
        operation: &Operation,
        dry_run: bool,
    ) -> Result<(Place, Performed)> {
        let around = self.task_files(file, PlanKind::Any)?;
        let is_named = file.is_some() && around.places.len() == 1;
        let places = if is_named { around.places } else { self.best_first(&around)? };
        let mut first_refusal = None;
        for place in places {
            match self.perform(&place, operation, dry_run) {
                Ok(performed) => return Ok((place, performed)),
                Err(error) if error.is::<Refusal>() && !error.is::<Unreachable>() => {
                    first_refusal.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        match first_refusal {
            Some(refusal) => Err(refusal),
            None => bail!(Refusal("nothing can start now: no plan has work left".into())),
        }
    }

    /// The plans that have work left, in the order of `next`. A sole plan that is unfit to edit says why.
    fn best_first(&self, around: &TaskFiles) -> Result<Vec<Place>> {
        if let [only] = &around.places[..] {
            operation::require_readable(&self.open_plan(only)?.cx()).map_err(Refusal)?;
        }
        let stages = self.shared_stages(&around.places);
        let plans = self.map_readable(&around.places, |cx| {
            let mut summary = status::Summary::with_stage(cx, stages.get(&cx.place.root));
            summary.demote_if_sample(&around.searched);
            (cx.place.clone(), summary)
        });
        let (places, summaries): (Vec<_>, Vec<_>) = plans.into_iter().unzip();
        Ok(status::ranked(&summaries).into_iter().map(|position| places[position].clone()).collect())
    }
}
