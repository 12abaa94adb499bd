//! `workspace/executeCommand`. Each takes the document's URI, or else acts on the plan last asked about.

use std::sync::Arc;

use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::server::Shared;
use crate::analysis::status;
use crate::model::{Place, VerbKind};
use crate::text::BOM;
use crate::workspace::Workspace;
use crate::workspace::tidy::{DEFAULT_TIMEOUT, Options, Step, TidyReport, TidyRole};

pub const TIDY: &str = "planls.tidy";
pub const SYNC: &str = "planls.sync";
pub const ARCHIVE: &str = "planls.archive";
pub const SHOW_STATUS: &str = "planls.showStatus";
/// Carries a code action for a client that knows only commands.
pub const APPLY_EDIT: &str = "planls.applyEdit";
pub const ALL: [&str; 5] = [TIDY, SYNC, ARCHIVE, SHOW_STATUS, APPLY_EDIT];

/// A message for the user. VS Code would turn `[a](b)` in it into a link.
pub fn notice(text: &str) -> String {
    format!("planls: {}", crate::text::words::printable(text).replace("](", "] ("))
}

pub async fn execute(shared: &Arc<Shared>, params: lsp::ExecuteCommandParams) -> Result<Option<Value>> {
    let argument = params.arguments.into_iter().next();
    let only = match params.command.as_str() {
        APPLY_EDIT => {
            let edit = argument
                .and_then(|edit| serde_json::from_value(edit).ok())
                .ok_or(Error::invalid_params("expected a workspace edit"))?;
            let client = shared.client.clone();
            tokio::spawn(async move { client.apply_edit(edit).await });
            return Ok(None);
        }
        TIDY | SHOW_STATUS => Vec::new(),
        SYNC => vec![Step::Sync],
        ARCHIVE => vec![Step::Archive],
        other => return Err(Error::invalid_params(format!("there is no command {other}"))),
    };
    let (workspace, found) = {
        let mut session = shared.session();
        let latest = session
            .latest
            .as_ref()
            .and_then(|path| session.open.get(path))
            .or(session.open.values().next())
            .map(|open| open.uri.clone());
        let uri = argument.map_or(latest, |uri| serde_json::from_value(uri).ok());
        let found = uri.and_then(|uri| {
            session.answer(&uri, |request| Some((request.cx.place.clone(), request.summary().clone())))
        });
        (session.workspace.clone(), found)
    };
    let (place, summary) = found.ok_or(Error::invalid_params("no open plan was named"))?;
    if params.command == SHOW_STATUS {
        shared
            .client
            .show_message(
                MessageType::INFO,
                notice(&format!("{} — {}", status::headline(&summary), summary.status.reason)),
            )
            .await;
        return Ok(None);
    }
    let options = Options { role: TidyRole::Pm, only, one_line: false, sync_timeout: DEFAULT_TIMEOUT };
    let result = tokio::task::spawn_blocking(move || tidy(&workspace, &place, &options))
        .await
        .map_err(|_| Error::internal_error())?;
    let report = result.map_err(|error| Error::invalid_params(notice(&format!("{error:#}"))))?;
    let problems: Vec<&String> = report.failures.iter().chain(&report.warning).collect();
    let lines = problems.iter().copied().chain(&report.changes).cloned();
    let said = Some(crate::text::words::listed(lines, problems.len() + report.changes.len()))
        .filter(|said| !said.is_empty());
    shared
        .client
        .show_message(
            if problems.is_empty() { MessageType::INFO } else { MessageType::WARNING },
            notice(&said.unwrap_or("nothing to change".into())),
        )
        .await;
    Ok(serde_json::to_value(&report).ok())
}

/// The pipeline writes the file under its lock, as the command line does; the editor then reloads it.
fn tidy(workspace: &Workspace, place: &Place, options: &Options) -> anyhow::Result<TidyReport> {
    anyhow::ensure!(place.dialect.supports(VerbKind::Tidy), "this file is not a tracker");
    let opened = workspace.follow(workspace.open_plan(place)?)?;
    let cx = opened.cx();
    let lines = |text: &str| {
        crate::text::lines(text.trim_start_matches(BOM).trim_end())
            .map(|line| line.text.to_owned())
            .collect::<Vec<_>>()
    };
    let is_saved =
        cx.facts.files.saved(&cx.place.main).is_none_or(|saved| lines(saved.as_str()) == lines(cx.text));
    anyhow::ensure!(is_saved, "the file on disk differs from the editor's; save or reload it first");
    Ok(workspace.tidy(cx.place, options, false, &|_, _| {})?.1)
}
