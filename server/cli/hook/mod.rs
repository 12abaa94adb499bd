//! A coding agent's hook: one command for every event.

mod event;
mod wording;

use std::io::Read;
use std::panic::catch_unwind;

use anyhow::{Result, anyhow};
use event::{Event, Moment};
use serde_json::json;

use super::{Exit, output};
use crate::commands::hook;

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

/// The text is empty where all is well.
fn findings(event: &Event) -> Result<String> {
    let alarms = hook::after(&event.call())?;
    // An edit that failed wrote nothing. It fails when somebody else has changed the file.
    let is_failed_edit = event.moment() == Moment::AfterFailedCall && !event.intent().is_open_ended;
    Ok(if alarms.is_empty() || is_failed_edit { String::new() } else { wording::report(&alarms) })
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
    let context = json!({ "hookEventName": event.name(), "additionalContext": text });
    output::json(&json!({ "hookSpecificOutput": context }), true)
}
