//! Moves a finished plan to its archive, as the command line does.

use anyhow::ensure;
use serde::Serialize;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::notice;
use super::worker::Worker;
use crate::analysis::operation::{Operation, Selector};
use crate::claims;
use crate::disk::relative_to;
use crate::model::{Files, Place, Verb};
use crate::text::has_same_lines;
use crate::workspace::{Performed, Workspace};

/// The plan's folder or file, so that a client can open its files anew.
#[derive(Serialize)]
pub struct Moved {
    from: Option<lsp::Url>,
    to: Option<lsp::Url>,
}

pub async fn run(client: &Client, worker: &Worker, workspace: Workspace, place: Place) -> Result<Moved> {
    let root = place.root.clone();
    let outcome = worker.run_aside(move || archive(&workspace, &place)).await?;
    let performed = outcome.map_err(|error| Error::invalid_params(notice(&format!("{error:#}"))))?;
    let destination = performed.decision.destination.ok_or_else(Error::internal_error)?;
    let mut message =
        format!("moved the plan to {}", relative_to(root.parent().unwrap_or(&root), &destination));
    if let Some(caution) = performed.decision.caution {
        message += &format!("; this {caution}");
    }
    client.show_message(MessageType::INFO, notice(&message)).await;
    Ok(Moved { from: lsp::Url::from_file_path(root).ok(), to: lsp::Url::from_file_path(destination).ok() })
}

fn archive(workspace: &Workspace, place: &Place) -> anyhow::Result<Performed> {
    let buffers = workspace.store.buffers.iter().map(|entry| (entry.key().clone(), entry.value().clone()));
    // The buffers are collected first, so that no lock on them is held while the disk is read.
    for (path, buffer) in Vec::from_iter(buffers) {
        if path.starts_with(&place.root) {
            let saved = workspace.view().saved(&path).unwrap_or_default();
            let name = path.file_name().unwrap_or_default().display();
            ensure!(has_same_lines(buffer.as_str(), saved.as_str()), "save or reload {name} first");
        }
    }
    claims::perform(workspace, place, &Operation { selector: Selector::Plan, verb: Verb::Archive }, false)
}
