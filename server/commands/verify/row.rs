//! A check's row, which is the same in `verify`, `done` and `show`.

use jiff::Timestamp;
use serde::Serialize;

use crate::checks::{Outcome, Run};
use crate::model::checks::{CheckState, Ending};
use crate::text::words::short_duration;

#[derive(Serialize)]
pub struct CheckRow {
    pub command: String,
    /// The check is `planls.verify`.
    pub of_project: bool,
    pub result: CheckResult,
    /// The result in a sentence.
    pub message: String,
    /// The command line that would let it run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allow: Option<String>,
    /// The tasks that name it, in a report on several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<String>,
    /// Only a check that has just run has these two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckResult {
    Passed,
    Failed,
    /// It has not run on the code as it is.
    Due,
    /// It is not approved.
    NotRun,
}

impl CheckRow {
    pub fn of_state(state: &CheckState) -> Self {
        let result = if state.check.program.is_err() {
            CheckResult::NotRun
        } else if state.has_failed_on_this_code() {
            CheckResult::Failed
        } else if state.is_due() {
            CheckResult::Due
        } else {
            CheckResult::Passed
        };
        Self {
            command: state.check.command.clone(),
            of_project: state.check.is_of_project,
            result,
            message: state.sentence(Timestamp::now()),
            allow: state.check.allowing_line(),
            tasks: Vec::new(),
            seconds: None,
            output: None,
        }
    }

    pub fn of_outcome(outcome: Outcome) -> Self {
        let mut row = Self::of_state(&outcome.state);
        let Some(Run { ending, took, last_output }) = outcome.run else { return row };
        let (name, time) = (outcome.state.check.name(), short_duration(took));
        row.seconds = Some(took.as_millis() as f64 / 1000.0);
        match ending {
            Ending::Passed => row.message = format!("{name} passed in {time}"),
            Ending::Failed(cause) => {
                row.message = format!("{name} failed after {time}: it {cause}");
                row.output = Some(last_output);
            }
        }
        row
    }

    /// The message, and below it the end of a failed run's output or the way to allow the check.
    pub fn text(&self) -> String {
        let mut text = self.message.clone();
        if let Some(line) = &self.allow {
            text += &format!(". To allow it:\n  {line}");
        }
        if let Some(output) = self.output.as_deref().filter(|output| !output.is_empty()) {
            text += ". Its output ends:";
            for line in output.lines() {
                text += format!("\n  | {line}").trim_end();
            }
        }
        text
    }
}
