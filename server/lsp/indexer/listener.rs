//! A client that has asked for all plans is told once when the answer may have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::{IndexEvent, Indexer};
use crate::workspace::watch::{Observation, paths_below};

/// This path stands for the answer among the files whose dependencies and expiry are followed.
const ANSWER: &str = "";

#[derive(Default)]
pub struct Listener {
    is_waiting: bool,
    /// The files and folders that may belong to a plan, so that an answer needs no walk.
    members: BTreeMap<PathBuf, ()>,
    watched: FxHashSet<PathBuf>,
}

/// What an answer depends on.
#[derive(Default)]
pub struct Sources {
    pub observations: Vec<Observation>,
    pub changes_at: Option<Timestamp>,
}

impl Indexer {
    pub(super) fn start_listening(&mut self) {
        self.listener.is_waiting = true;
    }

    pub(super) fn tell_listener(&mut self) {
        if self.listener.is_waiting {
            self.listener.is_waiting = false;
            self.emit(IndexEvent::PlansChanged);
        }
    }

    pub(super) fn members(&mut self) -> Vec<PathBuf> {
        self.listener.members.retain(|path, ()| path.exists());
        self.listener.members.keys().cloned().collect()
    }

    pub(super) fn add_member(&mut self, path: PathBuf) {
        self.listener.members.insert(path, ());
    }

    /// Replaces the members at and below `top`. `found` is sorted.
    pub(super) fn set_members(&mut self, top: &Path, found: Vec<PathBuf>) {
        let old = paths_below(&self.listener.members, top);
        if old == found {
            return;
        }
        for path in old {
            self.listener.members.remove(&path);
        }
        for path in found {
            self.add_member(path);
        }
        self.tell_listener();
    }

    /// An open file outside the workspace may be a plan that no answer has looked at yet.
    pub(super) fn tell_listener_of_edit(&mut self, path: &Path) {
        if self.listener.members.contains_key(path) || !self.roots.iter().any(|root| path.starts_with(root)) {
            self.tell_listener();
        }
    }

    pub(super) fn tell_listener_if_stale(&mut self, stale: &FxHashSet<PathBuf>) {
        if stale.contains(Path::new(ANSWER)) {
            // The same paths may lead to other folders now.
            self.listener.watched.clear();
        }
        if !stale.is_empty() {
            self.tell_listener();
        }
    }

    pub(super) fn watch_for_listener(&mut self, sources: Sources) {
        let Sources { mut observations, changes_at } = sources;
        self.set_expiry(Path::new(ANSWER), changes_at);
        let mut paths = FxHashSet::default();
        observations.retain(|observation| paths.insert(observation.path.clone()));
        if paths == self.listener.watched {
            return;
        }
        self.listener.watched = paths;
        self.follow(Path::new(ANSWER), &observations);
        // A change since the answer may have been reported before anything depended on it.
        if !self.are_current(&observations) {
            self.tell_listener();
        }
    }
}
