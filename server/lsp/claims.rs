//! Shows the editor what others do, and tells the ledger of claims what the editor does.

use std::path::PathBuf;
use std::time::Duration;

use tower_lsp::Client;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::MessageType;

use super::commands::notice;
use super::panics;
use super::worker::Worker;
use crate::claims::{Follower, record_pending};
use crate::model::LedgerEdit;
use crate::workspace::{Refusal, Workspace};

/// Watching other worktrees would take a watch for each plan in each of them.
const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// Looks for what other worktrees and branches do to the open and listed plans. `on_change` gets a plan's main
/// file, and `on_fault` each fault once.
pub fn follow_worktrees(
    workspace: Workspace,
    on_change: impl Fn(PathBuf) + Send + 'static,
    on_fault: impl Fn(String) + Send + 'static,
) {
    std::thread::spawn(move || {
        let mut follower = Follower::default();
        let mut last_fault = None;
        loop {
            std::thread::sleep(PAUSE_BETWEEN_LOOKS);
            let Ok(look) = panics::catch(|| follower.look(&workspace)) else { continue };
            for main in look.changed {
                on_change(main);
            }
            let fault = look.faults.first().map(|error| format!("{error:#}"));
            if let Some(message) = fault.filter(|message| last_fault.as_ref() != Some(message)) {
                on_fault(message.clone());
                last_fault = Some(message);
            }
        }
    });
}

pub async fn record(client: &Client, worker: &Worker, path: PathBuf, intents: Vec<LedgerEdit>) -> Result<()> {
    let workspace = worker.ask(|session| session.workspace.clone()).await?;
    let record_each =
        move || intents.into_iter().map(|intent| record_pending(&workspace, &path, intent)).collect();
    let outcomes: Vec<_> = worker.run_aside(record_each).await?;
    let mut warnings: Vec<String> = outcomes.into_iter().filter_map(warning).collect();
    warnings.dedup();
    if !warnings.is_empty() {
        client.show_message(MessageType::WARNING, notice(&warnings.join("; "))).await;
    }
    Ok(())
}

fn warning(outcome: anyhow::Result<Option<String>>) -> Option<String> {
    Some(match outcome {
        Ok(remote) => format!(
            "only this machine knows of this claim; to send it to {}, run `planls claim` on the task in a terminal",
            remote?
        ),
        Err(error) if error.is::<Refusal>() => error.to_string(),
        Err(error) => format!("other worktrees were not told of this change: {error:#}"),
    })
}
