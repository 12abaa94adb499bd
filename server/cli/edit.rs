//! The commands that change one item. Each is a verb and what it acts on.

use anyhow::{Result, bail};

use super::arguments::{EditCommand as Command, Format, WriteArgs};
use super::{Exit, next, output};
use crate::analysis::operation::{Operation, Selector};
use crate::model::Verb;
use crate::workspace::{ItemSummary, Workspace, shown};

struct Invocation {
    operation: Operation,
    write: WriteArgs,
    /// How the report of it starts.
    past_tense: &'static str,
}

#[derive(serde::Serialize)]
struct EditJson {
    changed: bool,
    item: Option<ItemSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

pub fn run(workspace: &Workspace, command: Command) -> Result<Exit> {
    let Invocation { operation, write, past_tense } = invocation(command)?;
    let (place, performed) = workspace.perform_anywhere(write.file.as_deref(), &operation, write.dry_run)?;
    if let Some(caution) = &performed.caution {
        output::warn(&format!("this {caution}"));
    }
    let changed = performed.change.old != performed.change.new;
    let diff = if write.dry_run { Some(output::diff(&place.main, &performed.change)) } else { None };
    if write.format == Format::Json {
        return output::json(&EditJson { changed, item: performed.item, diff }, false);
    }
    let subject = match &performed.item {
        Some(item) => output::item_line(item),
        None => shown(&place.main),
    };
    match diff {
        _ if !changed => output::print(&format!("Unchanged: {subject}\n")),
        Some(diff) => output::print(&diff),
        None => output::print(&format!("{past_tense}: {subject}\n")),
    }
}

fn invocation(command: Command) -> Result<Invocation> {
    let on = |selector, write, past_tense, verb| Invocation {
        operation: Operation { selector, verb },
        write,
        past_tense,
    };
    let on_item = |item: super::arguments::ItemArgs, past_tense, verb| {
        on(Selector::Item(item.query), item.write, past_tense, verb)
    };
    Ok(match command {
        Command::Claim { item, all, take_from, write, .. } => {
            let selector = match item {
                Some(query) => Selector::Item(query),
                None => Selector::Next(next::implied_order(all)),
            };
            on(selector, write, "Claimed", Verb::Claim { take_from })
        }
        Command::Release(item) => on_item(item, "Released", Verb::Release),
        Command::Done { item, all, placement } => {
            on_item(item, "Done", Verb::Done { all, placement: placement.into() })
        }
        Command::Skip { note, .. } | Command::Block { note: Some(note), .. } if note.trim().is_empty() => {
            bail!("--note is empty")
        }
        Command::Block { item, note, priority, reason } => {
            on_item(item, "Blocked", Verb::Block { note, priority, waits_on: reason.map(Into::into) })
        }
        Command::Skip { item, note } => on_item(item, "Skipped", Verb::Skip { note }),
        Command::Reopen(item) => on_item(item, "Reopened", Verb::Reopen),
        Command::Priority { item, priority } => on_item(item, "Ranked", Verb::Priority(priority)),
        Command::Set { name, value, item, write } => {
            on(item.map_or(Selector::Plan, Selector::Item), write, "Set", Verb::Set { name, value })
        }
        Command::Add { title, why, how, write } => {
            on(Selector::Plan, write, "Added", Verb::Add { title, why, how })
        }
        Command::Draft { title, defer_reason, resume_trigger, deliverable, write } => {
            let verb = Verb::Defer { title, reason: defer_reason, trigger: resume_trigger, deliverable };
            on(Selector::Plan, write, "Drafted", verb)
        }
    })
}
