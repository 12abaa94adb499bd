//! Shows the editor what others do, and tells the ledger of claims what the editor does.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::{self, notice};
use super::worker::Worker;
use super::{convert, panics};
use crate::analysis::actions::Offer;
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

/// What an editor runs after the action's edit, if the action concerns the ledger.
pub fn record_command(uri: &lsp::Url, offer: &Offer) -> Option<lsp::Command> {
    let mut arguments = vec![uri.as_str().into()];
    for step in offer.steps().iter().filter(|step| !step.decision.ledger.is_empty()) {
        arguments.push(serde_json::to_value(&step.decision.ledger).ok()?);
    }
    if arguments.len() == 1 {
        return None;
    }
    Some(lsp::Command::new(offer.title(), commands::RECORD.into(), Some(arguments)))
}

/// `arguments` are those of [`record_command`].
pub async fn record(client: &Client, worker: &Worker, arguments: Vec<Value>) -> Result<()> {
    let mut arguments = arguments.into_iter();
    let uri = serde_json::from_value::<lsp::Url>(arguments.next().unwrap_or_default()).ok();
    let intents = serde_json::from_value::<Vec<LedgerEdit>>(arguments.collect());
    let (Some(path), Ok(intents)) = (uri.as_ref().and_then(convert::path), intents) else {
        return Err(Error::invalid_params("expected the arguments of a code action's command"));
    };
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
        Err(error) => format!("this is not shared with other worktrees: {error:#}"),
    })
}
