//! The requests that look at many paths. They run aside, so that edits and hovers do not wait for them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types as lsp;

use super::analysed::Snapshot;
use super::capabilities::ClientFeatures;
use super::convert::{Convert, Identity};
use super::indexer::Job;
use super::plans::{self, StateQuery};
use super::worker::Worker;
use super::{navigation, symbols};
use crate::workspace::Workspace;

/// After this, the links that need git's answer are left out.
const GIT_PATIENCE: Duration = Duration::from_secs(10);

struct FoundLinks {
    links: Vec<lsp::DocumentLink>,
    awaits_git: bool,
}

/// The protocol can't ask for links to be refreshed, so git's answer is awaited.
pub async fn links(worker: &Worker, uri: lsp::Url) -> Result<Option<Vec<lsp::DocumentLink>>> {
    let Some(snapshot) = worker.ask(move |session| session.snapshot(&uri)).await? else { return Ok(None) };
    let snapshot = Arc::new(snapshot);
    let deadline = Instant::now() + GIT_PATIENCE;
    loop {
        let snapshot = snapshot.clone();
        let found = worker.run_aside(move || find_links(&snapshot)).await?;
        if !found.awaits_git || timeout_at(deadline, worker.git.next_answers()).await.is_err() {
            return Ok(Some(found.links));
        }
    }
}

fn find_links(snapshot: &Snapshot) -> FoundLinks {
    let view = snapshot.workspace.view();
    let links = snapshot.answer(&view, navigation::links);
    FoundLinks { links, awaits_git: view.awaits_git() }
}

/// The tasks in the state that the query starts with, then all else that holds its words.
pub async fn workspace_symbols(worker: &Worker, query: String) -> Result<Vec<lsp::SymbolInformation>> {
    let Some(by_state) = StateQuery::read(&query) else { return symbols_by_name(worker, query).await };
    let mut found = plans::symbols(worker, by_state).await?;
    for symbol in symbols_by_name(worker, query).await? {
        if found.iter().all(|known| known.location != symbol.location) {
            found.push(symbol);
        }
    }
    Ok(found)
}

async fn symbols_by_name(worker: &Worker, query: String) -> Result<Vec<lsp::SymbolInformation>> {
    let (reply, files) = oneshot::channel();
    let search = worker.ask(move |session| {
        session.tell_indexer(Job::ListFiles(reply));
        Search {
            workspace: session.workspace.clone(),
            features: session.features,
            open: session.open.clone(),
        }
    });
    let search = search.await?;
    let files = files.await.unwrap_or_default();
    worker.run_aside(move || search.run(files, &query)).await
}

struct Search {
    workspace: Workspace,
    features: ClientFeatures,
    open: FxHashMap<PathBuf, Identity>,
}

impl Search {
    fn run(&self, files: Vec<PathBuf>, query: &str) -> Vec<lsp::SymbolInformation> {
        let convert = Convert { features: self.features, open: &self.open };
        symbols::in_workspace(&self.workspace, convert, files, query)
    }
}
