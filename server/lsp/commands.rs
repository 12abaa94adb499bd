//! `workspace/executeCommand`. Each takes the document's URI, or else acts on the plan last asked about.

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::actions::{self, Origin, Resolved};
use super::session::{Request, Session};
use super::tidy_runs::Runs;
use super::worker::Worker;
use super::{after_edit, archiving};
use crate::analysis::status;
use crate::commands::tidy::Step;
use crate::model::{Place, VerbKind};
use crate::text::words::printable;
use crate::workspace::{Baseline, Workspace};

pub const TIDY: &str = "planls.tidy";
pub const SYNC: &str = "planls.sync";
pub const ARCHIVE: &str = "planls.archive";
pub const SHOW_STATUS: &str = "planls.showStatus";
/// Carries a code action for a client that knows only commands.
pub const APPLY_EDIT: &str = "planls.applyEdit";
/// Follows the edit of a code action.
pub const AFTER_EDIT: &str = "planls.record";
/// Shows what a rule is about. Its second argument is the rule's name.
pub const EXPLAIN: &str = "planls.explain";
/// Ends the offer to bring overwritten work back.
pub const LEAVE_OUT: &str = "planls.leaveOut";
pub const ALL: [&str; 8] = [TIDY, SYNC, ARCHIVE, SHOW_STATUS, APPLY_EDIT, AFTER_EDIT, LEAVE_OUT, EXPLAIN];

/// A message for the user. VS Code would turn `[a](b)` in it into a link.
pub fn notice(text: &str) -> String {
    format!("planls: {}", printable(text).replace("](", "] ("))
}

pub struct Commands {
    pub client: Client,
    pub worker: Worker,
    pub runs: Runs,
}

impl Commands {
    pub async fn execute(&self, params: lsp::ExecuteCommandParams) -> Result<Option<Value>> {
        let arguments = params.arguments;
        let uri = arguments.first().cloned();
        let token = params.work_done_progress_params.work_done_token;
        match params.command.as_str() {
            APPLY_EDIT => self.apply_edit(arguments.first()).await?,
            AFTER_EDIT => after_edit::run(&self.client, &self.worker, arguments).await?,
            EXPLAIN => self.explain(uri, arguments.get(1).cloned().unwrap_or_default()).await?,
            LEAVE_OUT => {
                let uri = uri.and_then(|uri| serde_json::from_value(uri).ok());
                let uri = uri.ok_or_else(|| Error::invalid_params("expected a document's URI"))?;
                self.worker
                    .ask(move |session| session.change_baseline(&uri, Baseline::leave_lost_work_out))
                    .await?;
            }
            SHOW_STATUS => self.show_status(uri).await?,
            TIDY => return self.tidy(self.target(uri).await?, Vec::new(), token).await,
            SYNC => return self.tidy(self.target(uri).await?, vec![Step::Sync], token).await,
            ARCHIVE => return self.archive(self.target(uri).await?, token).await,
            other => return Err(Error::invalid_params(format!("there is no command {other}"))),
        }
        Ok(None)
    }

    /// What a chosen action does to the text as it is now. Where it does nothing, the user is told why.
    pub async fn resolve(&self, origin: Origin) -> Result<Option<Resolved>> {
        let is_late = format!("the file has changed, so \"{}\" was not applied; try again", origin.title);
        let work_out = move |session: &mut Session| {
            session.answer(&origin.uri, |request| actions::resolve(request, &origin))
        };
        match self.worker.ask(work_out).await?.unwrap_or(Err(is_late)) {
            Ok(resolved) => Ok(Some(resolved)),
            Err(refusal) => {
                self.client.show_message(MessageType::WARNING, notice(&refusal)).await;
                Ok(None)
            }
        }
    }

    /// `data` is that of a code action.
    async fn apply_edit(&self, data: Option<&Value>) -> Result<()> {
        let origin = data.and_then(Origin::in_data);
        let origin = origin.ok_or_else(|| Error::invalid_params("expected the data of a code action"))?;
        let Some(Resolved { edit, command }) = self.resolve(origin).await? else { return Ok(()) };
        let client = self.client.clone();
        tokio::spawn(async move { client.apply_edit(edit).await });
        match command.and_then(|command| command.arguments) {
            Some(arguments) => after_edit::run(&self.client, &self.worker, arguments).await,
            None => Ok(()),
        }
    }

    async fn explain(&self, uri: Option<Value>, rule: Value) -> Result<()> {
        let explain = move |request: &Request| {
            let finding = request.findings.iter().find(|finding| rule == finding.rule.name)?;
            Some(format!("{}. {}", finding.message.trim_end_matches('.'), finding.rule.explanation))
        };
        let words = self.worker.ask(|session| answer_for_plan(session, uri, explain)).await??;
        let words = words.as_deref().unwrap_or("that problem is gone now");
        self.client.show_message(MessageType::INFO, notice(words)).await;
        Ok(())
    }

    async fn show_status(&self, uri: Option<Value>) -> Result<()> {
        let line = self.worker.ask(|session| answer_for_plan(session, uri, status_line)).await??;
        self.client.show_message(MessageType::INFO, notice(&line)).await;
        Ok(())
    }

    /// Archives a tracker's old entries, or any other plan as a whole.
    async fn archive(&self, plan: Target, token: Option<lsp::ProgressToken>) -> Result<Option<Value>> {
        if plan.place.dialect.supports(VerbKind::Tidy) {
            return self.tidy(plan, vec![Step::Archive], token).await;
        }
        let moved = archiving::run(&self.client, &self.worker, plan.workspace, plan.place).await?;
        Ok(serde_json::to_value(&moved).ok())
    }

    async fn target(&self, uri: Option<Value>) -> Result<Target> {
        let find = |session: &mut Session| {
            let place = answer_for_plan(session, uri, |request| request.cx.place.clone())?;
            Ok(Target {
                place,
                workspace: session.workspace.clone(),
                shows_progress: session.features.progress,
            })
        };
        self.worker.ask(find).await?
    }
}

/// The plan that a command acts on.
pub struct Target {
    pub place: Place,
    pub workspace: Workspace,
    pub shows_progress: bool,
}

fn answer_for_plan<T>(
    session: &mut Session,
    uri: Option<Value>,
    handler: impl FnOnce(&Request) -> T,
) -> Result<T> {
    let uri = match uri {
        Some(uri) => serde_json::from_value(uri).ok(),
        None => session.latest_uri(),
    };
    let no_plan = || Error::invalid_params("this file is not part of a plan; open a plan first");
    session.answer(&uri.ok_or_else(no_plan)?, |request| Some(handler(request))).ok_or_else(no_plan)
}

fn status_line(request: &Request) -> String {
    let summary = request.summary();
    format!("{} — {}", status::headline(summary), summary.status.reason)
}
