//! Runs the tracker pipeline for a command. It writes the file under its lock, as the command line does;
//! the editor then reloads it.

use anyhow::ensure;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::notice;
use super::ending::Ending;
use super::progress::{self, Bar, Progress};
use super::tidy_runs::{Cancellation, EditorSupervisor, Runs, require_same_lines};
use super::worker::Worker;
use crate::commands::tidy::{DEFAULT_TIMEOUT, Options, Step, TidyReport, TidyRole};
use crate::model::{Place, VerbKind};
use crate::text::words::listed;
use crate::workspace::Workspace;

pub struct Tracker {
    pub place: Place,
    pub workspace: Workspace,
    pub shows_progress: bool,
}

pub struct Tidying {
    client: Client,
    worker: Worker,
    ending: Ending,
    runs: Runs,
}

impl Tidying {
    pub fn new(client: Client, worker: Worker, ending: Ending) -> Self {
        Self { client, worker, ending, runs: Runs::default() }
    }

    pub fn cancel(&self, token: &lsp::ProgressToken) {
        self.runs.cancel(token);
    }

    pub async fn run(
        &self,
        tracker: Tracker,
        only: Vec<Step>,
        client_token: Option<lsp::ProgressToken>,
    ) -> Result<TidyReport> {
        let options = Options { role: TidyRole::Pm, only, one_line: false, sync_timeout: DEFAULT_TIMEOUT };
        let bar = Bar {
            needs_creating: client_token.is_none(),
            token: client_token.unwrap_or_else(progress::new_token),
            title: "Tidying the tracker",
            unit: "lookups on GitHub",
            is_cancellable: true,
        };
        let run = self.runs.start(bar.token.clone(), self.ending.clone());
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
        Ok(report)
    }

    async fn show(&self, report: &TidyReport) {
        let mut said: Vec<String> = report.failures.iter().chain(&report.warning).cloned().collect();
        let level = if said.is_empty() { MessageType::INFO } else { MessageType::WARNING };
        said.extend(report.changes.iter().cloned());
        let count = said.len();
        let text = if count == 0 { "nothing to change".into() } else { listed(said, count) };
        self.client.show_message(level, notice(&text)).await;
    }
}

fn tidy(
    tracker: &Tracker,
    options: &Options,
    progress: Option<Progress>,
    cancellation: Cancellation,
    worker: Worker,
) -> anyhow::Result<TidyReport> {
    let workspace = &tracker.workspace;
    ensure!(tracker.place.dialect.supports(VerbKind::Tidy), "this file is not a tracker");
    let opened = workspace.follow(workspace.open_plan(&tracker.place)?)?;
    let cx = opened.cx();
    if let Some(saved) = cx.facts.files.saved(&cx.place.main) {
        require_same_lines(cx.text, saved.as_str())?;
    }
    let supervisor =
        EditorSupervisor { progress, cancellation, worker, path: &cx.place.main, text_at_start: cx.text };
    Ok(crate::commands::tidy(workspace, cx.place, options, false, &supervisor)?.report)
}
