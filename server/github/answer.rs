//! What gh prints about one PR or issue.

use serde::Deserialize;

use crate::dialects::tracker::tidy::sync::TicketState;
use crate::text::words::excerpt;

/// The fields of `gh pr view --json` and `gh issue view --json`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TicketJson {
    state: String,
    state_reason: Option<String>,
    merged_at: Option<String>,
    closed_at: Option<String>,
    url: Option<String>,
}

pub struct RestAddress {
    pub host: String,
    pub path: String,
}

/// An issue as GitHub's REST API gives it.
#[derive(Deserialize)]
pub struct RestIssue {
    state_reason: Option<String>,
}

impl TicketJson {
    fn reason(&self) -> &str {
        self.state_reason.as_deref().unwrap_or_default()
    }

    /// Where the REST API has this issue. `None` for a PR.
    pub fn rest_address(&self) -> Option<RestAddress> {
        let page = self.url.as_deref()?.strip_prefix("https://")?;
        let (host, path) = page.split_once('/')?;
        if path.rsplit('/').nth(1) != Some("issues") {
            return None;
        }
        Some(RestAddress { host: host.to_owned(), path: format!("repos/{path}") })
    }

    pub fn with_reason_of(self, issue: RestIssue) -> Self {
        Self { state_reason: issue.state_reason.map(|reason| reason.to_uppercase()), ..self }
    }

    pub fn is_closed_without_reason(&self) -> bool {
        self.state == "CLOSED" && self.reason().is_empty()
    }

    /// An issue that was closed before GitHub asked for a reason counts as completed.
    pub fn completed(self) -> Self {
        Self { state_reason: Some("COMPLETED".into()), ..self }
    }

    pub fn ticket_state(&self) -> Result<TicketState, String> {
        match (self.state.as_str(), self.reason()) {
            ("OPEN", _) => Ok(TicketState::Open),
            ("MERGED", _) | ("CLOSED", "COMPLETED") => self.finished(),
            ("CLOSED", "" | "NOT_PLANNED" | "DUPLICATE") => Ok(TicketState::Abandoned),
            (state, reason) => Err(unknown(&format!("{state} {reason}"))),
        }
    }

    fn finished(&self) -> Result<TicketState, String> {
        let time = self.merged_at.as_deref().or(self.closed_at.as_deref()).unwrap_or_default();
        match time.parse() {
            Ok(time) => Ok(TicketState::Finished(time)),
            Err(_) => Err(unknown(&format!("{} without a valid time", self.state))),
        }
    }
}

fn unknown(answer: &str) -> String {
    format!("gh gave an answer that planls does not know: {}", excerpt(answer))
}
