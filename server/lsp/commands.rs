//! `workspace/executeCommand`. Each takes the document's URI, or else acts on the plan last asked about.

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::actions::{self, Origin};
use super::ending::Ending;
use super::session::{Request, Session};
use super::tidying::{Tidying, Tracker};
use super::worker::Worker;
use super::{archiving, claims};
use crate::analysis::status;
use crate::commands::tidy::Step;
use crate::model::VerbKind;
use crate::text::words::printable;

pub const TIDY: &str = "planls.tidy";
pub const SYNC: &str = "planls.sync";
pub const ARCHIVE: &str = "planls.archive";
pub const SHOW_STATUS: &str = "planls.showStatus";
/// Carries a code action for a client that knows only commands.
pub const APPLY_EDIT: &str = "planls.applyEdit";
/// Tells the ledger of claims what a code action did.
pub const RECORD: &str = "planls.record";
pub const ALL: [&str; 6] = [TIDY, SYNC, ARCHIVE, SHOW_STATUS, APPLY_EDIT, RECORD];

/// A message for the user. VS Code would turn `[a](b)` in it into a link.
pub fn notice(text: &str) -> String {
    format!("planls: {}", printable(text).replace("](", "] ("))
}

pub struct Commands {
    client: Client,
    worker: Worker,
    tidying: Tidying,
}

impl Commands {
    pub fn new(client: Client, worker: Worker, ending: Ending) -> Self {
        Self { tidying: Tidying::new(client.clone(), worker.clone(), ending), client, worker }
    }

    pub async fn execute(&self, params: lsp::ExecuteCommandParams) -> Result<Option<Value>> {
        let mut arguments = params.arguments.into_iter();
        let argument = arguments.next();
        let token = params.work_done_progress_params.work_done_token;
        match params.command.as_str() {
            APPLY_EDIT => self.apply_edit(argument, arguments.collect()).await,
            RECORD => {
                claims::record(&self.client, &self.worker, argument.into_iter().chain(arguments).collect())
                    .await?;
                Ok(None)
            }
            SHOW_STATUS => self.show_status(argument).await,
            TIDY => self.tidy(argument, Vec::new(), token).await,
            SYNC => self.tidy(argument, vec![Step::Sync], token).await,
            ARCHIVE => self.archive(argument, token).await,
            other => Err(Error::invalid_params(format!("there is no command {other}"))),
        }
    }

    pub fn cancel(&self, token: &lsp::ProgressToken) {
        self.tidying.cancel(token);
    }

    /// The edit of a chosen action, for the text as it is now. Where there is none, the user is told.
    pub async fn present_edit(&self, origin: Origin) -> Result<Option<lsp::WorkspaceEdit>> {
        let refusal = format!("the file has changed, so \"{}\" was not applied; try again", origin.title);
        let work_out = move |session: &mut Session| {
            session.answer(&origin.uri, |request| actions::present_edit(request, &origin))
        };
        let edit = self.worker.ask(work_out).await?;
        if edit.is_none() {
            self.client.show_message(MessageType::WARNING, notice(&refusal)).await;
        }
        Ok(edit)
    }

    /// `data` is a code action's, and `record` are the arguments of [`RECORD`].
    async fn apply_edit(&self, data: Option<Value>, record: Vec<Value>) -> Result<Option<Value>> {
        let origin = data.as_ref().and_then(Origin::in_data);
        let origin = origin.ok_or_else(|| Error::invalid_params("expected the data of a code action"))?;
        if let Some(edit) = self.present_edit(origin).await? {
            let client = self.client.clone();
            tokio::spawn(async move { client.apply_edit(edit).await });
            if !record.is_empty() {
                claims::record(&self.client, &self.worker, record).await?;
            }
        }
        Ok(None)
    }

    async fn show_status(&self, argument: Option<Value>) -> Result<Option<Value>> {
        let line = self.worker.ask(|session| answer_for_plan(session, argument, status_line)).await??;
        self.client.show_message(MessageType::INFO, notice(&line)).await;
        Ok(None)
    }

    /// A tracker's old entries, or any other plan as a whole.
    async fn archive(
        &self,
        argument: Option<Value>,
        token: Option<lsp::ProgressToken>,
    ) -> Result<Option<Value>> {
        let plan = self.worker.ask(|session| find_tracker(session, argument)).await??;
        if plan.place.dialect.supports(VerbKind::Tidy) {
            let report = self.tidying.run(plan, vec![Step::Archive], token).await?;
            return Ok(serde_json::to_value(&report).ok());
        }
        let moved = archiving::run(&self.client, &self.worker, plan.workspace, plan.place).await?;
        Ok(serde_json::to_value(&moved).ok())
    }

    async fn tidy(
        &self,
        argument: Option<Value>,
        only: Vec<Step>,
        token: Option<lsp::ProgressToken>,
    ) -> Result<Option<Value>> {
        let tracker = self.worker.ask(|session| find_tracker(session, argument)).await??;
        let report = self.tidying.run(tracker, only, token).await?;
        Ok(serde_json::to_value(&report).ok())
    }
}

fn answer_for_plan<T>(
    session: &mut Session,
    argument: Option<Value>,
    handler: impl FnOnce(&Request) -> T,
) -> Result<T> {
    let uri = match argument {
        Some(uri) => serde_json::from_value(uri).ok(),
        None => session.latest_uri(),
    };
    let no_plan = || Error::invalid_params("no open plan was named");
    session.answer(&uri.ok_or_else(no_plan)?, |request| Some(handler(request))).ok_or_else(no_plan)
}

fn status_line(request: &Request) -> String {
    let summary = request.summary();
    format!("{} — {}", status::headline(summary), summary.status.reason)
}

fn find_tracker(session: &mut Session, argument: Option<Value>) -> Result<Tracker> {
    let place = answer_for_plan(session, argument, |request| request.cx.place.clone())?;
    Ok(Tracker { place, workspace: session.workspace.clone(), shows_progress: session.features.progress })
}
