//! The thread that scans and watches the workspace, checks unopened plans, and talks to git.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;
use tower_lsp::lsp_types as lsp;

use super::abilities::Abilities;
use super::convert::{self, Convert};
use crate::analysis::check;
use crate::dialects::could_be_plan_file;
use crate::model::Severity;
use crate::workspace::watch::{Event, Watcher};
use crate::workspace::{CONFIG_FILE, Workspace, discover};

/// A scan that ends sooner is not worth a progress bar.
const QUIET_SCAN: Duration = Duration::from_millis(100);
const MANY_FILES: usize = 100;

pub enum Job {
    Roots(Vec<PathBuf>, Abilities),
    Disk(Event),
    /// An open file needs this folder watched, though it may lie outside the workspace.
    Watch(PathBuf),
    Typed(PathBuf),
    Closed(PathBuf),
    AskGit,
    ListFiles(oneshot::Sender<Vec<PathBuf>>),
}

pub enum News {
    Diagnostics(PathBuf, Vec<lsp::Diagnostic>),
    Changed(Vec<PathBuf>),
    GitAnswered,
    Problem(String),
    Scanned(usize, usize),
}

#[derive(Default)]
struct Indexed {
    published: Vec<lsp::Diagnostic>,
    asked_git: bool,
    changes_at: Option<Timestamp>,
}

struct Indexer {
    workspace: Workspace,
    abilities: Abilities,
    news: UnboundedSender<News>,
    watcher: Option<Watcher>,
    roots: Vec<PathBuf>,
    /// The folders of the workspace, and those that open files asked for.
    walked: FxHashSet<PathBuf>,
    wanted: FxHashSet<PathBuf>,
    files: FxHashMap<PathBuf, Indexed>,
    /// For each path, the files whose findings depend on it.
    dependents: FxHashMap<PathBuf, FxHashSet<PathBuf>>,
    due: FxHashSet<PathBuf>,
}

pub fn spawn(workspace: Workspace, news: UnboundedSender<News>) -> mpsc::Sender<Job> {
    let (sender, jobs) = mpsc::channel();
    let events = sender.clone();
    std::thread::spawn(move || {
        let watcher = Watcher::new(move |event| _ = events.send(Job::Disk(event)));
        let watcher =
            watcher.map_err(|error| news.send(News::Problem(format!("can't watch files: {error}")))).ok();
        let (roots, walked, wanted, files, dependents, due) = Default::default();
        let mut indexer = Indexer {
            workspace,
            abilities: Abilities::default(),
            news,
            watcher,
            roots,
            walked,
            wanted,
            files,
            dependents,
            due,
        };
        loop {
            let next_change = indexer.files.values().filter_map(|file| file.changes_at).min();
            let first = match next_change
                .map(|at| Duration::try_from(Timestamp::now().duration_until(at)).unwrap_or_default())
            {
                Some(wait) => jobs.recv_timeout(wait).ok(),
                None => jobs.recv().ok(),
            };
            let batch: Vec<Job> = first.into_iter().chain(jobs.try_iter()).collect();
            _ = catch_unwind(AssertUnwindSafe(|| indexer.work(batch)));
        }
    });
    sender
}

