//! The files around a plan are handed in, so the layers up to analysis stay pure.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use super::{Evidence, Place, PlanLedger};
use crate::syntax::{Document, MAX_BYTES};
use crate::text::Span;
use std::borrow::Cow;

/// The extension may be in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub doc: Arc<Document>,
}

impl Source {
    /// `line 9`, for a message about the file at `subject`. Another file is named too.
    pub fn place_of(&self, offset: usize, subject: &Path) -> String {
        let line = self.doc.line(offset);
        if self.path == subject {
            format!("line {line}")
        } else {
            format!("line {line} of {}", name_of(&self.path))
        }
    }

    pub fn is_markdown(&self) -> bool {
        !has_extension(&self.path, "json") && !has_extension(&self.path, "yaml")
    }

    /// The limit that this file is past, and where. A file that is not Markdown has only a limit on its size.
    pub fn excess(&self) -> Option<(Span, String)> {
        if self.is_markdown() || self.doc.as_str().len() > MAX_BYTES { self.doc.excess() } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum GitQuestion {
    /// Answered with the text where no commit has this hash.
    LacksCommit(String),
    /// Answered where no tracked path ends like this one.
    LacksPath(String),
    /// Answered where no file's path, tracked or not, ends like this one, and git would not ignore it.
    NeverWritten(String),
    /// Answered with the web address of the repository.
    WebAddress,
    /// Answered with the command that git's configuration has as the project's check.
    ProjectCheck,
}

/// A file's three versions in a merge that git made or is making.
#[derive(Clone)]
pub struct GitMerge {
    pub base: String,
    pub ours: String,
    pub theirs: String,
    /// Git's index still has the file in conflict.
    pub is_unresolved: bool,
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

    /// The plan that a file or folder belongs to.
    fn plan_at(&self, _path: &Path) -> Option<Place> {
        None
    }

    /// The merges that may have put conflict markers into a file. This waits for git, so no rule may ask.
    fn git_merges(&self, _path: &Path) -> Vec<GitMerge> {
        Vec::new()
    }

    /// What the repository's ledger says of the plan whose tasks are in `main`.
    fn ledger(&self, _main: &Path) -> Option<PlanLedger> {
        None
    }

    /// The commits that name the unfinished tasks in `main`, as far as they have been looked for.
    fn evidence(&self, _main: &Path) -> Vec<Evidence> {
        Vec::new()
    }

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
        if self.resolve(from, cited).is_some() {
            return false;
        }
        if cited.starts_with('/') {
            for (slash, _) in cited.match_indices('/') {
                let tail = &cited[slash + 1..];
                if tail.contains('/') && self.resolve(from, tail).is_some() {
                    return false;
                }
            }
        }
        self.repository(from).is_none()
            || self.ask_git(from, GitQuestion::LacksPath(cited.to_owned())).is_some()
    }
}
