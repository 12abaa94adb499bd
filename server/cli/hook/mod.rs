//! A coding agent's hook: one command for every event.

mod directory;
mod event;
mod wording;

use std::io::Read;
use std::panic::catch_unwind;

use anyhow::{Result, anyhow};
use event::{Event, Moment};
use serde_json::{Value, json};

use super::arguments::Format;
use super::{Exit, output};
use crate::commands::hook;
use crate::syntax::json::without_lone_surrogates;

/// Exit code 2 would block a call or blame the agent, so no fault of the hook's own ends in it.
pub fn run(format: Format) -> Exit {
    let event = match read_event() {
        Ok(event) => event,
        Err(error) => {
            // Exit code 2 would block the call.
            output::complain(&anyhow!(
                "`planls hook` expects an agent's event as JSON on standard input: {error}"
            ));
            return Exit::Faults;
        }
    };
    match catch_unwind(|| answer(&event, format)) {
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
    // An event holds a tool's whole output, so it is searched only if it can't be read as it is.
    let repaired = |_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(&bytes)));
    Ok(Event(serde_json::from_slice(&bytes).or_else(repaired)?))
}

fn answer(event: &Event, format: Format) -> Result<Exit> {
    match event.moment() {
        Moment::BeforeCall => {
            // This comes first, so that a call acts in the right worktree even if no snapshot can be kept.
            if let Some(input) = directory::directed_input(event) {
                reply(event, "updatedInput", input)?;
            }
            hook::before(&event.call(), event.intent())?;
        }
        Moment::AfterCall | Moment::AfterFailedCall => {
            let alarms = hook::after(&event.call())?;
            // An edit that failed wrote nothing. It fails when somebody else has changed the file.
            let is_failed_edit = event.moment() == Moment::AfterFailedCall && !event.intent().is_open_ended;
            if !alarms.is_empty() && !is_failed_edit {
                return report(event, format, wording::report(&alarms));
            }
        }
        Moment::SessionStart => {
            if let Some(text) = wording::briefing(&hook::briefing(&event.folder()), &event.folder()) {
                reply(event, "additionalContext", text.into())?;
            }
        }
        Moment::Stop => {
            let open = hook::left_open(event.agent())?;
            if !open.is_empty() {
                return remind(event, format, wording::reminder(&open, &event.folder()));
            }
        }
        Moment::Other => {}
    }
    Ok(Exit::Clean)
}

fn report(event: &Event, format: Format, text: String) -> Result<Exit> {
    if format == Format::Json || event.wants_json() {
        reply(event, "additionalContext", text.into())?;
        return Ok(Exit::Clean);
    }
    output::to_stderr(&text);
    Ok(Exit::Trouble)
}

/// The agent gets one more turn, in which it reads `text`.
fn remind(event: &Event, format: Format, text: String) -> Result<Exit> {
    if format == Format::Json || event.wants_json() {
        return output::json(&json!({ "decision": "block", "reason": text }), true);
    }
    output::to_stderr(&text);
    Ok(Exit::Trouble)
}

/// A reply holds no decision, so the user's permissions apply as they would without the hook.
fn reply(event: &Event, key: &str, value: Value) -> Result<()> {
    output::json(&json!({ "hookSpecificOutput": { "hookEventName": event.name(), key: value } }), true)?;
    Ok(())
}
