//! A coding agent's hook: one command for every event.

mod event;
mod wording;

use std::io::Read;
use std::panic::catch_unwind;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use event::{Event, Moment};
use serde::Serialize;
use wording::MOST_SHOWN;

use super::{Exit, output, render};
use crate::analysis::check;
use crate::commands::check::CheckedFile;
use crate::commands::hook::{self, Verdict};
use crate::dialects::could_be_plan_file;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReplyJson<'a> {
    hook_specific_output: ContextJson<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ContextJson<'a> {
    hook_event_name: &'a str,
    additional_context: &'a str,
}

/// Exit code 2 would block a call or blame the agent, so no fault of the hook's own ends in it.
pub fn run() -> Exit {
    let event = match read_event() {
        Ok(event) => event,
        Err(error) => {
            // The set-up is at fault and not the agent, and exit 1 is shown to the user.
            output::complain(&anyhow!(
                "`planls hook` expects an agent's event as JSON on standard input: {error}"
            ));
            return Exit::Faults;
        }
    };
    match catch_unwind(|| answer(&event)) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => {
            tracing::warn!("{error:#}");
            Exit::Clean
        }
        Err(_) => Exit::Clean,
    }
}

fn read_event() -> Result<Event> {
    let mut bytes = Vec::new();
    std::io::stdin().lock().read_to_end(&mut bytes)?;
    Ok(Event(serde_json::from_slice(&bytes)?))
}

fn answer(event: &Event) -> Result<Exit> {
    match event.moment() {
        Moment::BeforeCall => hook::before(&event.call(), event.intent())?,
        Moment::AfterCall | Moment::AfterFailedCall => return report(event, &findings(event)?),
        Moment::SessionStart => {
            if let Some(text) = wording::briefing(&hook::briefing(&event.folder()), &event.folder()) {
                add_context(event, &text)?;
            }
        }
        Moment::Other => {}
    }
    Ok(Exit::Clean)
}

/// Empty where all is well.
fn findings(event: &Event) -> Result<String> {
    let verdict = hook::after(&event.call())?;
    let intent = event.intent();
    // An edit that failed wrote nothing. It fails when somebody else has changed the file.
    if event.moment() == Moment::AfterFailedCall && !intent.is_open_ended {
        return Ok(String::new());
    }
    Ok(match verdict {
        Verdict::Alarms(alarms) if !alarms.is_empty() => wording::report(&alarms),
        Verdict::Unannounced if !intent.is_open_ended => all_faults(&intent.named),
        _ => String::new(),
    })
}

/// With no earlier text, old faults can't be told from new ones.
fn all_faults(paths: &[PathBuf]) -> String {
    let mut text = String::new();
    for path in paths.iter().filter(|path| could_be_plan_file(path) && path.is_file()) {
        let workspace = crate::workspace::Workspace::from_environment();
        let opened = match workspace.open_if_checked(path) {
            Ok(Some(opened)) => opened,
            Ok(None) => continue,
            Err(error) => {
                text += &output::printable_lines(&format!("error: {error:#}"));
                continue;
            }
        };
        let mut findings = check::faults(&opened.cx());
        if opened.view.awaits_git() {
            workspace.store.git.answer_pending();
            findings = check::faults(&opened.cx());
        }
        if findings.is_empty() {
            continue;
        }
        findings.sort_by_key(|finding| finding.severity);
        let more = findings.len().saturating_sub(MOST_SHOWN);
        findings.truncate(MOST_SHOWN);
        text +=
            &anstream::adapter::strip_str(&render::text(&[CheckedFile::new(&opened, findings)])).to_string();
        if more > 0 {
            text += &format!("`planls check` shows {more} more.\n");
        }
    }
    text
}

fn report(event: &Event, text: &str) -> Result<Exit> {
    if text.is_empty() {
        return Ok(Exit::Clean);
    }
    if event.wants_json() {
        return add_context(event, text);
    }
    output::to_stderr(text);
    Ok(Exit::Trouble)
}

fn add_context(event: &Event, text: &str) -> Result<Exit> {
    let context = ContextJson { hook_event_name: event.name(), additional_context: text };
    output::json(&ReplyJson { hook_specific_output: context }, true)
}
