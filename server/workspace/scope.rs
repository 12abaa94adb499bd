//! Which plans a command is about: those that it names by path or slug, or else those around the current folder.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail};
use rustc_hash::FxHashSet;

use super::Workspace;
use super::discover::Discovery;
use crate::analysis::select::MOST_CANDIDATES;
use crate::dialects::tracker;
use crate::disk::{absolute, current_folder, relative, shown, shown_in_sentence};
use crate::git::repository_holding;
use crate::model::Place;
use crate::text::words::nearest;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlanKind {
    Any,
    Tracker,
}

impl PlanKind {
    fn noun(self) -> &'static str {
        match self {
            PlanKind::Any => "plan",
            PlanKind::Tracker => "tracker",
        }
    }

    fn has_tasks_in(self, place: &Place) -> bool {
        place.main.is_file() && (self == PlanKind::Any || tracker::is_tracker(place))
    }
}

/// A command needs one plan, and several fit. Each front end has its own way to choose one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SeveralPlans(String);

/// The plans that have a file of tasks, each once and with its pointers followed. There is at least one.
pub struct PlansAround {
    pub places: Vec<Place>,
    /// The plain files beside them. A command acts on one only for an item that it names.
    pub set_aside: Vec<Place>,
    /// Where the search began.
    pub searched: Vec<PathBuf>,
}

impl Workspace {
    /// `given` are files, folders or slugs, as they were typed.
    pub fn plans_in(&self, given: &[PathBuf]) -> Discovery {
        if given.is_empty() {
            return self.look_upward(|_| true);
        }
        let mut paths = Vec::new();
        let mut errors = Vec::new();
        for name in given {
            match self.paths_named(name) {
                Ok(named) => paths.extend(named),
                Err(error) => errors.push(error),
            }
        }
        let mut found = self.discover_named(&paths);
        found.errors.extend(errors);
        found
    }

    /// The plan that a command acts on: the one that `file` names, or the only one around.
    pub fn one_plan(&self, file: Option<&Path>, kind: PlanKind) -> Result<Place> {
        let mut places = self.task_files(file, kind)?.places;
        if places.len() == 1 {
            return Ok(places.remove(0));
        }
        let mut message = format!("there are several {}s here, so say which file you mean:", kind.noun());
        for place in places.iter().take(MOST_CANDIDATES) {
            message += &format!("\n  {}", shown(&place.main));
        }
        bail!(SeveralPlans(message))
    }

    pub fn task_files(&self, file: Option<&Path>, kind: PlanKind) -> Result<PlansAround> {
        let found = match file {
            Some(file) => self.plans_in(&[file.to_owned()]),
            None => self.look_upward(|place| kind.has_tasks_in(place)),
        };
        let path = absolute(file.unwrap_or(Path::new(".")));
        let aside = found.set_aside();
        let (mut set_aside, mut places): (Vec<_>, Vec<_>) =
            found.plans().into_iter().partition(|place| aside.contains(place.main.as_path()));
        // A file that is named outright is meant, whatever it is called and whatever it holds.
        let lacks_plan = places.iter().all(|place| place.is_plain_file && !kind.has_tasks_in(place));
        if lacks_plan && path.is_file() && found.errors.is_empty() {
            places = vec![tracker::place_of_any_file(&path, &self.view())];
        }
        places.retain(|place| kind.has_tasks_in(place));
        // A plan that has no tasks yet must not keep a command from the only list that there is.
        if places.is_empty() && kind == PlanKind::Any {
            places.append(&mut set_aside);
        }
        let places = match &places[..] {
            [] => {
                let absent = || {
                    anyhow!(
                        "there is no {} in {}; `planls new` creates one",
                        kind.noun(),
                        shown_in_sentence(&path)
                    )
                };
                return Err(found.errors.into_iter().next().unwrap_or_else(absent));
            }
            [only] => vec![self.open_behind_pointers(only)?.subject.place],
            _ => self.each_behind_pointers(places),
        };
        Ok(PlansAround { places, set_aside, searched: found.searched })
    }

    /// A plan that can't be read stays, so that it is reported if it is needed.
    fn each_behind_pointers(&self, places: Vec<Place>) -> Vec<Place> {
        let mut seen = FxHashSet::default();
        let mut targets = Vec::new();
        for mut place in places {
            if tracker::is_tracker(&place)
                && let Ok(target) = self.open_behind_pointers(&place)
            {
                place = target.subject.place;
            }
            if seen.insert(place.main.clone()) {
                targets.push(place);
            }
        }
        targets
    }

    /// What lies below the current folder, or else below the nearest above it that holds a wanted plan.
    /// A plain file ends the search only where no folder holds another plan.
    fn look_upward(&self, is_wanted: impl Fn(&Place) -> bool) -> Discovery {
        let mut fallback = Discovery::default();
        for folder in folders_up_to_root() {
            let found = self.discover_named(&[folder]);
            if found.members.iter().any(|(_, place)| is_wanted(place) && !place.is_plain_file) {
                return found;
            }
            if !fallback.members.iter().any(|(_, place)| is_wanted(place)) {
                fallback = found;
            }
        }
        fallback
    }

    /// A path that exists is no slug.
    pub fn paths_named(&self, name: &Path) -> Result<Vec<PathBuf>> {
        let path = absolute(name);
        self.boundary.admit(&path)?;
        let Err(cause) = path.metadata() else { return Ok(vec![path]) };
        let slug = relative(&path);
        let has_slug = |place: &Place| place.slug().eq_ignore_ascii_case(&slug);
        let plans = self.look_upward(has_slug).plans();
        let mut roots = Vec::new();
        for place in &plans {
            // Plain files come last, so `roadmap` means a plan of that name before it means `ROADMAP.md`.
            if has_slug(place) && (roots.is_empty() || !place.is_plain_file) {
                roots.push(place.root.clone());
            }
        }
        if roots.is_empty() {
            return Err(unknown_name(&path, &cause, &plans));
        }
        Ok(roots)
    }
}

fn unknown_name(path: &Path, cause: &std::io::Error, plans: &[Place]) -> Error {
    let name = shown(path);
    match nearest(&name, plans.iter().map(Place::slug)) {
        Some(slug) => anyhow!("can't read {name}: {cause}; did you mean the plan {slug}?"),
        None => anyhow!("can't read {name}: {cause}"),
    }
}

/// The root of the repository that the current folder lies in.
pub fn repository_root() -> Option<PathBuf> {
    let current = current_folder();
    repository_holding(&current).map(Path::to_owned)
}

/// The current folder first. Outside a repository nothing says where the project ends, so it is the only one.
fn folders_up_to_root() -> Vec<PathBuf> {
    let current = current_folder();
    let Some(root) = repository_root() else { return vec![current] };
    current.ancestors().take_while(|folder| folder.starts_with(&root)).map(Path::to_owned).collect()
}
