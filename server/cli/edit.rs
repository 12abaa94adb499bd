//! The commands that change one item. Each is a verb and what it acts on.

use anyhow::{Result, bail};

use super::arguments::{AddArgs, EditCommand as Command, WriteArgs};
use super::claims::ClaimFlags;
use super::{Exit, performed};
use crate::analysis::operation::{Operation, Selector};
use crate::model::{ImpliedOrder, NestedBoxes, NewTask, Relation, Verb};
use crate::workspace::Workspace;

struct Invocation {
    operation: Operation,
    write: WriteArgs,
    claims: ClaimFlags,
    /// How the report of it starts.
    past_tense: &'static str,
}

pub fn run(workspace: &Workspace, command: Command) -> Result<Exit> {
    let Invocation { operation, write, claims, mut past_tense } = invocation(command)?;
    let workspace = Workspace { claims: claims.into(), ..workspace.clone() };
    let (place, performed) = workspace.perform_anywhere(write.file.as_deref(), &operation, write.dry_run)?;
    let is_under = matches!(&operation.verb, Verb::Add(new) if new.relation == Relation::Under);
    if is_under && place.dialect.form.nested_boxes == NestedBoxes::Criteria {
        past_tense = "Added a criterion to";
    }
    performed::report(&place, performed, &write, past_tense)
}

fn invocation(command: Command) -> Result<Invocation> {
    let on = |selector, write, past_tense, verb| Invocation {
        operation: Operation { selector, verb },
        write,
        claims: ClaimFlags::default(),
        past_tense,
    };
    let on_item = |item: super::arguments::ItemArgs, past_tense, verb| Invocation {
        claims: item.claims,
        ..on(Selector::Item(item.query), item.write, past_tense, verb)
    };
    Ok(match command {
        Command::Claim { item, all, claims, write, .. } => {
            let selector = match item {
                Some(query) => Selector::Item(query),
                None => Selector::Next(ImpliedOrder::ignored_if(all)),
            };
            Invocation { claims, ..on(selector, write, "Claimed", Verb::Claim) }
        }
        Command::Release(item) => on_item(item, "Released", Verb::Release),
        Command::Done { item, criterion: Some(criterion), .. } => {
            on_item(item, "Ticked a criterion of", Verb::Tick { criterion })
        }
        Command::Done { item, all, placement, .. } => {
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
        Command::Unblock(item) => {
            let selector = Selector::BlockedItem(item.query);
            Invocation { claims: item.claims, ..on(selector, item.write, "Unblocked", Verb::Reopen) }
        }
        Command::Priority { item, priority } => on_item(item, "Ranked", Verb::Priority(priority)),
        Command::Set { name, value, item, write } => {
            on(item.map_or(Selector::Plan, Selector::Item), write, "Set", Verb::Set { name, value })
        }
        Command::Add(AddArgs { title, after, under, depends_on, why, how, write }) => {
            let relation = if under.is_some() { Relation::Under } else { Relation::After };
            let selector = match after.or(under) {
                Some(query) => Selector::Item(query),
                None => Selector::Plan,
            };
            let new = NewTask { title, relation, depends_on, why, how, is_unwritten: false };
            on(selector, write, "Added", Verb::Add(new))
        }
        Command::Renumber(write) => on(Selector::Plan, write, "Renumbered", Verb::Renumber),
        Command::Archive { plan, dry_run, format } => {
            let past_tense = if dry_run { "Would archive" } else { "Archived" };
            on(Selector::Plan, WriteArgs { file: Some(plan), dry_run, format }, past_tense, Verb::Archive)
        }
        Command::Draft { title, defer_reason, resume_trigger, deliverable, write } => {
            let verb = Verb::Defer { title, reason: defer_reason, trigger: resume_trigger, deliverable };
            on(Selector::Plan, write, "Drafted", verb)
        }
    })
}
