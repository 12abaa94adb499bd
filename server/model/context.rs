//! Everything from outside the text is handed in, so the layers up to analysis stay pure.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use rustc_hash::FxHashMap;

use super::{Dialect, Plan, Severity, Task};
use crate::syntax::{Document, Node};
use crate::text::words::{excerpt, one_line, quoted};

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub doc: Arc<Document>,
}

impl Source {
    pub fn is_markdown(&self) -> bool {
        !self
            .path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("json") || end.eq_ignore_ascii_case("yaml"))
    }

    /// The limit that this file is past, and where.
    pub fn excess(&self) -> Option<(crate::text::Span, String)> {
        (self.is_markdown() || self.doc.as_str().len() > crate::syntax::MAX_BYTES)
            .then(|| self.doc.excess())?
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum GitQuestion {
    /// Answered with the text where no commit has this hash.
    LacksCommit(String),
    /// Answered where no tracked path ends like this one.
    LacksPath(String),
    /// Answered with the time of the path's last commit, where later commits touched other files.
    IdleSince(PathBuf),
    /// Answered with the web address of the repository.
    WebAddress,
}

/// The files around a plan. Unsaved buffers stand in for the disk.
pub trait Files {
    fn read(&self, path: &Path) -> Option<Arc<Document>>;
    /// The file on disk, where a buffer may differ from it.
    fn saved(&self, path: &Path) -> Option<Arc<Document>>;
    /// The entry of `folder` with this name in any letter case.
    fn find(&self, folder: &Path, name: &str) -> Option<PathBuf>;
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    fn exists(&self, path: &Path) -> bool;
    fn is_folder(&self, path: &Path) -> bool;
    fn modified(&self, path: &Path) -> Option<Timestamp>;
    /// `None` for no, for a path outside a repository, and until git has answered.
    fn ask_git(&self, from: &Path, question: GitQuestion) -> Option<String>;

    /// An environment variable that a plan system reads.
    fn variable(&self, _name: &str) -> Option<String> {
        None
    }

    fn source(&self, folder: &Path, name: &str) -> Option<Source> {
        let path = self.find(folder, name)?;
        Some(Source { doc: self.read(&path)?, path })
    }

    fn repository(&self, path: &Path) -> Option<PathBuf> {
        path.ancestors().skip(1).find(|folder| self.exists(&folder.join(".git"))).map(Path::to_owned)
    }

    /// What `cited` names, seen from the folder of `from` or any folder above it.
    fn resolve(&self, from: &Path, cited: &str) -> Option<PathBuf> {
        from.ancestors().skip(1).map(|folder| folder.join(cited)).find(|path| self.exists(path))
    }

    /// Whether nothing answers to `cited`, even as the end of a longer path or in another checkout.
    fn lacks(&self, from: &Path, cited: &str) -> bool {
        let tails = cited
            .match_indices('/')
            .map(|(at, _)| &cited[at + 1..])
            .filter(|tail| cited.starts_with('/') && tail.contains('/'));
        [cited].into_iter().chain(tails).all(|path| self.resolve(from, path).is_none())
            && (self.repository(from).is_none()
                || self.ask_git(from, GitQuestion::LacksPath(cited.to_owned())).is_some())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ArchivePeriod {
    #[default]
    Monthly,
    Weekly,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub claim_ttl: SignedDuration,
    pub archive_period: ArchivePeriod,
    /// `None` turns a rule off.
    pub severities: FxHashMap<String, Option<Severity>>,
}

impl Default for Settings {
    fn default() -> Self {
        let claim_ttl = SignedDuration::from_hours(4);
        Self { claim_ttl, archive_period: ArchivePeriod::default(), severities: FxHashMap::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub now: &'a ZonedDateTime,
    pub owner: &'a str,
    pub settings: &'a Settings,
    pub files: &'a dyn Files,
    /// The user vouches for a review that left no file.
    pub reviewed: bool,
}

/// Which plan a file belongs to.
#[derive(Clone)]
pub struct Place {
    pub dialect: &'static dyn Dialect,
    /// The plan's folder, or its file where it is one file.
    pub root: PathBuf,
    /// The file that holds the tasks. It need not exist yet.
    pub main: PathBuf,
}

impl Place {
    pub fn file(dialect: &'static dyn Dialect, path: &Path) -> Self {
        Self { dialect, root: path.to_owned(), main: path.to_owned() }
    }

    pub fn folder(dialect: &'static dyn Dialect, root: &Path, main: &str, files: &dyn Files) -> Self {
        Self {
            dialect,
            root: root.to_owned(),
            main: files.find(root, main).unwrap_or_else(|| root.join(main)),
        }
    }

    /// The folder of the main file.
    pub fn home(&self) -> &Path {
        self.main.parent().unwrap_or(&self.main)
    }

    pub fn slug(&self) -> String {
        let name = if self.root == self.main { self.root.file_stem() } else { self.root.file_name() };
        one_line(&name.unwrap_or_default().to_string_lossy())
    }
}

/// A plan as rules, edits and stages see it.
#[derive(Clone, Copy)]
pub struct Cx<'a> {
    pub place: &'a Place,
    /// The main file, which `plan` points into.
    pub doc: &'a Arc<Document>,
    pub text: &'a str,
    pub plan: &'a Plan,
    /// The file that was asked about: the main file or one of its companions.
    pub viewed: &'a Source,
    pub facts: Facts<'a>,
    pub earlier: Option<&'a Earlier<'a>>,
}

/// The same plan at a commit, and what became of each of its tasks.
pub struct Earlier<'a> {
    pub revision: &'a str,
    pub cx: Cx<'a>,
    pub successors: Vec<Option<usize>>,
    /// The task is now in another file.
    pub moved_away: Vec<bool>,
}

impl<'a> Cx<'a> {
    pub fn views_main(&self) -> bool {
        self.viewed.path == self.place.main
    }

    pub fn task(&self, task: usize) -> &'a Task {
        &self.plan.tasks[task]
    }

    pub fn node(&self, task: usize) -> &'a Node {
        &self.doc.nodes()[self.node_index(task)]
    }

    pub fn node_index(&self, task: usize) -> usize {
        self.task(task).node.expect("a task in Markdown")
    }

    pub fn title(&self, task: usize) -> String {
        one_line(&self.raw_title(task).replace("**", ""))
    }

    pub fn raw_title(&self, task: usize) -> &'a str {
        self.task(task).decoded_title.as_deref().unwrap_or(&self.text[self.task(task).title])
    }

    /// `1.2 “Add the table”`, for a message.
    pub fn name(&self, task: usize) -> String {
        format!("{} {}", excerpt(&self.task(task).id), quoted(self.raw_title(task))).trim_start().to_owned()
    }

    /// The id, or the title where there is none.
    pub fn short_name(&self, task: usize) -> String {
        if self.task(task).id.is_empty() { self.name(task) } else { excerpt(&self.task(task).id) }
    }

    pub fn line(&self, offset: usize) -> usize {
        self.doc.text().line_of(offset) + 1
    }

    pub fn has(&self, name: &str) -> bool {
        self.facts.files.find(self.place.home(), name).is_some()
    }

    pub fn beside(&self, name: &str) -> Option<Source> {
        self.facts.files.source(self.place.home(), name)
    }

    /// The minute, as trackers write it.
    pub fn timestamp(&self) -> String {
        self.facts.now.strftime("%Y-%m-%d %H:%M").to_string()
    }
}
