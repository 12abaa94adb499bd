//! Runs the tracker pipeline for a command. It writes the file under its lock, as the command line does;
//! the editor then reloads it.

use anyhow::ensure;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::commands::notice;
use super::ending::Ending;
use super::progress::{self, Bar, Count, Progress};
use super::worker::Worker;
use crate::model::{Place, VerbKind};
use crate::text::words::listed;
use crate::text::{BOM, lines};
use crate::workspace::Workspace;
use crate::workspace::tidy::{DEFAULT_TIMEOUT, Options, Step, TidyReport, TidyRole};

pub struct Tracker {
    pub place: Place,
    pub workspace: Workspace,
    pub shows_progress: bool,
}

pub struct Tidying {
    client: Client,
    worker: Worker,
}

impl Tidying {
    pub fn new(client: Client, worker: Worker, _: Ending) -> Self {
        Self { client, worker }
    }

    pub fn cancel(&self, _: &lsp::ProgressToken) {}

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
            is_cancellable: false,
        };
        let mut progress = None;
        if tracker.shows_progress || !bar.needs_creating {
            progress = Some(bar.show(self.client.clone()));
        }
        let outcome = self.worker.run_aside(move || tidy(&tracker, &options, progress.as_ref())).await?;
        let report = outcome.map_err(|error| Error::invalid_params(notice(&format!("{error:#}"))))?;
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

fn tidy(tracker: &Tracker, options: &Options, progress: Option<&Progress>) -> anyhow::Result<TidyReport> {
    let workspace = &tracker.workspace;
    ensure!(tracker.place.dialect.supports(VerbKind::Tidy), "this file is not a tracker");
    let opened = workspace.follow(workspace.open_plan(&tracker.place)?)?;
    let cx = opened.cx();
    if let Some(saved) = cx.facts.files.saved(&cx.place.main) {
        ensure!(
            has_same_lines(saved.as_str(), cx.text),
            "the file on disk differs from the editor's; save or reload it first"
        );
    }
    let report_progress = |done, total| {
        if let Some(progress) = progress {
            progress.report(Count { done, total });
        }
    };
    let (_, report) = workspace.tidy(cx.place, options, false, &report_progress)?;
    Ok(report)
}

/// An editor hides the BOM, and may change line ends and the last line break.
fn has_same_lines(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| lines(text.trim_start_matches(BOM).trim_end()));
    one.map(|line| line.text).eq(other.map(|line| line.text))
}
