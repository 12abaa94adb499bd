//! Keeps the ledger of claims in step with the editor. The watcher then shows any change of it.

use std::time::Duration;

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::{self, notice};
use super::worker::Worker;
use super::{convert, panics};
use crate::analysis::actions::Offer;
use crate::claims::{PendingRecord, record_pending, update_ledgers_of_buffers};
use crate::model::Cx;
use crate::workspace::{Refusal, Workspace};

/// Watching other worktrees would take a watch for each plan in each of them.
const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_secs(2);

/// Looks for what is done by hand to the open and listed plans, in any worktree. A fault is reported when it is new.
pub fn follow_worktrees(workspace: Workspace, report: impl Fn(String) + Send + 'static) {
    std::thread::spawn(move || {
        let mut last_fault = None;
        loop {
            std::thread::sleep(PAUSE_BETWEEN_LOOKS);
            let fault = match panics::catch(|| update_ledgers_of_buffers(&workspace)) {
                Ok(Err(error)) => Some(format!("{error:#}")),
                Ok(Ok(())) | Err(_) => None,
            };
            if let Some(message) = &fault
                && fault != last_fault
            {
                report(message.clone());
            }
            last_fault = fault;
        }
    });
}

/// What an editor runs after the action's edit, if the action concerns the ledger.
pub fn record_command(cx: &Cx, uri: &lsp::Url, offer: &Offer) -> Option<lsp::Command> {
    let mut arguments = vec![uri.as_str().into()];
    for step in offer.steps() {
        if let Some(state) = step.decision.record {
            arguments.push(serde_json::to_value(PendingRecord::of(cx, step.decision.task?, state)?).ok()?);
        }
    }
    Some(lsp::Command::new(offer.title(), commands::RECORD.into(), Some(arguments)))
}

/// `arguments` are those of [`record_command`].
pub async fn record(client: &Client, worker: &Worker, arguments: Vec<Value>) -> Result<()> {
    let mut arguments = arguments.into_iter();
    let uri = serde_json::from_value::<lsp::Url>(arguments.next().unwrap_or_default()).ok();
    let intents = serde_json::from_value::<Vec<PendingRecord>>(arguments.collect());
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
        Ok(remote) => format!("this claim holds on this machine; `planls status --fetch` tells {}", remote?),
        Err(error) if error.is::<Refusal>() => error.to_string(),
        Err(error) => format!("this is not shared with other worktrees: {error:#}"),
    })
}
