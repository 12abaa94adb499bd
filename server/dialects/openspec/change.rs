//! A change's folder, and the files in it that hold tasks.
//!
//! Each such part is read and edited as a plan of its own. The parts share the change's folder as their root.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::{DIALECT, settings};
use crate::dialects::shared::locate::{entry_of, has_extension, is_named};
use crate::model::{Files, Place};

const TASKS: &str = "tasks.md";
/// How many folders down a part may lie. It also ends a loop of links.
const DEEPEST_PART: usize = 4;

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let root = folder_of(path, files)?;
    let parts = parts(&root, files);
    let is_part = parts.iter().any(|part| part == path);
    // A buffer that is not saved yet is in no folder's list.
    let is_new_part = is_named(path, TASKS) && settings::tracked(&root, files).is_none();
    let main = if is_part || is_new_part {
        path.to_owned()
    } else if is_named(path, "checklist.md") {
        return None;
    } else if let Some(first) = parts.into_iter().next() {
        first
    } else {
        root.join(first_file_name(&root, files))
    };
    Some(Place { dialect: &DIALECT, root, main })
}

fn folder_of(path: &Path, files: &dyn Files) -> Option<PathBuf> {
    let archived = entry_of(path, &["openspec", "changes", "archive"]);
    let entry = archived.or_else(|| entry_of(path, &["openspec", "changes"]))?;
    let is_loose_file = entry == path && !files.is_folder(path);
    if is_loose_file || is_named(&entry, "archive") {
        return None;
    }
    // Some projects sort whole changes into folders by area.
    let inner =
        path.ancestors().take_while(|folder| *folder != entry).find(|folder| is_change(folder, files));
    match inner {
        Some(inner) if !is_change(&entry, files) => Some(inner.to_owned()),
        _ => Some(entry),
    }
}

fn is_change(folder: &Path, files: &dyn Files) -> bool {
    files.find(folder, "proposal.md").is_some() || files.find(folder, settings::FILE).is_some()
}

/// Where the tasks of a change that has none yet will be.
fn first_file_name(change: &Path, files: &dyn Files) -> String {
    match settings::tracked(change, files) {
        Some(name) if !name.contains(['*', '?', '[', '{', '/', '\\']) && name.ends_with(".md") => name,
        _ => TASKS.into(),
    }
}

/// The files that the change's schema tracks, or else each `tasks.md` in it; the outermost first.
pub fn parts(change: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let mut found = markdown_files(change, files);
    let tracked = settings::tracked(change, files).filter(|tracked| tracked != TASKS);
    let glob = tracked.and_then(|tracked| GlobBuilder::new(&tracked).literal_separator(true).build().ok());
    match glob {
        Some(glob) => {
            let matcher = glob.compile_matcher();
            found.retain(|path| path.strip_prefix(change).is_ok_and(|inside| matcher.is_match(inside)));
        }
        None => found.retain(|path| is_named(path, TASKS)),
    }
    found
}

fn markdown_files(change: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let is_area = !is_change(change, files);
    let mut found = Vec::new();
    let mut folders = vec![change.to_owned()];
    for _ in 0..=DEEPEST_PART {
        let entries: Vec<PathBuf> = folders.drain(..).flat_map(|folder| files.list(&folder)).collect();
        for entry in entries {
            if has_extension(&entry, "md") {
                found.push(entry);
            } else if files.is_folder(&entry) && !(is_area && is_change(&entry, files)) {
                folders.push(entry);
            }
        }
    }
    found
}
