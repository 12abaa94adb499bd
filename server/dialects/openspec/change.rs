//! A change's folder, and the files in it that hold tasks.
//!
//! Each such part is read and edited as a plan of its own. The parts share the change's folder as their root.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use super::{DIALECT, settings};
use crate::dialects::shared::locate::{entry_of, has_extension, is_named};
use crate::model::{Files, Place, Source};

const TASKS: &str = "tasks.md";
/// How many folders down a part may lie. It also ends a loop of links.
const DEEPEST_PART: usize = 4;

/// A change is searched only for a path that has no part at hand, since every file in it is located.
pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let root = folder_of(path, files)?;
    let tracking = Tracking::of(&root, files);
    let main = if tracking.is_part(path) {
        path.to_owned()
    } else if is_named(path, "checklist.md") {
        return None;
    } else if let Some(nearest) = tracking.nearest_part(path, files) {
        nearest
    } else if let Some(first) = parts(&root, files).into_iter().next() {
        first
    } else {
        root.join(first_file_name(&root, files))
    };
    Some(Place::new(&DIALECT, root, main))
}

/// Which files of a change hold tasks: those that its schema tracks, or else each `tasks.md`.
struct Tracking<'a> {
    change: &'a Path,
    glob: Option<GlobMatcher>,
}

impl<'a> Tracking<'a> {
    fn of(change: &'a Path, files: &dyn Files) -> Self {
        if let Some(tracked) = settings::tracked(change, files)
            && tracked != TASKS
            && let Ok(glob) = GlobBuilder::new(&tracked).literal_separator(true).build()
        {
            return Self { change, glob: Some(glob.compile_matcher()) };
        }
        Self { change, glob: None }
    }

    fn is_part(&self, path: &Path) -> bool {
        let Some(glob) = &self.glob else { return is_named(path, TASKS) };
        has_extension(path, "md") && path.strip_prefix(self.change).is_ok_and(|inside| glob.is_match(inside))
    }

    /// The `tasks.md` in the folder of `path` or one above it.
    fn nearest_part(&self, path: &Path, files: &dyn Files) -> Option<PathBuf> {
        for folder in path.ancestors().take_while(|folder| folder.starts_with(self.change)) {
            if files.is_folder(folder)
                && let Some(found) = files.find(folder, TASKS)
                && self.is_part(&found)
            {
                return Some(found);
            }
        }
        None
    }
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

/// The files that hold a change's tasks, the outermost first.
pub fn parts(change: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let tracking = Tracking::of(change, files);
    let mut found = markdown_files(change, files);
    found.retain(|path| tracking.is_part(path));
    found
}

/// The change's spec deltas.
pub fn specs(change: &Path, files: &dyn Files) -> Vec<Source> {
    let Some(folder) = files.find(change, "specs") else { return Vec::new() };
    let read = |path: PathBuf| Some(Source { doc: files.read(&path)?, path });
    markdown_files(&folder, files).into_iter().filter_map(read).collect()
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
