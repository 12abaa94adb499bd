//! The commands that change one item. Each is a verb and what it acts on.

use std::time::Duration;

use anyhow::{Result, bail};

use super::arguments::{Format, WriteArgs};
use super::edit_arguments::{AddArgs, DoneArgs, EditCommand as Command, ItemArgs};
use super::{Exit, output, verify};
use crate::analysis::operation::{Operation, Selector};
use crate::commands;
use crate::commands::edit::{ClaimOutcome, DoneRequest, EditReport, NothingClaimed, Wait, claim_when_free};
use crate::disk::shown;
use crate::model::{NestedBoxes, NewTask, Note, Relation, Verb, WaitsOn};
use crate::workspace::Workspace;

struct Invocation {
    operation: Operation,
    write: WriteArgs,
    /// How the report of it starts.
    past_tense: &'static str,
}

impl Invocation {
    fn new(selector: Selector, write: WriteArgs, past_tense: &'static str, verb: Verb) -> Self {
        Self { operation: Operation { selector, verb }, write, past_tense }
    }

    fn on_item(item: ItemArgs, past_tense: &'static str, verb: Verb) -> Self {
        Self::new(Selector::Item(item.query), item.write, past_tense, verb)
    }
}

fn item_or_plan(query: Option<String>) -> Selector {
    match query {
        Some(query) => Selector::Item(query),
        None => Selector::Plan,
    }
}

pub fn run(workspace: &Workspace, command: Command) -> Result<Exit> {
    let (waits, timeout) = match command {
        Command::Claim { wait, timeout, .. } => (wait, timeout.map(Duration::from_secs)),
        _ => (false, None),
    };
    let runner = if let Command::Done(options) = &command { Some(options.runner) } else { None };
    let Invocation { operation, write, mut past_tense } = invocation(command)?;
    let file = write.file.as_deref();
    let edited = match &operation.selector {
        Selector::Next(wanted) if waits => {
            let on_waiting =
                |reason: &str| output::to_stderr(&output::printable_lines(&format!("Waiting: {reason}")));
            claim_when_free(workspace, &Wait { file, wanted, timeout, on_waiting })
        }
        Selector::Item(item) if let Some(runner) = &runner => {
            let (verb, dry_run) = (operation.verb.clone(), write.dry_run);
            commands::edit::done(workspace, DoneRequest { file, item, verb, dry_run, runner: Some(runner) })
        }
        _ => commands::edit(workspace, file, &operation, write.dry_run),
    };
    let report = match edited {
        Ok(report) => report,
        Err(error) => return report_nothing_claimed(&error.downcast()?, write.format, waits),
    };
    let is_under = matches!(&operation.verb, Verb::Add(new) if new.relation == Relation::Under);
    if is_under && report.place.dialect.form.nested_boxes == NestedBoxes::Criteria {
        past_tense = "Added a criterion to";
    }
    for warning in &report.warnings {
        output::warn(warning);
    }
    if write.format == Format::Text {
        output::to_stderr(&report.checks.iter().map(verify::check_text).collect::<String>());
    }
    let exit = output::report(write.format, &report, || as_text(&report, past_tense))?;
    // A worker's loop hands all of standard output back as the name of the task.
    if let (Format::Text, Some(item)) = (write.format, &report.item) {
        output::to_stderr(&output::maybe_done_line(item));
    }
    Ok(exit)
}

/// Only a caller that waits gets an exit code for each outcome.
fn report_nothing_claimed(nothing: &NothingClaimed, format: Format, waits: bool) -> Result<Exit> {
    let exit = match nothing.outcome {
        ClaimOutcome::Finished if waits => Exit::Finished,
        ClaimOutcome::Behind if waits => Exit::Behind,
        ClaimOutcome::Stuck if waits => Exit::Stuck,
        _ => Exit::Faults,
    };
    if exit == Exit::Faults {
        output::complain(&nothing.clone().into());
    } else {
        output::to_stderr(&output::printable_lines(&nothing.reason));
    }
    output::report(format, nothing, String::new)?;
    Ok(exit)
}

