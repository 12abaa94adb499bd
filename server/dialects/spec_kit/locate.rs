//! Telling a feature's folder from any other under `specs/`.

use std::path::Path;

use super::{DIALECT, id};
use crate::dialects::lifecycle;
use crate::dialects::shared::locate::{entry_of, is_named, lower_name};
use crate::dialects::shared::spec_driven;
use crate::model::{Files, Place};
use crate::text::words::split_digits;

/// A feature's number has at least this many digits, as in `001-search`.
const FEWEST_DIGITS: usize = 3;

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let entry = entry_of(path, &["specs"])?;
    if is_tooling(path) {
        return None;
    }
    spec_driven::place(&DIALECT, feature_holding(path, &entry, files)?.to_owned(), path, files)
}

/// `entry` lies right in `specs/`. It is a feature, or groups some, as in `specs/features/007-search`.
fn feature_holding<'a>(path: &'a Path, entry: &'a Path, files: &dyn Files) -> Option<&'a Path> {
    let inner = path.ancestors().take_while(|folder| *folder != entry);
    let numbered = inner.filter(|folder| is_numbered(folder) && files.is_folder(folder)).last();
    let is_group = !is_numbered(entry) && !is_named(entry, "archive");
    match numbered {
        Some(folder) if is_group && is_feature(folder, files) => Some(folder),
        _ if is_feature(entry, files) => Some(entry),
        _ => None,
    }
}

fn is_numbered(folder: &Path) -> bool {
    split_digits(&lower_name(folder)).0.len() >= FEWEST_DIGITS
}

/// Whether `path` is one of Spec Kit's own prompts or samples, which may be called `tasks.md` too.
pub fn is_tooling(path: &Path) -> bool {
    const FOLDERS: [&str; 7] =
        ["templates", "commands", "scripts", "extensions", "presets", "workflows", "integrations"];
    entry_of(path, &[".specify"]).is_some_and(|entry| FOLDERS.iter().any(|name| is_named(&entry, name)))
}

fn is_feature(folder: &Path, files: &dyn Files) -> bool {
    let has = |name| files.find(folder, name).is_some();
    // The lifecycle's plans may lie anywhere.
    if has("prd.md") && lifecycle::plan_in(folder, files).is_some() {
        return false;
    }
    let is_numbered = is_numbered(folder);
    if is_numbered && has("spec.md") {
        return true;
    }
    if files.source(folder, "tasks.md").is_some_and(|tasks| id::is_used_in(&tasks.doc)) {
        return true;
    }
    // Other tools keep their specs in `.claude/specs`, whether or not the project uses Spec Kit too.
    let is_in_project =
        files.resolve(folder, ".specify").is_some() && entry_of(folder, &[".claude", "specs"]).is_none();
    is_in_project && (is_numbered || has("spec.md") || has("tasks.md"))
}
