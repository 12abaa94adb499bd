//! Checking the plans that are not open, and following what any analysis has looked at.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use tower_lsp::lsp_types as lsp;

use super::{IndexEvent, Indexer};
use crate::disk::absolute;
use crate::lsp::convert::{self, Convert};
use crate::lsp::panics;
use crate::lsp::progress::Count;
use crate::model::Severity;
use crate::rules::unreadable_file;
use crate::workspace::discover;
use crate::workspace::watch::Observation;

/// A progress bar is shown for this many files, or once checking has taken this long.
const MANY_FILES: usize = 100;
const QUIET_TIME: Duration = Duration::from_millis(100);
const PROGRESS_STEPS: usize = 20;
/// This limit ends a circle of links.
const MOST_LINKS: usize = 8;

#[derive(Default)]
pub struct IndexedFile {
    published: Vec<lsp::Diagnostic>,
    asked_git: bool,
    /// The file's path with all links followed.
    real_path: PathBuf,
}

#[derive(Default)]
struct Checked {
    diagnostics: Vec<lsp::Diagnostic>,
    observations: Vec<Observation>,
    asked_git: bool,
    changes_at: Option<Timestamp>,
}

impl Indexer {
    pub(super) fn watch_for_open_file(&mut self, file: PathBuf, observations: &[Observation]) {
        self.follow(&file, observations);
        // A change since the analysis may have been reported before anything depended on it.
        if !self.are_current(observations) {
            self.emit(IndexEvent::Stale(file.clone()));
        }
        self.expiries.remove(&file);
        self.open.insert(file);
    }

    /// The file is closed, and the client has no diagnostics for it.
    pub(super) fn take_back(&mut self, file: PathBuf) {
        self.open.remove(&file);
        self.dependencies.remove(&file);
        self.recheck_unopened_dependents(&file);
        if let Some(indexed) = self.files.get_mut(&file) {
            indexed.published.clear();
            self.due.insert(file);
        }
    }

    pub(super) fn recheck_unopened_dependents(&mut self, path: &Path) {
        for file in self.dependencies.dependents_of(path) {
            if !self.open.contains(&file) && !self.waits_for_typing(&file) {
                self.due.insert(file);
            }
        }
    }

    /// Whether `file` is an unopened one whose check would read half-typed text.
    pub(super) fn waits_for_typing(&self, file: &Path) -> bool {
        let is_unopened = self.files.contains_key(file) && !self.open.contains(file);
        is_unopened && self.typed_file.as_ref().is_some_and(|typed| self.dependencies.has(file, typed))
    }

    pub(super) fn recheck_those_that_asked_git(&mut self) {
        for (path, file) in &self.files {
            if file.asked_git {
                self.due.insert(path.clone());
            }
        }
    }

    pub(super) fn set_expiry(&mut self, file: &Path, changes_at: Option<Timestamp>) {
        match changes_at {
            Some(at) => self.expiries.insert(file.to_owned(), at),
            None => self.expiries.remove(file),
        };
    }

    pub(super) fn recheck_expired(&mut self) {
        let now = Timestamp::now();
        self.due.extend(self.expiries.extract_if(|_, at| *at <= now).map(|(path, _)| path));
    }

    pub(super) fn check_due(&mut self) {
        let due = std::mem::take(&mut self.due);
        let total = due.len();
        let started = Instant::now();
        let mut shows_progress = total >= MANY_FILES;
        for (done, path) in due.iter().enumerate() {
            shows_progress |= started.elapsed() > QUIET_TIME;
            if shows_progress && done % total.div_ceil(PROGRESS_STEPS) == 0 {
                self.emit(IndexEvent::Scanned(Count { done, total }));
            }
            self.check_file(path);
        }
        if shows_progress {
            self.emit(IndexEvent::Scanned(Count { done: total, total }));
        }
    }

    pub(super) fn drop_file(&mut self, path: &Path) {
        self.due.remove(path);
        let Some(file) = self.files.remove(path) else { return };
        self.expiries.remove(path);
        if !self.open.contains(path) {
            self.dependencies.remove(path);
        }
        self.remove_name(path, &file.real_path);
        if !file.published.is_empty() {
            self.emit(IndexEvent::Diagnostics(path.to_owned(), Vec::new()));
        }
    }

    fn check_file(&mut self, path: &Path) {
        let is_in_workspace = path.parent().is_some_and(|folder| self.watches.is_scanned(folder));
        if !is_in_workspace || !path.is_file() {
            self.drop_file(path);
            if is_in_workspace && path.is_symlink() && !self.open.contains(path) {
                self.await_target(path);
            }
            return;
        }
        if self.open.contains(path) || self.workspace.store.buffers.contains_key(path) {
            self.files.entry(path.to_owned()).or_default();
            return;
        }
        let _span = tracing::debug_span!("analysis", file = %path.display()).entered();
        match panics::catch(|| self.analyse(path)) {
            Ok(Some(checked)) => self.record(path, checked),
            Ok(None) => self.drop_file(path),
            Err(panic) => {
                self.record(path, Checked { diagnostics: vec![panic.diagnostic()], ..Checked::default() });
                self.emit(IndexEvent::Panicked(panic));
            }
        }
    }

