//! `planls/edit`: changes a listed task in the file on disk, under the lock, as the command line does.

use anyhow::Context;
use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types as lsp;

use crate::analysis::listed::ListedIn;
use crate::analysis::operation::{Operation, Selector};
use crate::commands;
use crate::lsp::convert;
use crate::lsp::worker::Worker;
use crate::model::{Placement, Verb};
use crate::workspace::Workspace;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EditParams {
    uri: lsp::Url,
    /// `None` for a task that only an editor's buffer has.
    item: Option<String>,
    listed_in: Option<ListedIn>,
    verb: ListVerb,
    /// Finishing may tick open criteria and sub-tasks too.
    #[serde(default)]
    all: bool,
    #[serde(default)]
    dry_run: bool,
    /// The owner whose claim may be taken over or released.
    take_from: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ListVerb {
    Claim,
    Release,
    Done,
    Unblock,
}

#[derive(Serialize)]
pub struct EditAnswer {
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<String>,
}

pub async fn edit(worker: &Worker, params: EditParams) -> Result<EditAnswer> {
    let mut workspace = worker.ask(|session| session.workspace.clone()).await?;
    workspace.claims.take_from.clone_from(&params.take_from);
    let outcome = worker.run_aside(move || perform(&workspace, params)).await?;
    outcome.map_err(|error| Error::invalid_params(format!("{error:#}")))
}

fn perform(workspace: &Workspace, params: EditParams) -> anyhow::Result<EditAnswer> {
    let path = convert::path(&params.uri).context("the task is not in a file")?;
    let verb = match params.verb {
        ListVerb::Claim => Verb::Claim,
        ListVerb::Release => Verb::Release,
        ListVerb::Done => Verb::Done { all: params.all, placement: Placement::ByHabit, note: None },
        ListVerb::Unblock => Verb::Unblock,
    };
    let item = params.item.context("this task is not in the saved file yet; save it first")?;
    let selector = match params.listed_in {
        Some(listed) => Selector::Listed(item, listed),
        None => Selector::Item(item),
    };
    let report = commands::edit(workspace, Some(&path), &Operation { selector, verb }, params.dry_run)?;
    Ok(EditAnswer { warnings: report.warnings, question: report.question })
}
