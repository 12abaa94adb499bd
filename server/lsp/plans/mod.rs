//! The requests about all plans at once. They run aside, so that edits and hovers do not wait for them.

mod answer;
mod board_rows;
mod edit;
mod rows;
mod search;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use answer::{PlansAnswer, PlansParams};
pub use edit::{EditAnswer, EditParams, edit};
pub use search::StateQuery;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types as lsp;

use super::analysed::Snapshot;
use super::indexer::Job;
use super::worker::Worker;
use crate::analysis::attention::Aim;
use crate::analysis::overview::Overview;
use crate::disk::relative_to;
use crate::git::repository_holding;
use crate::model::{Subject, TaskIndex};
use crate::text::words::one_line;
use crate::workspace::Opened;
use crate::workspace::discover::Discovery;

/// The server sends this once after each `planls/plans`, when its answer may have changed.
pub enum PlansChanged {}

impl lsp::notification::Notification for PlansChanged {
    type Params = ();
    const METHOD: &'static str = "planls/plansChanged";
}

pub async fn plans(worker: &Worker, params: PlansParams) -> Result<PlansAnswer> {
    worker.tell(|session| session.tell_indexer(Job::Listen));
    let scope = Scope::of(worker).await?;
    let (answer, sources) = worker.run_aside(move || answer::work_out(&scope, &params)).await?;
    worker.tell(move |session| session.tell_indexer(Job::WatchForListener(sources)));
    Ok(answer)
}

pub async fn symbols(worker: &Worker, query: StateQuery) -> Result<Vec<lsp::SymbolInformation>> {
    let scope = Scope::of(worker).await?;
    worker.run_aside(move || query.run(&scope)).await
}

/// The workspace as the session and the indexer know it.
struct Scope {
    session: Snapshot,
    roots: Vec<PathBuf>,
    members: Vec<PathBuf>,
    behind: Vec<Subject>,
}

impl Scope {
    async fn of(worker: &Worker) -> Result<Self> {
        let (reply, members) = oneshot::channel();
        worker.tell(move |session| session.tell_indexer(Job::ListMembers(reply)));
        let known =
            worker.ask(|session| (session.snapshot(), session.roots.clone(), session.buffers_behind_disk()));
        let (session, roots, behind) = known.await?;
        Ok(Self { session, roots, behind, members: members.await.unwrap_or_default() })
    }

    /// The plans of the workspace's folders, and those of the open files outside them.
    fn plans(&self) -> Discovery {
        let mut candidates = self.members.clone();
        for path in self.session.open.keys() {
            if self.root_of(path).is_none() {
                candidates.push(path.clone());
            }
        }
        Discovery { searched: self.roots.clone(), ..self.session.workspace.locate_all(candidates) }
    }

    /// Gives a plan what its file has gained, if an editor's buffer of it lags behind.
    fn add_incoming(&self, opened: &mut Opened) {
        let doc = &opened.subject.viewed.doc;
        if let Some(buffer) = self.behind.iter().find(|buffer| Arc::ptr_eq(&buffer.viewed.doc, doc)) {
            opened.subject.incoming = buffer.incoming.clone();
        }
    }

    /// Where the editor's buffer has the task, or else where it will.
    fn location(&self, overview: &Overview, task: TaskIndex) -> lsp::Location {
        match overview.buffer.task_from_latest(task) {
            Some(in_buffer) => self.session.convert().task_location(&overview.buffer, in_buffer),
            None => self.session.convert().task_location(&overview.cx, task),
        }
    }

    fn root_of(&self, path: &Path) -> Option<&PathBuf> {
        self.roots.iter().find(|root| path.starts_with(root))
    }

    /// The path from the workspace's folder that holds it.
    fn relative(&self, path: &Path) -> String {
        match self.root_of(path) {
            Some(root) => relative_to(root, path),
            None => path.to_string_lossy().into(),
        }
    }

    /// The name of the workspace's folder that holds `path`, where there are several.
    fn folder_name(&self, path: &Path) -> Option<String> {
        let root = self.root_of(path).filter(|_| self.roots.len() > 1)?;
        let has_namesake =
            self.roots.iter().any(|other| other != root && other.file_name() == root.file_name());
        let name = if has_namesake { root.as_os_str() } else { root.file_name()? };
        Some(one_line(&name.to_string_lossy()))
    }

    /// The path as a command takes it. With several folders, nothing tells in which one it will be run.
    fn argument(&self, path: &Path) -> String {
        if self.roots.len() > 1 { path.to_string_lossy().into() } else { self.relative(path) }
    }

    /// How a command that the user copies reaches the file `main`.
    fn aim(&self, main: &Path) -> Aim {
        let of_terminal = if let [root] = &self.roots[..] { repository_holding(root) } else { None };
        let repository = repository_holding(main).filter(|&top| Some(top) != of_terminal);
        Aim {
            file: self.argument(main),
            names_file: true,
            repository: repository.map(|top| self.argument(top)),
        }
    }
}