    /// A link that leads nowhere is a plan again when its target appears.
    fn await_target(&mut self, link: &Path) {
        self.files.insert(link.to_owned(), IndexedFile::default());
        self.follow(link, &[]);
        if link.is_file() {
            self.due.insert(link.to_owned());
        }
    }

    /// `None` for a file that belongs to no plan.
    fn analyse(&self, path: &Path) -> Option<Checked> {
        let opened = match self.workspace.open_if_checked(path) {
            Ok(opened) => opened?,
            Err(error) => {
                return Some(Checked { diagnostics: vec![unreadable(&error)], ..Checked::default() });
            }
        };
        let cx = opened.cx();
        let convert = Convert { features: self.features, open: &FxHashMap::default() };
        Some(Checked {
            diagnostics: convert.diagnostics(&cx, (self.check)(&cx).iter().collect()),
            changes_at: cx.behaviour.changes_at(&cx),
            asked_git: opened.view.asked_git(),
            observations: opened.view.observations(),
        })
    }

    fn record(&mut self, path: &Path, mut checked: Checked) {
        let has_new_watches = self.follow(path, &checked.observations);
        if has_new_watches && !self.are_current(&checked.observations) {
            self.due.insert(path.to_owned());
        }
        self.set_expiry(path, checked.changes_at);
        let old = self.files.remove(path).unwrap_or_default();
        let real_path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if real_path != old.real_path {
            self.remove_name(path, &old.real_path);
            self.add_name(path, &real_path);
        }
        // A link and its target are one file, which is reported under the first of its names.
        if self.names[&real_path].first().is_some_and(|first| first != path) {
            checked.diagnostics.clear();
        }
        if checked.diagnostics != old.published {
            self.emit(IndexEvent::Diagnostics(path.to_owned(), checked.diagnostics.clone()));
        }
        let file = IndexedFile { published: checked.diagnostics, asked_git: checked.asked_git, real_path };
        self.files.insert(path.to_owned(), file);
    }

    fn add_name(&mut self, name: &Path, real_path: &Path) {
        let names = self.names.entry(real_path.to_owned()).or_default();
        if let Some(first) = names.first() {
            self.due.insert(first.clone());
        }
        names.insert(name.to_owned());
    }

    fn remove_name(&mut self, name: &Path, real_path: &Path) {
        let Some(names) = self.names.get_mut(real_path) else { return };
        names.remove(name);
        if let Some(first) = names.first() {
            self.due.insert(first.clone());
            return;
        }
        self.names.remove(real_path);
        // A scan leaves out the target of a link, which now stands for itself.
        if real_path != name && real_path.is_file() && discover::is_walked(real_path) {
            self.due.insert(real_path.to_owned());
        }
    }

    pub(super) fn are_current(&self, observations: &[Observation]) -> bool {
        observations.iter().all(|observation| observation.is_current(&self.workspace.store))
    }

    /// Makes `file` depend on itself, on what was looked at, and on where the links among them lead.
    /// Returns whether a watch is new.
    pub(super) fn follow(&mut self, file: &Path, observations: &[Observation]) -> bool {
        let mut paths = FxHashSet::default();
        let mut folders = FxHashSet::default();
        let mut files = vec![file.to_owned()];
        for observation in observations {
            let path = absolute(&observation.path);
            if observation.found_folder() {
                folders.insert(path.clone());
                paths.insert(path);
            } else if !observation.found_nothing() || self.watches.is_cheap(&path) {
                files.push(path);
            }
        }
        for path in files.into_iter().flat_map(with_link_targets) {
            folders.insert(path.parent().unwrap_or(&path).to_owned());
            paths.insert(path);
        }
        self.dependencies.set(file, paths);
        let mut has_new_watches = false;
        for folder in &folders {
            has_new_watches |= self.watches.watch_nearest(folder);
        }
        has_new_watches
    }
}

/// `path`, and each path on the way from it to a real file.
fn with_link_targets(path: PathBuf) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(path), |link| link_target(link)).take(1 + MOST_LINKS)
}

fn link_target(link: &Path) -> Option<PathBuf> {
    let target = fs::read_link(link).ok()?;
    let folder = dunce::canonicalize(link.parent()?).ok()?;
    Some(absolute(&folder.join(target)))
}

fn unreadable(error: &anyhow::Error) -> lsp::Diagnostic {
    let rule = unreadable_file::RULE.name;
    convert::diagnostic(lsp::Range::default(), Severity::Error, rule, format!("{error:#}"))
}