impl Indexer {
    fn work(&mut self, batch: Vec<Job>) {
        let (mut changed, mut unwalked, mut askers) = (Vec::new(), Vec::new(), Vec::new());
        if batch.is_empty() {
            let has_lapsed = |file: &Indexed| file.changes_at.is_some_and(|at| at <= Timestamp::now());
            self.due.extend(
                self.files
                    .iter_mut()
                    .filter(|(_, file)| has_lapsed(file))
                    .map(|(path, file)| (file.changes_at.take(), path.clone()).1),
            );
        }
        for job in batch {
            match job {
                Job::Roots(roots, abilities) => {
                    unwalked.extend(roots.iter().chain(&self.roots).cloned());
                    (self.roots, self.abilities) = (roots, abilities);
                }
                Job::Disk(Event::Lost) => unwalked.extend(self.roots.iter().cloned()),
                Job::Disk(Event::Changed { path, is_structural }) => {
                    self.on_disk(&path, is_structural, &mut unwalked);
                    changed.push(path);
                }
                Job::Watch(folder) => {
                    self.watch(&folder);
                    self.wanted.insert(folder);
                    // The folder may have changed before its watch began.
                    _ = self.news.send(News::Changed(Vec::new()));
                }
                Job::Typed(path) => self.due.extend(
                    self.dependents.get(&path).into_iter().flatten().filter(|other| **other != path).cloned(),
                ),
                Job::Closed(path) => {
                    self.files.entry(path.clone()).and_modify(|file| file.published.clear());
                    self.touch(&path);
                }
                Job::AskGit => {}
                Job::ListFiles(reply) => askers.push(reply),
            }
        }
        if !changed.is_empty() {
            _ = self.news.send(News::Changed(changed));
        }
        unwalked.sort();
        unwalked.dedup_by(|inner, outer| inner.starts_with(outer));
        unwalked.iter().for_each(|folder| self.walk(folder));
        self.check_due();
        askers.into_iter().for_each(|reply| _ = reply.send(self.files.keys().cloned().collect()));
        if self.workspace.store.git.has_pending() {
            self.workspace.store.git.answer_pending();
            _ = self.news.send(News::GitAnswered);
            self.due
                .extend(self.files.iter().filter(|(_, file)| file.asked_git).map(|(path, _)| path.clone()));
            self.check_due();
        }
    }

    fn touch(&mut self, path: &Path) {
        self.due.extend(self.dependents.get(path).into_iter().flatten().cloned());
        self.due.extend(self.files.contains_key(path).then(|| path.to_owned()));
    }

    fn on_disk(&mut self, path: &Path, is_structural: bool, unwalked: &mut Vec<PathBuf>) {
        let Some(folder) = path.parent() else { return };
        self.workspace.store.forget(path);
        self.touch(path);
        if folder.ends_with(".git") {
            if path.extension().is_none_or(|end| end != "lock") {
                self.workspace.store.git.invalidate();
            }
            return;
        }
        let was_folder = self.watcher.as_ref().is_some_and(|watcher| watcher.is_watched(path));
        if is_structural && was_folder {
            self.watcher.iter_mut().for_each(|watcher| watcher.forget(path));
            let wanted: Vec<PathBuf> =
                self.wanted.iter().filter(|wanted| wanted.starts_with(path)).cloned().collect();
            wanted.iter().for_each(|folder| _ = self.watch(folder));
        }
        if is_structural && (was_folder || path.is_dir()) {
            let below = self.dependents.iter().filter(|(other, _)| other.starts_with(path));
            self.due.extend(below.flat_map(|(_, files)| files).cloned());
        }
        if is_structural {
            self.touch(folder);
        }
        let changes_rules = crate::dialects::all()
            .iter()
            .flat_map(|dialect| dialect.layout.settings_files)
            .chain(&[CONFIG_FILE, ".gitignore"])
            .any(|name| path.ends_with(name));
        let is_inside = self.walked.contains(folder) || self.roots.iter().any(|root| root == path);
        if changes_rules {
            unwalked.extend(
                self.roots
                    .iter()
                    .filter(|root| root.starts_with(folder))
                    .cloned()
                    .chain(self.walked.get(folder).cloned()),
            );
        } else if is_inside && is_structural && (was_folder || path.is_dir()) {
            unwalked.push(path.to_owned());
        } else if is_inside
            && could_be_plan_file(path)
            && !self.files.contains_key(path)
            && discover::is_walked(path)
        {
            self.due.insert(path.to_owned());
        }
    }

    /// Whether the watch is new.
    fn watch(&mut self, folder: &Path) -> bool {
        match self.watcher.as_mut().map(|watcher| watcher.watch(folder)) {
            Some(Err(notify::Error { kind: notify::ErrorKind::MaxFilesWatch, .. })) => {
                _ = self.news.send(News::Problem(
                    "the system's limit on watched folders is reached; some changes on disk will show late"
                        .into(),
                ));
                false
            }
            result => result.is_some_and(|is_new| is_new.unwrap_or(false)),
        }
    }

