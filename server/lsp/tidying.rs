//! Runs the tracker pipeline for a command. It writes the file under its lock, as the command line does;
//! the editor then reloads it.

use anyhow::ensure;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::{Commands, Target, notice};
use super::progress::{self, Bar, Progress};
use super::tidy_runs::{Cancellation, EditorSupervisor, require_same_lines};
use super::worker::Worker;
use crate::commands::tidy::{DEFAULT_TIMEOUT, Options, Step, TidyReport, TidyRole};
use crate::model::VerbKind;
use crate::text::words::listed;

impl Commands {
    pub async fn tidy(
        &self,
        tracker: Target,
        only: Vec<Step>,
        client_token: Option<lsp::ProgressToken>,
    ) -> Result<Option<Value>> {
        let options = Options { role: TidyRole::Pm, only, one_line: false, sync_timeout: DEFAULT_TIMEOUT };
        let bar = Bar {
            needs_creating: client_token.is_none(),
            token: client_token.unwrap_or_else(progress::new_token),
            title: "Tidying the tracker",
            unit: "lookups on GitHub",
            is_cancellable: true,
        };
        let run = self.runs.start(bar.token.clone());
        let mut progress = None;
        if tracker.shows_progress || !bar.needs_creating {
            progress = Some(bar.show(self.client.clone()));
        }
        let cancellation = run.cancellation.clone();
        let worker = self.worker.clone();
        let outcome =
            self.worker.run_aside(move || tidy(&tracker, &options, progress, cancellation, worker)).await?;
        let report = outcome.map_err(|error| {
            let message = notice(&format!("{error:#}"));
            if run.cancellation.is_requested() {
                Error { message: message.into(), ..Error::request_cancelled() }
            } else {
                Error::invalid_params(message)
            }
        })?;
        self.show(&report).await;
        Ok(serde_json::to_value(&report).ok())
    }

    async fn show(&self, report: &TidyReport) {
        let mut said: Vec<String> = report.failures.iter().chain(&report.warning).cloned().collect();
        let level = if said.is_empty() { MessageType::INFO } else { MessageType::WARNING };
        said.extend(report.changes.iter().cloned());
        let count = said.len();
        let text = if count == 0 { "there is nothing to change".into() } else { listed(said, count) };
        self.client.show_message(level, notice(&text)).await;
    }
}

fn tidy(
    tracker: &Target,
    options: &Options,
    progress: Option<Progress>,
    cancellation: Cancellation,
    worker: Worker,
) -> anyhow::Result<TidyReport> {
    let workspace = &tracker.workspace;
    ensure!(
        tracker.place.dialect.supports(VerbKind::Tidy),
        "this works only on a tracker, such as fix_plan.md"
    );
    let opened = workspace.open_behind_pointers(&tracker.place)?;
    let cx = opened.cx();
    if let Some(saved) = cx.facts.files.saved(&cx.place.main) {
        require_same_lines(cx.text, saved.as_str())?;
    }
    let supervisor =
        EditorSupervisor { progress, cancellation, worker, path: &cx.place.main, text_at_start: cx.text };
    Ok(crate::commands::tidy(workspace, cx.place, options, false, &supervisor)?.report)
}
