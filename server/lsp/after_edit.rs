//! What follows an action's edit. An action has only one command, so that takes a list of steps.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::{self, notice};
use super::session::Request;
use super::worker::Worker;
use super::{claims, convert};
use crate::analysis::actions::{Offer, blank};
use crate::model::{LedgerEdit, Verb};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Step {
    Record(LedgerEdit),
    /// Agents read the file, so the edit is of no use until it is saved. A plugin saves, and leaves this step out.
    Save {
        save: bool,
    },
    /// The user has yet to fill this in.
    Select {
        select: lsp::Range,
    },
}

/// The command for an offer, if anything follows its edit. Finding the cursor's place copies the text, so a menu
/// does that only where this command `is_final`.
pub fn command(request: &Request, offer: &Offer, is_final: bool) -> Option<lsp::Command> {
    let mut steps = Vec::new();
    for part in offer.steps().iter().filter(|part| !part.decision.ledger.is_empty()) {
        steps.push(Step::Record(part.decision.ledger.clone()));
    }
    if matches!(offer.action.verb(), Some(Verb::Claim | Verb::Release)) && offer.has_edits() {
        steps.push(Step::Save { save: true });
    }
    if is_final
        && request.convert.features.moves_cursor
        && let Some((text, blank)) = blank::left_by(&request.cx, offer)
    {
        steps.push(Step::Select { select: request.convert.range_in(&text, blank) });
    }
    if steps.is_empty() {
        return None;
    }
    let mut arguments = vec![request.uri().as_str().into()];
    for step in steps {
        arguments.push(serde_json::to_value(step).ok()?);
    }
    Some(lsp::Command::new(offer.title(), commands::AFTER_EDIT.into(), Some(arguments)))
}

/// For an action whose edit was not made.
pub fn without_steps(mut command: lsp::Command) -> lsp::Command {
    command.arguments.get_or_insert_default().truncate(1);
    command
}

/// `arguments` are those of [`command`].
pub async fn run(client: &Client, worker: &Worker, arguments: Vec<Value>) -> Result<()> {
    let malformed = || Error::invalid_params("expected the arguments of a code action's command");
    let mut arguments = arguments.into_iter();
    let uri: lsp::Url =
        serde_json::from_value(arguments.next().unwrap_or_default()).map_err(|_| malformed())?;
    let path = convert::path(&uri).ok_or_else(malformed)?;
    let mut intents = Vec::new();
    let mut is_unsaved = false;
    for step in serde_json::from_value::<Vec<Step>>(arguments.collect()).map_err(|_| malformed())? {
        match step {
            Step::Record(intent) => intents.push(intent),
            Step::Save { save } => is_unsaved = save,
            Step::Select { select } => show(client.clone(), uri.clone(), select),
        }
    }
    // A claim in the ledger keeps others off the task without a save.
    if is_unsaved && intents.iter().all(|intent| intent.claim().is_none()) {
        client.show_message(MessageType::INFO, notice("save the file so that agents see this change")).await;
    }
    claims::record(client, worker, path, intents).await
}

fn show(client: Client, uri: lsp::Url, selection: lsp::Range) {
    let place =
        lsp::ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: Some(selection) };
    tokio::spawn(async move { client.show_document(place).await });
}
