//! Finding the plan that holds a named item, among all that are around.

use std::path::Path;

use anyhow::{Result, bail};

use crate::analysis::near_miss;
use crate::analysis::operation::require_readable;
use crate::analysis::sample;
use crate::analysis::select::{self, MOST_CANDIDATES, NamedBy};
use crate::claims::open_with_claims;
use crate::disk::{absolute, shown};
use crate::model::{Cx, Place, TaskIndex};
use crate::text::words::{counted, pattern, quoted};
use crate::workspace::scope::{PlansAround, repository_root};
use crate::workspace::{Opened, PlanKind, Refusal, Workspace};

/// Whether a task suits the command, as an open one suits `done`.
type Fits<'a> = &'a (dyn Fn(&Cx, TaskIndex) -> bool + Sync);

/// A plan, and a query that is meant for it alone.
pub struct Located {
    pub place: Place,
    pub query: String,
}

/// A task that a query may mean.
struct Candidate {
    place: Place,
    named_by: NamedBy,
    /// A likely task is preferred to the others that the query names as well.
    is_likely: bool,
    label: String,
}

/// The plan that holds the item which `query` names.
pub fn locate(workspace: &Workspace, file: Option<&Path>, query: &str, fits: Fits) -> Result<Located> {
    let query = query.trim();
    // A query that gives a path needs no plans around, so a failure to find any waits until they are needed.
    let around = workspace.task_files(file, PlanKind::Any);
    let known = match &around {
        Ok(around) => &around.places[..],
        Err(_) => &[],
    };
    if let Some(located) = locate_by_path(workspace, query, known)? {
        if let Some(file) = file
            && around?.places.iter().all(|place| place.main != located.place.main)
        {
            let named = shown(&absolute(file));
            bail!("the task is in {}, but the plan that you named is {named}", shown(&located.place.main));
        }
        return Ok(located);
    }
    let around = around?;
    if let Some(located) = locate_by_slug(workspace, file, query) {
        return Ok(located);
    }
    let place = match &around.places[..] {
        [only] if around.set_aside.is_empty() => only.clone(),
        _ => search(workspace, &around, query, fits)?,
    };
    Ok(Located { place, query: query.to_owned() })
}

/// The task that `query` names, for a report. Of several, an unfinished one is meant.
pub fn open_item(workspace: &Workspace, file: Option<&Path>, query: &str) -> Result<(Opened, TaskIndex)> {
    let is_unfinished = |cx: &Cx, task| !cx.task(task).state.is_finished();
    let located = locate(workspace, file, query, &is_unfinished)?;
    let opened = open_with_claims(workspace, &located.place)?;
    let cx = opened.cx();
    require_readable(&cx).map_err(Refusal)?;
    let task = select::task(&cx, &located.query, |task| is_unfinished(&cx, task)).map_err(Refusal)?;
    Ok((opened, task))
}

/// Reads `PATH:LINE`, alone or in a line that planls printed. A title may cite a file that is no plan.
fn locate_by_path(workspace: &Workspace, query: &str, around: &[Place]) -> Result<Option<Located>> {
    // `lead` is a report's first word, such as `Claimed: `.
    let form = pattern!(r"^(?<lead>[^:]+: )?(?<path>.+?)(?<rest>:[0-9]+(?::[0-9]+)?(?:\s.*)?)$");
    let Some(found) = form.captures(query) else { return Ok(None) };
    // A printed line has two spaces behind its place, which no title has.
    if found.name("lead").is_some() && !found["rest"].contains("  ") {
        return Ok(None);
    }
    let mut path = absolute(Path::new(&found["path"]));
    workspace.boundary.admit(&path)?;
    let view = workspace.view();
    if !view.is_file(&path) {
        let Some(root) = repository_root() else { return Ok(None) };
        path = absolute(&root.join(&found["path"]));
    }
    if !view.is_file(&path) {
        return Ok(None);
    }
    let known = around.iter().find(|place| place.main == path).cloned();
    let own = known.or_else(|| view.place_of(&path).filter(|place| place.main == path));
    // Words behind the place of any other file may be a title, as in `notes.md:1 is wrong`.
    let is_place = found["rest"].contains("  ") || !found["rest"].contains(char::is_whitespace);
    let place = match own {
        Some(place) if is_place || !place.is_plain_file => Some(place),
        None if is_place => view.plain_file_at(&path),
        _ => None,
    };
    let Some(place) = place else { return Ok(None) };
    Ok(Some(Located { place, query: found["rest"].to_owned() }))
}

