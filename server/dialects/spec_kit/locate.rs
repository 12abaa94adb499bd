//! Telling a feature's folder from any other under `specs/`.

use std::path::Path;

use super::{DIALECT, id};
use crate::dialects::shared::locate::{entry_of, is_named, lower_name};
use crate::dialects::shared::spec_driven;
use crate::model::{Files, Place};
use crate::text::words::split_digits;

/// A feature's number has at least this many digits, as in `001-search`.
const FEWEST_DIGITS: usize = 3;

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let feature = entry_of(path, &["specs"])?;
    if is_tooling(path) || !is_feature(&feature, files) {
        return None;
    }
    spec_driven::place(&DIALECT, feature, path, files)
}

/// Whether `path` is one of Spec Kit's own prompts or samples, which may be called `tasks.md` too.
pub fn is_tooling(path: &Path) -> bool {
    const FOLDERS: [&str; 7] =
        ["templates", "commands", "scripts", "extensions", "presets", "workflows", "integrations"];
    entry_of(path, &[".specify"]).is_some_and(|entry| FOLDERS.iter().any(|name| is_named(&entry, name)))
}

fn is_feature(folder: &Path, files: &dyn Files) -> bool {
    let has = |name| files.find(folder, name).is_some();
    // A folder with a PRD belongs to the lifecycle, wherever it lies.
    if has("prd.md") {
        return false;
    }
    let name = lower_name(folder);
    let (number, _) = split_digits(&name);
    let is_numbered = number.len() >= FEWEST_DIGITS;
    if is_numbered && has("spec.md") {
        return true;
    }
    if files.source(folder, "tasks.md").is_some_and(|tasks| id::is_used_in(&tasks.doc)) {
        return true;
    }
    let is_in_project = files.resolve(folder, ".specify").is_some();
    is_in_project && (is_numbered || has("spec.md") || has("tasks.md"))
}
