//! The tools that change one item. Each is a verb and what it acts on.

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::Value;

use super::arguments::{Arguments, BlockReason};
use crate::analysis::operation::{Operation, Selector};
use crate::commands;
use crate::commands::edit::{DoneRequest, EditReport};
use crate::disk::{current_folder, real};
use crate::git::repository_holding;
use crate::model::{NewTask, Note, Placement, Relation, Verb, WaitsOn};
use crate::workspace::{ClaimOptions, Workspace};

#[derive(Serialize)]
struct EditAnswer {
    #[serde(flatten)]
    report: EditReport,
    /// The top of the worktree that holds the plan.
    checkout: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

pub fn claim(arguments: &Arguments) -> Result<Operation> {
    let names_item = !arguments.item.is_empty();
    if names_item == arguments.next {
        bail!("give either `item` or next=true");
    }
    let verb = Verb::Claim;
    if names_item {
        return on_item(arguments, verb);
    }
    if arguments.take_from.is_some() {
        bail!("`take_from` needs `item`");
    }
    Ok(Operation { selector: Selector::Next(arguments.wanted()), verb })
}

pub fn release(arguments: &Arguments) -> Result<Operation> {
    on_item(arguments, Verb::Release)
}

pub fn done(arguments: &Arguments) -> Result<Operation> {
    if arguments.unverified && arguments.note.is_none() {
        bail!("`unverified` needs a `note` that says why");
    }
    let note = arguments.note.clone().map(|text| Note { text, is_unverified: arguments.unverified });
    let verb = match arguments.criterion.clone() {
        Some(_) if note.is_some() => bail!("a `note` is for a whole task; leave out `criterion`"),
        Some(_) if arguments.all => bail!("give `criterion` or `all`, not both"),
        Some(criterion) => Verb::Tick { criterion },
        None => Verb::Done { all: arguments.all, placement: Placement::ByHabit, note },
    };
    on_item(arguments, verb)
}

pub fn block(arguments: &Arguments) -> Result<Operation> {
    let priority = arguments.priority.map(|priority| priority as u8);
    let waits_on = arguments.reason.map(|reason| match reason {
        BlockReason::External => WaitsOn::Others,
        BlockReason::Selfable => WaitsOn::Nobody,
    });
    on_item(arguments, Verb::Block { note: arguments.note.clone(), priority, waits_on })
}

pub fn skip(arguments: &Arguments) -> Result<Operation> {
    on_item(arguments, Verb::Skip { note: arguments.note.clone().unwrap_or_default() })
}

pub fn reopen(arguments: &Arguments) -> Result<Operation> {
    on_item(arguments, Verb::Reopen)
}

pub fn add(arguments: &Arguments) -> Result<Operation> {
    let (selector, relation) = match (&arguments.after, &arguments.under) {
        (Some(_), Some(_)) => bail!("give `after` or `under`, not both"),
        (Some(item), None) => (Selector::Item(item.clone()), Relation::After),
        (None, Some(item)) => (Selector::Item(item.clone()), Relation::Under),
        (None, None) => (Selector::Plan, Relation::After),
    };
    let new = NewTask {
        title: arguments.title.clone(),
        relation,
        depends_on: arguments.depends_on.clone(),
        why: arguments.why.clone(),
        how: arguments.how.clone(),
        is_unwritten: false,
    };
    Ok(Operation { selector, verb: Verb::Add(new) })
}

fn on_item(arguments: &Arguments, verb: Verb) -> Result<Operation> {
    Ok(Operation { selector: Selector::Item(arguments.item.clone()), verb })
}

pub fn perform(mut workspace: Workspace, arguments: &Arguments, operation: &Operation) -> Result<Value> {
    workspace.claims = ClaimOptions {
        take_from: arguments.take_from.clone(),
        is_local: arguments.local,
        local_option: Some("local=true"),
    };
    let (file, dry_run) = (arguments.file.as_deref(), arguments.dry_run);
    let report = match (&operation.selector, operation.verb.clone()) {
        // This server runs outside the agent's sandbox, so it gets no runner.
        (Selector::Item(item), verb @ (Verb::Done { .. } | Verb::Tick { .. })) => {
            commands::edit::done(&workspace, DoneRequest { file, item, verb, dry_run, runner: None })?
        }
        _ => commands::edit(&workspace, file, operation, dry_run)?,
    };
    let warning = if report.warnings.is_empty() { None } else { Some(report.warnings.join("; ")) };
    let plan = real(&report.place.main);
    let current = current_folder();
    let checkout = repository_holding(&plan).unwrap_or(&current).to_string_lossy().into_owned();
    Ok(serde_json::to_value(EditAnswer { report, checkout, warning })?)
}