    /// Finds the plans below `top` anew, and forgets those that are gone.
    fn walk(&mut self, top: &Path) {
        let is_inside = |root: &&PathBuf| root.starts_with(top);
        let mut starts: Vec<PathBuf> = self.roots.iter().filter(is_inside).cloned().collect();
        let is_reached = top.parent().is_some_and(|folder| self.walked.contains(folder))
            && top.is_dir()
            && discover::is_walked(top);
        starts.extend(is_reached.then(|| top.to_owned()));
        starts.retain(|start| start.is_dir());
        let mut found = self.workspace.discover(&starts);
        // What was written between the walk and the watch raised no event, so look once more.
        while found.folders.iter().fold(false, |any, folder| self.watch(folder) | any) {
            found = self.workspace.discover(&starts);
        }
        for repository in starts
            .iter()
            .filter_map(|start| start.ancestors().map(|folder| folder.join(".git")).find(|git| git.is_dir()))
        {
            self.watch(&repository);
        }
        self.walked.retain(|folder| !folder.starts_with(top));
        self.walked.extend(found.folders.iter().cloned());
        let current: FxHashSet<PathBuf> = found.checked_files().into_iter().map(|(path, _)| path).collect();
        let gone: Vec<PathBuf> = self
            .files
            .keys()
            .filter(|path| path.starts_with(top) && !current.contains(*path))
            .cloned()
            .collect();
        gone.iter().for_each(|path| self.drop_file(path));
        self.due.extend(current);
        let invalid_configs =
            found.errors.iter().map(|error| format!("{error:#}")).filter(|error| error.contains(CONFIG_FILE));
        invalid_configs
            .for_each(|problem| _ = self.news.send(News::Problem(problem + "; planls uses its defaults")));
    }

    fn drop_file(&mut self, path: &Path) {
        self.due.remove(path);
        if self.files.remove(path).is_some_and(|file| !file.published.is_empty()) {
            _ = self.news.send(News::Diagnostics(path.to_owned(), Vec::new()));
        }
    }

    fn check_due(&mut self) {
        let due: Vec<PathBuf> = self.due.drain().collect();
        let (started, mut is_reporting) = (Instant::now(), false);
        for (done, path) in due.iter().enumerate() {
            is_reporting |= due.len() >= MANY_FILES || started.elapsed() > QUIET_SCAN;
            if is_reporting && done % due.len().div_ceil(20) == 0 {
                _ = self.news.send(News::Scanned(done, due.len()));
            }
            _ = catch_unwind(AssertUnwindSafe(|| self.check(path)));
        }
        if is_reporting {
            _ = self.news.send(News::Scanned(due.len(), due.len()));
        }
    }

    fn check(&mut self, path: &Path) {
        if !path.is_file() || !path.parent().is_some_and(|folder| self.walked.contains(folder)) {
            return self.drop_file(path);
        }
        if self.workspace.store.buffers.contains_key(path) {
            self.files.entry(path.to_owned()).or_default().changes_at = None;
            return;
        }
        let file =
            match self.workspace.open_if_checked(path) {
                Ok(Some(opened)) => {
                    let cx = opened.cx();
                    let published = Convert { abilities: self.abilities, open: &FxHashMap::default() }
                        .diagnostics(&cx, &check::findings(&cx));
                    opened.view.looked_at().into_iter().for_each(|other| {
                        _ = self.dependents.entry(other).or_default().insert(path.to_owned())
                    });
                    Indexed {
                        published,
                        asked_git: opened.view.asked_git(),
                        changes_at: cx.behaviour.changes_at(&cx),
                    }
                }
                Ok(None) => return self.drop_file(path),
                Err(error) => {
                    let unreadable = convert::diagnostic(
                        lsp::Range::default(),
                        Severity::Error,
                        crate::rules::unreadable_file::RULE.info.name,
                        format!("{error:#}"),
                    );
                    Indexed { published: vec![unreadable], ..Indexed::default() }
                }
            };
        if file.published != self.files.get(path).map_or(&[][..], |old| &old.published) {
            _ = self.news.send(News::Diagnostics(path.to_owned(), file.published.clone()));
        }
        self.files.insert(path.to_owned(), file);
    }
}
