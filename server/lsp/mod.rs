//! The language server. This is the only folder that names a protocol type.
//!
//! The protocol thread only passes messages on, so it is never held up by the disk, git or a lock. The
//! `worker` thread owns the open documents and takes its messages in order. The `indexer` thread watches
//! the disk and checks unopened plans. Git has a thread of its own, and so has the look at other worktrees.
//! Requests that may take long (links, all plans, workspace symbols, commands) run on tokio's blocking threads.

mod actions;
mod after_edit;
mod analysed;
mod archiving;
mod capabilities;
mod choices;
mod claims;
mod commands;
mod completion;
mod convert;
mod decorations;
mod ending;
mod git_thread;
mod guard;
mod hover;
mod indexer;
mod navigation;
mod outbox;
mod panics;
mod plans;
mod progress;
mod publisher;
mod rename;
mod searches;
mod server;
mod session;
mod symbols;
mod tidy_runs;
mod tidying;
mod transport;
mod worker;

use std::time::Duration;

use ending::Ending;
use guard::Guard;
use server::Server;
use tower_lsp::LspService;
use transport::{Input, Output};

use crate::model::Asker;
use crate::workspace::Workspace;

/// How long the requests that are under way may still take once the client has left.
const GRACE: Duration = Duration::from_secs(2);

/// Serves until the client leaves. False if it said `exit` without `shutdown`.
pub fn serve(workspace: Workspace, client_process: Option<u32>) -> anyhow::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let ending = Ending::default();
    if let Some(process) = client_process {
        ending.follow_process(process);
    }
    runtime.block_on(run(Workspace { asker: Asker::Editor, ..workspace }, &ending));
    // A thread that is still waiting for the disk or for gh must not keep the process alive.
    runtime.shutdown_background();
    Ok(ending.is_orderly())
}

async fn run(workspace: Workspace, ending: &Ending) {
    let input = Input::from_stdin(ending.clone());
    let backlog = input.backlog.clone();
    let (service, socket) =
        LspService::build(|client| Server::start(client, workspace, backlog, ending.clone()))
            .custom_method("planls/status", Server::status)
            .custom_method("planls/plans", Server::plans)
            .custom_method("planls/edit", Server::edit)
            .custom_method("planls/choices", Server::choices)
            .custom_method("planls/cursor", Server::cursor)
            .custom_method("planls/undo", Server::undo)
            .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
            .finish();
    // Handlers only wait. With tower-lsp's limit of four, slow ones would hold up every later message.
    let server = tower_lsp::Server::new(input, Output, socket).concurrency_level(usize::MAX);
    let out_of_time = async {
        ending.client_left().await;
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        () = server.serve(Guard(service)) => {}
        () = out_of_time => tracing::warn!("ending with requests unanswered"),
    }
}
