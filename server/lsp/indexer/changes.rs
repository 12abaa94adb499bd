//! What a change on disk means: files to check again, and folders to scan again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{IndexEvent, Indexer};
use crate::dialects::{self, could_be_plan_file};
use crate::git;
use crate::workspace::watch::is_scratch_name;
use crate::workspace::{CONFIG_FILE, discover};

/// To learn whether one new entry is ignored takes a pass over its folder. For more than this many,
/// one scan of the folder is quicker.
const MOST_SINGLE_ENTRIES: usize = 16;

/// The events of one batch. Gathering them first means that each folder and file is dealt with once.
#[derive(Default)]
pub struct Changes {
    pub to_scan: BTreeSet<PathBuf>,
    /// Paths whose content changed. A folder's content is its entries.
    written: FxHashSet<PathBuf>,
    /// Paths that were created, removed or renamed.
    replaced: BTreeSet<PathBuf>,
    /// By folder, the entries that may be new plans or hold some.
    candidates: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// Files whose analysis is out of date.
    stale: FxHashSet<PathBuf>,
    is_git_changed: bool,
}

impl Indexer {
    pub(super) fn note_change(&self, path: PathBuf, is_structural: bool, changes: &mut Changes) {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return };
        tracing::trace!(path = %path.display(), is_structural, "changed on disk");
        self.workspace.store.forget(&path);
        if self.is_git_folder(folder) {
            changes.is_git_changed |= path.extension().is_none_or(|extension| extension != "lock");
            if git::holds_excludes(&path) {
                for tree in self.watches.working_trees(folder).into_iter().flatten() {
                    self.rescan_under_rules_in(tree, changes);
                }
            }
        } else if decides_what_is_a_plan(&path) || (is_structural && marks_a_project(&path)) {
            self.rescan_under_rules_in(folder, changes);
        }
        if is_structural && !is_scratch_name(name) && !self.is_git_folder(folder) {
            changes.written.insert(folder.to_owned());
        }
        if self.watches.is_scanned(folder) && self.may_bring_plans(&path, is_structural) {
            changes.candidates.entry(folder.to_owned()).or_default().insert(path.clone());
        }
        if is_structural {
            changes.replaced.insert(path);
        } else {
            changes.written.insert(path);
        }
    }

    /// After lost events even a watch may be dead, since its folder may have been made anew.
    pub(super) fn distrust_everything(&mut self, changes: &mut Changes) {
        self.workspace.store.forget_all();
        self.watches.forget_all();
        changes.to_scan.extend(self.roots.iter().cloned());
        changes.stale.extend(self.open.iter().cloned());
        changes.is_git_changed = true;
    }

    pub(super) fn apply(&mut self, mut changes: Changes) {
        for path in &changes.written {
            changes.stale.extend(self.dependencies.dependents_of(path));
        }
        for path in outermost(&changes.replaced) {
            changes.stale.extend(self.dependencies.dependents_below(path));
            self.watches.forget_below(path);
            if self.watches.is_scanned(path) || self.roots.iter().any(|root| root.starts_with(path)) {
                changes.to_scan.insert(path.to_owned());
            }
        }
        self.tell_listener_if_stale(&changes.stale);
        for file in changes.stale {
            // The file may be a link to what changed, with the same time and size as before.
            self.workspace.store.forget(&file);
            let has_changed_itself = changes.written.contains(&file) || changes.replaced.contains(&file);
            if has_changed_itself || !self.waits_for_typing(&file) {
                self.recheck(file);
            }
        }
        for (folder, entries) in changes.candidates {
            self.admit(folder, entries, &mut changes.to_scan);
        }
        if changes.is_git_changed {
            self.workspace.store.git.invalidate();
            // A commit or another branch may make another plan the current one.
            self.tell_listener();
        }
        for folder in outermost(&changes.to_scan) {
            self.scan(folder);
        }
    }

    fn recheck(&mut self, file: PathBuf) {
        if self.open.contains(&file) {
            self.emit(IndexEvent::Stale(file.clone()));
        }
        if self.files.contains_key(&file) {
            self.due.insert(file);
        }
    }

    fn is_git_folder(&self, folder: &Path) -> bool {
        folder.ends_with(".git") || self.watches.working_trees(folder).is_some()
    }

    fn may_bring_plans(&self, path: &Path, is_structural: bool) -> bool {
        let is_unknown_file = could_be_plan_file(path) && !self.files.contains_key(path);
        is_unknown_file || (is_structural && path.is_dir())
    }

    /// Rules hold for all that is below their folder, which may itself lie above a root.
    fn rescan_under_rules_in(&self, folder: &Path, changes: &mut Changes) {
        changes.to_scan.extend(self.roots.iter().filter(|root| root.starts_with(folder)).cloned());
        if self.watches.is_scanned(folder) {
            changes.to_scan.insert(folder.to_owned());
        }
    }

    fn admit(&mut self, folder: PathBuf, mut entries: BTreeSet<PathBuf>, to_scan: &mut BTreeSet<PathBuf>) {
        entries.retain(|entry| entry.symlink_metadata().is_ok());
        if entries.len() > MOST_SINGLE_ENTRIES {
            to_scan.insert(folder);
            return;
        }
        for entry in entries {
            if entry.is_dir() {
                to_scan.insert(entry);
            } else if discover::is_walked(&entry) {
                self.add_member(entry.clone());
                self.due.insert(entry);
            }
        }
    }
}

fn decides_what_is_a_plan(path: &Path) -> bool {
    let of_dialects = dialects::all().iter().flat_map(|dialect| dialect.layout.settings_files);
    // The text of this file tells a worktree from a submodule, and is written after the file is made.
    let is_git_file = path.ends_with(".git") && path.is_file();
    is_git_file || of_dialects.chain(&[CONFIG_FILE, ".gitignore", ".ignore"]).any(|name| path.ends_with(name))
}

/// Whether such a folder exists can make a plan of a file beside it.
fn marks_a_project(path: &Path) -> bool {
    let of_dialects = dialects::all().iter().flat_map(|dialect| dialect.layout.hidden_folders);
    of_dialects.chain(&[".git"]).any(|name| path.ends_with(name))
}

/// The paths that lie in none of the others.
fn outermost(paths: &BTreeSet<PathBuf>) -> Vec<&Path> {
    let mut kept: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
    kept.dedup_by(|inner, outer| inner.starts_with(outer));
    kept
}
