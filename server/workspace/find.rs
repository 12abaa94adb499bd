//! Finding the plan that an item or an operation belongs to, among all that are around.

use std::path::Path;

use anyhow::{Result, bail};

use super::ledger::Unreachable;
use super::perform::Performed;
use super::scope::{TaskFiles, repository_root};
use super::{PlanKind, Refusal, Workspace, absolute, shown};
use crate::analysis::near_miss::{self, Distance};
use crate::analysis::operation::{self, Operation, Selector};
use crate::analysis::select::{self, MOST_CANDIDATES, NamedBy};
use crate::analysis::{sample, status};
use crate::model::{Cx, Place, TaskIndex, Verb};
use crate::text::words::{pattern, quoted};

/// A plan, and a query that is meant for it alone.
pub struct Located {
    pub place: Place,
    pub query: String,
}

/// A task that a query may mean.
struct Candidate {
    place: Place,
    named_by: NamedBy,
    /// It is preferred to the others that are named as well.
    is_likely: bool,
    label: String,
}

struct Suggestion {
    distance: Distance,
    label: String,
}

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
                Err(error) if error.is::<Unreachable>() => return Err(error),
                Err(error) if error.is::<Refusal>() => _ = first_refusal.get_or_insert(error),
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

    /// The plan that holds the item which `query` names. `fits` tells the items that suit the command.
    pub fn locate(
        &self,
        file: Option<&Path>,
        query: &str,
        fits: &(dyn Fn(&Cx, TaskIndex) -> bool + Sync),
    ) -> Result<Located> {
        let query = query.trim();
        let around = self.task_files(file, PlanKind::Any);
        let known = match &around {
            Ok(around) => &around.places[..],
            Err(_) => &[],
        };
        if let Some(located) = self.locate_by_path(query, known)? {
            if let Some(file) = file
                && around?.places.iter().all(|place| place.main != located.place.main)
            {
                let named = shown(&absolute(file));
                bail!("the item is in {}, and --file names {named}", shown(&located.place.main));
            }
            return Ok(located);
        }
        let around = around?;
        let place = match &around.places[..] {
            [only] => only.clone(),
            _ => self.search(&around, query, fits)?,
        };
        Ok(Located { place, query: query.to_owned() })
    }

    /// Reads `PATH:LINE`, alone or in a line that planls printed. A title may cite a file that is no plan.
    fn locate_by_path(&self, query: &str, around: &[Place]) -> Result<Option<Located>> {
        let form = pattern!(r"^(?<lead>[^:]+: )?(?<path>.+?)(?<rest>:[0-9]+(?::[0-9]+)?(?:\s.*)?)$");
        let Some(found) = form.captures(query) else { return Ok(None) };
        // A printed line has two spaces behind its place, which no title has.
        if found.name("lead").is_some() && !found["rest"].contains("  ") {
            return Ok(None);
        }
        let mut path = absolute(Path::new(&found["path"]));
        self.boundary.admit(&path)?;
        if !path.is_file() {
            let Some(root) = repository_root() else { return Ok(None) };
            path = absolute(&root.join(&found["path"]));
        }
        let place = match around.iter().find(|place| place.main == path) {
            Some(place) => place.clone(),
            None => {
                let Ok(Some(opened)) = self.open_if_checked(&path) else { return Ok(None) };
                opened.subject.place
            }
        };
        if place.main != path || !path.is_file() {
            return Ok(None);
        }
        Ok(Some(Located { place, query: found["rest"].to_owned() }))
    }

    fn search(
        &self,
        around: &TaskFiles,
        query: &str,
        fits: &(dyn Fn(&Cx, TaskIndex) -> bool + Sync),
    ) -> Result<Place> {
        let places = &around.places;
        let found = self.map_readable(places, |cx| candidates_in(cx, query, fits));
        let mut candidates: Vec<Candidate> = found.into_iter().flatten().collect();
        let Some(best) = candidates.iter().map(|candidate| candidate.named_by).max() else {
            bail!(Refusal(self.no_match(places, query)));
        };
        candidates.retain(|candidate| candidate.named_by == best);
        prefer(&mut candidates, |candidate| {
            sample::holding(&candidate.place.root, &around.searched).is_none()
        });
        prefer(&mut candidates, |candidate| candidate.is_likely);
        let place = &candidates[0].place;
        if candidates.iter().any(|other| other.place.main != place.main) {
            bail!(Refusal(ambiguity(query, &candidates)));
        }
        Ok(place.clone())
    }

    fn no_match(&self, places: &[Place], query: &str) -> String {
        let mut message = format!("no item matches {} in {} plans", quoted(query), places.len());
        let suggestions = self.map_readable(places, |cx| {
            let miss = near_miss::find(cx, query)?;
            Some(Suggestion { distance: miss.distance, label: label(cx, miss.task) })
        });
        if let Some(nearest) = suggestions.into_iter().flatten().min_by_key(|found| found.distance) {
            message += &format!("; did you mean this one?\n  {}", nearest.label);
        }
        message
    }

    /// One plan that can't be read does not stop work on the others.
    fn map_readable<T: Send>(&self, places: &[Place], map: impl Fn(&Cx) -> T + Sync) -> Vec<T> {
        let mut values = Vec::new();
        for result in self.map_settled(places, |place| self.open_plan(place), |opened| map(&opened.cx())) {
            match result {
                Ok(value) => values.push(value),
                Err(error) => (self.warn)(&format!("{error:#}")),
            }
        }
        values
    }
}

fn candidates_in(cx: &Cx, query: &str, fits: &dyn Fn(&Cx, TaskIndex) -> bool) -> Vec<Candidate> {
    let Some(matches) = select::matches(cx, query) else { return Vec::new() };
    let mut candidates = Vec::new();
    for task in matches.tasks {
        // Plans share their ids, so a repeated `done T003` must not go on to another plan's open T003.
        let is_likely = match matches.named_by {
            NamedBy::Line => false,
            NamedBy::Id => cx.plan.is_open() || fits(cx, task),
            _ => fits(cx, task),
        };
        let (place, label) = (cx.place.clone(), label(cx, task));
        candidates.push(Candidate { place, named_by: matches.named_by, is_likely, label });
    }
    candidates
}

/// Keeps only the preferred candidates, if there are any.
fn prefer(candidates: &mut Vec<Candidate>, is_preferred: impl Fn(&Candidate) -> bool) {
    if candidates.iter().any(&is_preferred) {
        candidates.retain(is_preferred);
    }
}

fn label(cx: &Cx, task: TaskIndex) -> String {
    shown(&cx.place.main) + &select::with_line(cx, task)
}

fn ambiguity(query: &str, candidates: &[Candidate]) -> String {
    let count = candidates.len();
    let mut message =
        format!("{count} items match {}; name one as PATH:LINE, or pick one with --file:", quoted(query));
    for candidate in candidates.iter().take(MOST_CANDIDATES) {
        message += &format!("\n  {}", candidate.label);
    }
    message
}
