//! Which files under `.turbo/` are plans.

use std::path::Path;

use super::DIALECT;
use crate::dialects::shared::locate::{ends_in, has_extension};
use crate::dialects::{checklist, superpowers};
use crate::model::{Files, Place};
use crate::syntax::{Mark, yaml};

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    if !has_extension(path, "md") || !lies_with_plans(path, files) {
        return None;
    }
    // Other tools' plans end up in the folder too.
    if let Some(doc) = files.read(path)
        && yaml::front_matter(doc.as_str()).is_none()
    {
        if superpowers::has_written(&doc) {
            return Some(Place::file(&superpowers::DIALECT, path));
        }
        if doc.nodes().iter().any(|node| node.is_item() && matches!(node.mark, Mark::Box(_))) {
            return Some(Place::file(&checklist::DIALECT, path));
        }
    }
    Some(Place::file(&DIALECT, path))
}

fn lies_with_plans(path: &Path, files: &dyn Files) -> bool {
    let Some(folder) = path.parent() else { return false };
    if ends_in(folder, &[".turbo", "plans"]) || ends_in(folder, &[".turbo", "shells"]) {
        return true;
    }
    // Early versions kept one plan, which Turbo reads only while there is no folder of them.
    ends_in(path, &[".turbo", "plan.md"]) && files.find(folder, "plans").is_none()
}
