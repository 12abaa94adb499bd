//! Finding the plans below a folder, with the walk that `planls check` takes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{IndexEvent, Indexer};
use crate::dialects;
use crate::workspace::CONFIG_FILE;
use crate::workspace::discover::{self, Discovery};
use crate::workspace::watch::paths_below;

impl Indexer {
    /// Finds the plans below `top` anew, and forgets those that are gone.
    pub(super) fn scan(&mut self, top: &Path) {
        let _span = tracing::debug_span!("scan", folder = %top.display()).entered();
        let mut starts: Vec<PathBuf> =
            self.roots.iter().filter(|root| root.starts_with(top)).cloned().collect();
        for root in &starts {
            self.watches.watch_root(root);
        }
        starts.retain(|root| root.is_dir());
        let is_reached = self.is_reached_from_above(top);
        if is_reached {
            starts.push(top.to_owned());
        }
        let found = if starts.is_empty() { Discovery::default() } else { self.discover_and_watch(&starts) };
        // Git may have made a worktree of a new folder just before its watch began.
        if is_reached && !self.is_reached_from_above(top) {
            return self.scan(top);
        }

        self.set_members(top, found.members.iter().map(|(path, _)| path.clone()).collect());
        let current: BTreeSet<PathBuf> = found.checked_files().into_iter().map(|(path, _)| path).collect();
        let known = paths_below(&self.files, top);
        for folder in &found.folders {
            self.due.extend(dangling_links(folder));
        }
        self.watches.set_scanned(top, found.folders);
        for path in known {
            if is_dangling_link(&path) {
                self.due.insert(path);
            } else if !current.contains(&path) {
                self.drop_file(&path);
            }
        }
        self.due.extend(current);
        for error in &found.errors {
            self.report_scan_error(format!("{error:#}"));
        }
    }

    fn is_reached_from_above(&self, folder: &Path) -> bool {
        folder.parent().is_some_and(|parent| self.watches.is_scanned(parent))
            && folder.is_dir()
            && discover::is_walked(folder)
    }

    fn discover_and_watch(&mut self, starts: &[PathBuf]) -> Discovery {
        loop {
            let found = self.workspace.discover(starts);
            let mut has_new_watches = false;
            for folder in &found.folders {
                has_new_watches |= self.watches.watch(folder);
                has_new_watches |= self.watches.watch_git(folder);
            }
            // What was written between the walk and the watch raised no event, so look once more.
            if !has_new_watches {
                return found;
            }
        }
    }

    fn report_scan_error(&self, error: String) {
        if error.contains(CONFIG_FILE) {
            self.emit(IndexEvent::BadConfig(error));
        } else {
            tracing::warn!("{error}");
        }
    }
}

/// A walk passes over a link whose target is yet to be written.
fn dangling_links(folder: &Path) -> Vec<PathBuf> {
    let names = dialects::all().iter().flat_map(|dialect| dialect.layout.hidden_files);
    names.map(|name| folder.join(name)).filter(|path| is_dangling_link(path)).collect()
}

fn is_dangling_link(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}
