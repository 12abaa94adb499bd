//! The thread that scans and watches the workspace, and checks the plans that are not open.

mod changes;
mod checking;
mod dependencies;
mod listener;
mod scanning;
mod watches;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use changes::Changes;
use checking::IndexedFile;
use dependencies::Dependencies;
use jiff::Timestamp;
use listener::Listener;
pub use listener::Sources;
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::oneshot;
use tower_lsp::lsp_types as lsp;
use watches::Watches;

use super::analysed::Check;
use super::capabilities::ClientFeatures;
use super::git_thread::GitThread;
use super::panics::{self, Panic};
use super::progress::Count;
use super::worker::sleep_until;
use crate::workspace::Workspace;
use crate::workspace::watch::{DiskEvent, Observation};

pub enum Job {
    SetRoots(Vec<PathBuf>, ClientFeatures),
    Disk(DiskEvent),
    /// What the analysis of an open file has looked at, in the workspace or outside it.
    WatchFor(PathBuf, Vec<Observation>),
    Edited(PathBuf),
    /// The file in which the user types from now on. What was typed so far counts as finished.
    TypingIn(Option<PathBuf>),
    Closed(PathBuf),
    GitAnswered,
    ListFiles(oneshot::Sender<Vec<PathBuf>>),
    /// The files and folders that may belong to a plan.
    ListMembers(oneshot::Sender<Vec<PathBuf>>),
    /// The client wants to be told of the next change to any plan.
    Listen,
    WatchForListener(Sources),
}

pub enum IndexEvent {
    Diagnostics(PathBuf, Vec<lsp::Diagnostic>),
    /// Something on which this open file depends has changed.
    Stale(PathBuf),
    Problem(String),
    /// What is wrong with a `planls.toml`.
    BadConfig(String),
    Panicked(Panic),
    Scanned(Count),
    PlansChanged,
}

/// An editor opens its files right after the start, and those need not be read from the disk as well.
const HEAD_START: Duration = Duration::from_millis(100);

pub type OnEvent = Arc<dyn Fn(IndexEvent) + Send + Sync>;

struct Indexer {
    workspace: Workspace,
    features: ClientFeatures,
    check: Check,
    git: GitThread,
    on_event: OnEvent,
    roots: Vec<PathBuf>,
    watches: Watches,
    dependencies: Dependencies,
    /// The plan files of the workspace.
    files: BTreeMap<PathBuf, IndexedFile>,
    /// For each real file, the plan files that are it or link to it.
    names: FxHashMap<PathBuf, BTreeSet<PathBuf>>,
    /// When the passing of time changes a file's findings.
    expiries: FxHashMap<PathBuf, Timestamp>,
    /// The files that the session analyses.
    open: FxHashSet<PathBuf>,
    /// Its text is half typed, so the unopened files that depend on it are checked again only afterwards.
    typed_file: Option<PathBuf>,
    /// The files to check again.
    due: BTreeSet<PathBuf>,
    listener: Listener,
}

pub fn spawn(workspace: Workspace, check: Check, git: GitThread, on_event: OnEvent) -> mpsc::Sender<Job> {
    let (sender, jobs) = mpsc::channel();
    let from_watcher = sender.clone();
    std::thread::spawn(move || {
        let indexer = Indexer {
            workspace,
            features: ClientFeatures::default(),
            check,
            git,
            roots: Vec::new(),
            watches: Watches::new(from_watcher, on_event.clone()),
            on_event,
            dependencies: Dependencies::default(),
            files: BTreeMap::new(),
            names: FxHashMap::default(),
            expiries: FxHashMap::default(),
            open: FxHashSet::default(),
            typed_file: None,
            due: BTreeSet::new(),
            listener: Listener::default(),
        };
        indexer.run(&jobs);
    });
    sender
}

impl Indexer {
    fn run(mut self, jobs: &mpsc::Receiver<Job>) {
        std::thread::sleep(HEAD_START);
        loop {
            let patience = if self.due.is_empty() {
                sleep_until(self.expiries.values().min().copied())
            } else {
                Duration::ZERO
            };
            let batch: Vec<Job> = match jobs.recv_timeout(patience) {
                Ok(first) => std::iter::once(first).chain(jobs.try_iter()).collect(),
                Err(mpsc::RecvTimeoutError::Timeout) => Vec::new(),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            };
            if let Err(panic) = panics::catch(|| self.work(batch)) {
                self.emit(IndexEvent::Panicked(panic));
            }
        }
    }

    fn emit(&self, event: IndexEvent) {
        (self.on_event)(event);
    }

    fn work(&mut self, batch: Vec<Job>) {
        let mut changes = Changes::default();
        let mut list_requests = Vec::new();
        let mut member_requests = Vec::new();
        for job in batch {
            match job {
                Job::SetRoots(roots, features) => {
                    let old_roots = std::mem::replace(&mut self.roots, roots);
                    changes.to_scan.extend(old_roots.into_iter().chain(self.roots.iter().cloned()));
                    self.features = features;
                }
                Job::Disk(DiskEvent::Lost) => self.distrust_everything(&mut changes),
                Job::Disk(DiskEvent::Changed { path, is_structural }) => {
                    self.note_change(path, is_structural, &mut changes);
                }
                Job::WatchFor(file, observations) => self.watch_for_open_file(file, &observations),
                Job::Edited(path) => {
                    self.recheck_unopened_dependents(&path);
                    self.tell_listener_of_edit(&path);
                }
                Job::TypingIn(file) => {
                    if let Some(finished) = self.typed_file.take() {
                        self.recheck_unopened_dependents(&finished);
                    }
                    self.typed_file = file;
                }
                Job::Closed(path) => self.take_back(path),
                Job::GitAnswered => self.recheck_those_that_asked_git(),
                Job::ListFiles(reply) => list_requests.push(reply),
                Job::ListMembers(reply) => member_requests.push(reply),
                Job::Listen => self.start_listening(),
                Job::WatchForListener(sources) => self.watch_for_listener(sources),
            }
        }
        self.apply(changes);
        self.recheck_expired();
        if !self.due.is_empty() {
            self.tell_listener();
        }
        self.check_due();
        self.watches.release_unneeded(&self.roots, &mut self.dependencies);
        self.git.wake_if_asked();
        for reply in list_requests {
            _ = reply.send(self.files.keys().cloned().collect());
        }
        for reply in member_requests {
            _ = reply.send(self.members());
        }
    }
}
