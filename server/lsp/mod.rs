//! The language server. This is the only folder that names a protocol type.
//!
//! Handlers, analysis of open files and publishing share one thread, so edits apply in order and no
//! lock is held across an await. The disk, git and unopened plans belong to the indexer's thread.

mod abilities;
mod actions;
mod commands;
mod convert;
mod decorations;
mod guard;
mod indexer;
mod navigation;
mod publisher;
mod server;
mod session;
mod transport;

use std::sync::atomic::Ordering;

use tower_lsp::LspService;

use crate::workspace::Workspace;

/// Serves until the client leaves. False if it said `exit` without `shutdown`.
pub fn serve(workspace: Workspace) -> anyhow::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let is_orderly = runtime.block_on(async {
        let input = transport::Input::from_stdin();
        let backlog = input.backlog();
        let (service, socket) = LspService::build(|client| server::Server::start(client, workspace, backlog))
            .custom_method("planls/status", server::Server::status)
            .finish();
        let guarded = guard::Guard::new(service);
        let ending = guarded.ending.clone();
        tokio::select! {
            () = tower_lsp::Server::new(input, transport::Output, socket).serve(guarded) => {}
            () = ending.exit.notified() => {}
        }
        !ending.is_abrupt.load(Ordering::Relaxed)
    });
    // A sync that is still waiting for gh must not keep the process alive.
    runtime.shutdown_background();
    Ok(is_orderly)
}