fn as_text(report: &EditReport, past_tense: &str) -> String {
    if let Some(destination) = &report.moved_to {
        return format!("{past_tense}: {} → {destination}\n", shown(&report.place.root));
    }
    let mut subject = match &report.item {
        Some(item) => output::item_line(item),
        None => shown(&report.place.main),
    };
    for path in &report.companions {
        subject += &format!(", {}", shown(path));
    }
    match &report.diff {
        _ if !report.changed => format!("Unchanged: {subject}\n"),
        Some(diff) if diff.is_empty() => {
            format!("Only the list of claims would change, and not the plan's file: {subject}\n")
        }
        Some(diff) => diff.clone(),
        None => format!("{past_tense}: {subject}\n"),
    }
}

fn invocation(command: Command) -> Result<Invocation> {
    Ok(match command {
        Command::Claim { item, choice, write, .. } => {
            let selector = match item {
                Some(query) => Selector::Item(query),
                None => Selector::Next(choice.wanted()),
            };
            Invocation::new(selector, write, "Claimed", Verb::Claim)
        }
        Command::Release(item) => Invocation::on_item(item, "Released", Verb::Release),
        Command::Skip { note, .. }
        | Command::Block { note: Some(note), .. }
        | Command::Done(DoneArgs { note: Some(note), .. })
            if note.trim().is_empty() =>
        {
            bail!("--note is empty; write a few words in it")
        }
        Command::Done(DoneArgs { item, criterion: Some(criterion), .. }) => {
            Invocation::on_item(item, "Ticked a criterion of", Verb::Tick { criterion })
        }
        Command::Done(DoneArgs { item, all, placement, note, unverified, .. }) => {
            let note = note.map(|text| Note { text, is_unverified: unverified });
            Invocation::on_item(item, "Done", Verb::Done { all, placement: placement.into(), note })
        }
        Command::Block { item, note, priority, reason } => {
            let past_tense = if reason == Some(WaitsOn::Nobody) { "Priority set" } else { "Blocked" };
            Invocation::on_item(item, past_tense, Verb::Block { note, priority, waits_on: reason })
        }
        Command::Skip { item, note } => Invocation::on_item(item, "Skipped", Verb::Skip { note }),
        Command::Reopen(item) => Invocation::on_item(item, "Reopened", Verb::Reopen),
        Command::Unblock(item) => Invocation::on_item(item, "Unblocked", Verb::Unblock),
        Command::Priority { item, priority } => {
            Invocation::on_item(item, "Priority set", Verb::Priority(priority))
        }
        Command::Set { name, value, item, write } => {
            Invocation::new(item_or_plan(item), write, "Set", Verb::Set { name, value })
        }
        Command::Add(AddArgs { title, after, under, depends_on, why, how, write }) => {
            let relation = if under.is_some() { Relation::Under } else { Relation::After };
            let new = NewTask { title, relation, depends_on, why, how, is_unwritten: false };
            Invocation::new(item_or_plan(after.or(under)), write, "Added", Verb::Add(new))
        }
        Command::Renumber(write) => Invocation::new(Selector::Plan, write, "Renumbered", Verb::Renumber),
        Command::Archive { plan, dry_run, format } => {
            let past_tense = if dry_run { "Would archive" } else { "Archived" };
            let write = WriteArgs { file: Some(plan), dry_run, format };
            Invocation::new(Selector::Plan, write, past_tense, Verb::Archive)
        }
        Command::Draft { title, defer_reason, resume_trigger, deliverable, write } => {
            let verb = Verb::Defer { title, reason: defer_reason, trigger: resume_trigger, deliverable };
            Invocation::new(Selector::Plan, write, "Drafted", verb)
        }
    })
}
