//! Keeps the ledger of claims in step with the editor. The watcher then shows any change of it.

use std::time::Duration;

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::{self, notice};
use super::worker::Worker;
use super::{convert, panics};
use crate::model::{Action, Cx, Keys};
use crate::workspace::{Intent, Refusal, Workspace};

/// Watching other worktrees would take a watch for each plan in each of them.
const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_secs(2);

/// Looks for what is done by hand to the open plans, in any worktree. A fault is reported when it is new.
pub fn follow_worktrees(workspace: Workspace, report: impl Fn(String) + Send + 'static) {
    std::thread::spawn(move || {
        let mut last_fault = None;
        loop {
            std::thread::sleep(PAUSE_BETWEEN_LOOKS);
            let fault = match panics::catch(|| workspace.update_ledgers_of_buffers()) {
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
pub fn record_command(cx: &Cx, keys: &Keys, uri: &lsp::Url, action: &Action) -> Option<lsp::Command> {
    let intent = Intent::of(cx, keys, action.task?, action.record?)?;
    let arguments = vec![uri.as_str().into(), serde_json::to_value(intent).ok()?];
    Some(lsp::Command::new(action.title.clone(), commands::RECORD.into(), Some(arguments)))
}

pub async fn record(
    client: &Client,
    worker: &Worker,
    uri: Option<Value>,
    intent: Option<Value>,
) -> Result<()> {
    let uri = serde_json::from_value::<lsp::Url>(uri.unwrap_or_default()).ok();
    let intent = serde_json::from_value::<Intent>(intent.unwrap_or_default());
    let (Some(path), Ok(intent)) = (uri.as_ref().and_then(convert::path), intent) else {
        return Err(Error::invalid_params("expected the arguments of a code action's command"));
    };
    let workspace = worker.ask(|session| session.workspace.clone()).await?;
    let warning = match worker.run_aside(move || workspace.record_intent(&path, intent)).await? {
        Ok(None) => return Ok(()),
        Ok(Some(remote)) => {
            format!("this claim holds on this machine; `planls status --fetch` tells {remote}")
        }
        Err(error) if error.is::<Refusal>() => error.to_string(),
        Err(error) => format!("this is not shared with other worktrees: {error:#}"),
    };
    client.show_message(MessageType::WARNING, notice(&warning)).await;
    Ok(())
}
