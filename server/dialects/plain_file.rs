//! Markdown that belongs to no plan system and holds boxes all the same.

use std::path::Path;

use super::shared::locate::{has_extension, is_named};
use super::{checklist, spec_kit, tracker};
use crate::model::{Files, Place, Verb};

/// The plain files that are found without being named. Most files called `x-plan.md` are old notes or prompts.
pub const NAMES: [&str; 3] = ["todo.md", "roadmap.md", "plan.md"];

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    if !NAMES.iter().any(|name| is_named(path, name)) || spec_kit::is_tooling(path) {
        return None;
    }
    // Architext, for one, writes a `plan.md` from each `plan.json`, so a tick there would be lost.
    if files.exists(&path.with_extension("json")) {
        return None;
    }
    place(path, files)
}

/// The plain file at `path`, whatever its name. It is a checklist, unless it is kept as a tracker is.
pub fn place(path: &Path, files: &dyn Files) -> Option<Place> {
    if !has_extension(path, "md") {
        return None;
    }
    let doc = files.read(path)?;
    let place = if tracker::is_kept_as_tracker(&doc) {
        tracker::place_of_any_file(path, files)
    } else if checklist::has_boxes(&doc) {
        Place::file(&checklist::DIALECT, path)
    } else {
        return None;
    };
    Some(Place { is_plain_file: true, ..place })
}

/// A checklist has no priorities, so a plain file that is given one is kept as a tracker from then on.
pub fn taking(verb: &Verb, place: Place, files: &dyn Files) -> Place {
    let ranks = matches!(
        verb,
        Verb::Priority(_) | Verb::Block { priority: Some(_), .. } | Verb::Block { waits_on: Some(_), .. }
    );
    if place.is_plain_file && ranks {
        Place { is_plain_file: true, ..tracker::place_of_any_file(&place.main, files) }
    } else {
        place
    }
}
