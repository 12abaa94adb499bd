//! A coding agent's `PostToolUse` hook. Exit 2 shows standard error to the agent; exit 0 is silent.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::render::{self, Checked};
use super::{Exit, output};
use crate::analysis::check;
use crate::model::Severity;
use crate::workspace::{Workspace, absolute};

/// An agent's context is dear.
const MOST_SHOWN: usize = 20;

pub fn run(workspace: &Workspace) -> Result<Exit> {
    let event: Value = match serde_json::from_reader(std::io::stdin().lock()) {
        Ok(event) => event,
        Err(error) => {
            // The set-up is at fault and not the agent, and exit 1 is shown to the user.
            output::complain(&anyhow::anyhow!(
                "`planls hook` expects a PostToolUse event as JSON on standard input: {error}"
            ));
            return Ok(Exit::Faults);
        }
    };
    let Some(file) = event["tool_input"]["file_path"].as_str() else { return Ok(Exit::Clean) };
    let path = absolute(&Path::new(event["cwd"].as_str().unwrap_or(".")).join(file));
    let is_candidate = crate::dialects::could_be_plan_file(&path) && path.is_file();
    let Some(opened) = is_candidate.then(|| workspace.open_if_checked(&path)).transpose()?.flatten() else {
        return Ok(Exit::Clean);
    };
    check::findings(&opened.cx());
    workspace.store.git.answer_pending();
    let mut findings = check::findings(&opened.cx());
    findings.retain(|finding| finding.severity <= Severity::Warning);
    findings.sort_by_key(|finding| finding.severity);
    let more = findings.len().saturating_sub(MOST_SHOWN);
    findings.truncate(MOST_SHOWN);
    let exit = if findings.is_empty() { Exit::Clean } else { Exit::Trouble };
    output::to_stderr(&render::text(&[Checked::new(&opened, findings)]));
    if more > 0 {
        output::to_stderr(&format!("`planls check` shows {more} more.\n"));
    }
    Ok(exit)
}
