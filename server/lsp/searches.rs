//! The requests that look at many paths. They run aside, so that edits and hovers do not wait for them.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types as lsp;

use super::indexer::Job;
use super::plans::{self, StateQuery};
use super::worker::Worker;
use super::{convert, navigation, symbols};

/// After this, the links that need git's answer are left out.
const GIT_PATIENCE: Duration = Duration::from_secs(10);

/// The protocol can't ask for links to be refreshed, so git's answer is awaited.
pub async fn links(worker: &Worker, uri: lsp::Url) -> Result<Option<Vec<lsp::DocumentLink>>> {
    let analysis = worker.ask(move |session| {
        Some(Arc::new((session.plan_for_request(&convert::path(&uri)?)?, session.snapshot())))
    });
    let Some(analysis) = analysis.await? else { return Ok(None) };
    let deadline = Instant::now() + GIT_PATIENCE;
    loop {
        let analysis = analysis.clone();
        let find_links = move || {
            let (analysed, snapshot) = &*analysis;
            let view = snapshot.workspace.view();
            (analysed.answer(&view, snapshot.convert(), navigation::links), view.awaits_git())
        };
        let (links, awaits_git) = worker.run_aside(find_links).await?;
        if !awaits_git || timeout_at(deadline, worker.git.next_answers()).await.is_err() {
            return Ok(Some(links));
        }
    }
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
    worker.tell(move |session| session.tell_indexer(Job::ListFiles(reply)));
    let snapshot = worker.ask(|session| session.snapshot()).await?;
    let files = files.await.unwrap_or_default();
    worker
        .run_aside(move || symbols::in_workspace(&snapshot.workspace, snapshot.convert(), files, &query))
        .await
}