/// Reads `SLUG/ID`. A piece of a title, such as `auth/login.rs`, names no id of a plan.
fn locate_by_slug(workspace: &Workspace, file: Option<&Path>, query: &str) -> Option<Located> {
    let (slug, id) = query.rsplit_once('/').filter(|_| !query.contains(char::is_whitespace))?;
    let mut places = workspace.task_files(Some(Path::new(slug)), PlanKind::Any).ok()?.places;
    if file.is_some() {
        let allowed = workspace.task_files(file, PlanKind::Any).ok()?.places;
        places.retain(|place| allowed.iter().any(|other| other.main == place.main));
    }
    let has_id = |cx: &Cx| select::matches(cx, id).is_some_and(|found| found.named_by >= NamedBy::Handle);
    let mut holding = workspace.map_readable(&places, |cx| Some(cx.place.clone()).filter(|_| has_id(cx)));
    holding.retain(Option::is_some);
    let [Some(place)] = &holding[..] else { return None };
    Some(Located { place: place.clone(), query: id.to_owned() })
}

fn search(workspace: &Workspace, around: &PlansAround, query: &str, fits: Fits) -> Result<Place> {
    let places = &[&around.places[..], &around.set_aside].concat();
    let found = workspace.map_readable(places, |cx| candidates_in(cx, query, fits));
    let mut candidates: Vec<Candidate> = found.into_iter().flatten().collect();
    let Some(best) = candidates.iter().map(|candidate| candidate.named_by).max() else {
        bail!(Refusal(no_match(workspace, places, query)));
    };
    candidates.retain(|candidate| candidate.named_by == best);
    prefer(&mut candidates, |candidate| sample::holding(&candidate.place.root, &around.searched).is_none());
    prefer(&mut candidates, |candidate| !candidate.place.is_plain_file);
    prefer(&mut candidates, |candidate| candidate.is_likely);
    let place = &candidates[0].place;
    if candidates.iter().any(|other| other.place.main != place.main) {
        bail!(Refusal(ambiguity(query, &candidates)));
    }
    Ok(place.clone())
}

fn no_match(workspace: &Workspace, places: &[Place], query: &str) -> String {
    let mut message = format!("no task matches {} in {}", quoted(query), counted(places.len(), "plan"));
    let suggestions = workspace.map_readable(places, |cx| {
        let miss = near_miss::find(cx, query)?;
        Some((miss.distance, label(cx, miss.task)))
    });
    if let Some((_, nearest)) = suggestions.into_iter().flatten().min_by_key(|(distance, _)| *distance) {
        message += &format!("; did you mean this one?\n  {nearest}");
    }
    message
}

fn candidates_in(cx: &Cx, query: &str, fits: Fits) -> Vec<Candidate> {
    let Some(matches) = select::matches(cx, query) else { return Vec::new() };
    let mut candidates = Vec::new();
    for task in matches.tasks {
        // Plans share their ids, so a repeated `done T003` must not go on to another plan's open T003.
        let is_likely = match matches.named_by {
            NamedBy::Line => false,
            NamedBy::Handle => select::is_held(cx, task),
            NamedBy::Id => cx.plan.is_open() || fits(cx, task),
            _ => fits(cx, task),
        };
        candidates.push(Candidate {
            place: cx.place.clone(),
            named_by: matches.named_by,
            is_likely,
            label: label(cx, task),
        });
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
        format!("{count} tasks match {}; name the one that you mean as PATH:LINE:", quoted(query));
    for candidate in candidates.iter().take(MOST_CANDIDATES) {
        message += &format!("\n  {}", candidate.label);
    }
    message
}
