//! Which folders are watched, and why. A watch ends when nothing needs it any longer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rustc_hash::FxHashMap;

use super::dependencies::Dependencies;
use super::{IndexEvent, Job, OnEvent};
use crate::git::{repository_holding, watched_folders};
use crate::workspace::watch::{Strategy, Watcher, paths_below};

const LIMIT_REACHED: &str = "the system lets no more folders be watched, so what other programs write may show late. \
    Close other editor windows, or raise the limit (on Linux, fs.inotify.max_user_watches)";

pub struct Watches {
    watcher: Option<Watcher>,
    on_event: OnEvent,
    /// The folders of the workspace that a scan enters.
    scanned: BTreeMap<PathBuf, ()>,
    /// The other watched folders: those above a root, git's, and those that plans refer to.
    others: BTreeSet<PathBuf>,
    /// For each of git's own folders, the working trees that it speaks for.
    git_folders: FxHashMap<PathBuf, BTreeSet<PathBuf>>,
    has_lost_folders: bool,
}

impl Watches {
    pub fn new(jobs: mpsc::Sender<Job>, on_event: OnEvent) -> Self {
        let strategy = Strategy::of(std::env::consts::OS);
        let watcher = Watcher::new(strategy, move |event| drop(jobs.send(Job::Disk(event))));
        if let Err(error) = &watcher {
            let effect = "so what other programs write may show late. Restart the editor to try again";
            on_event(IndexEvent::Problem(format!("can't watch for changes on disk ({error}), {effect}")));
        }
        Self {
            watcher: watcher.ok(),
            on_event,
            scanned: BTreeMap::new(),
            others: BTreeSet::new(),
            git_folders: FxHashMap::default(),
            has_lost_folders: false,
        }
    }

    pub fn is_scanned(&self, folder: &Path) -> bool {
        self.scanned.contains_key(folder)
    }

    fn is_watched(&self, folder: &Path) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher.is_watched(folder))
    }

    /// `None` unless `folder` is one of git's own.
    pub fn working_trees(&self, folder: &Path) -> Option<&BTreeSet<PathBuf>> {
        self.git_folders.get(folder)
    }

    /// Returns whether the watch is new.
    pub fn watch(&mut self, folder: &Path) -> bool {
        let Some(watcher) = &mut self.watcher else { return false };
        let result = watcher.watch(folder);
        self.note_result(folder, result)
    }

    /// Also watches the folders above: they hold ignore files, and show the root's removal and return.
    pub fn watch_root(&mut self, root: &Path) {
        let repository = repository_holding(root);
        let above: Vec<&Path> = root.ancestors().skip(1).collect();
        for folder in above.into_iter().rev() {
            if self.is_cheap(folder) || repository.is_some_and(|repository| folder.starts_with(repository)) {
                self.watch(folder);
                self.watch_git(folder);
            }
        }
        if !root.is_dir() {
            self.watch_nearest(root);
        } else if let Some(watcher) = &mut self.watcher {
            let result = watcher.watch_root(root);
            self.note_result(root, result);
        }
    }

    /// Watches `folder`, or while it is missing the nearest one above it. Returns whether a watch is new.
    pub fn watch_nearest(&mut self, folder: &Path) -> bool {
        let mut is_new = false;
        // The next folder down may have been made just before the watch began.
        while let Some(nearest) = folder.ancestors().find(|above| self.is_watched(above) || above.is_dir())
            && self.watch(nearest)
        {
            is_new = true;
        }
        is_new
    }

    pub fn is_cheap(&self, folder: &Path) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher.is_cheap(folder))
    }

    /// Does nothing unless `tree` is the top of a working tree. Returns whether a watch is new.
    pub fn watch_git(&mut self, tree: &Path) -> bool {
        let mut is_new = false;
        for folder in watched_folders(tree) {
            is_new |= self.watch(&folder);
            self.git_folders.entry(folder).or_default().insert(tree.to_owned());
        }
        is_new
    }

    /// Replaces the scanned folders at and below `top`.
    pub fn set_scanned(&mut self, top: &Path, folders: Vec<PathBuf>) {
        for folder in paths_below(&self.scanned, top) {
            self.scanned.remove(&folder);
            self.others.insert(folder);
            self.has_lost_folders = true;
        }
        for folder in folders {
            self.others.remove(&folder);
            self.scanned.insert(folder, ());
        }
    }

    /// A folder that was deleted or renamed needs a new watch if it comes back.
    pub fn forget_below(&mut self, top: &Path) {
        if let Some(watcher) = &mut self.watcher {
            watcher.unwatch_below(top);
        }
    }

    pub fn forget_all(&mut self) {
        // Every path starts with the empty one.
        self.forget_below(Path::new(""));
    }

    pub fn release_unneeded(&mut self, roots: &[PathBuf], dependencies: &mut Dependencies) {
        let has_dropped_paths = dependencies.take_has_dropped_paths();
        if !has_dropped_paths && !self.has_lost_folders {
            return;
        }
        self.has_lost_folders = false;
        let holds_a_root = |folder: &Path| roots.iter().any(|root| root.starts_with(folder));
        for trees in self.git_folders.values_mut() {
            trees.retain(|tree| self.scanned.contains_key(tree) || holds_a_root(tree));
        }
        self.git_folders.retain(|_, trees| !trees.is_empty());
        for folder in std::mem::take(&mut self.others) {
            if holds_a_root(&folder)
                || self.git_folders.contains_key(&folder)
                || dependencies.has_any_below(&folder)
            {
                self.others.insert(folder);
            } else if let Some(watcher) = &mut self.watcher {
                watcher.unwatch(&folder);
            }
        }
    }

    /// Returns whether the watch is new.
    fn note_result(&mut self, folder: &Path, result: notify::Result<bool>) -> bool {
        let error = match result {
            Ok(is_new) => {
                if is_new && !self.is_scanned(folder) {
                    self.others.insert(folder.to_owned());
                }
                return is_new;
            }
            Err(error) => error,
        };
        match error.kind {
            notify::ErrorKind::PathNotFound => {
                tracing::debug!(folder = %folder.display(), "no folder to watch")
            }
            notify::ErrorKind::MaxFilesWatch => (self.on_event)(IndexEvent::Problem(LIMIT_REACHED.into())),
            _ => tracing::warn!(folder = %folder.display(), %error, "can't watch a folder"),
        }
        false
    }
}
