//! The commands that change one item, through the same functions as the code actions.

use anyhow::{Result, bail};
use serde_json::json;

use super::arguments::{Edit as Command, Format, Write};
use super::status::Item;
use super::{Exit, output, target};
use crate::analysis::{actions, select};
use crate::dialects::tracker::edits::add;
use crate::model::{Cx, Placement, Verb};
use crate::text::{Edit, apply};
use crate::workspace::{Refusal, Workspace};

/// The task that the edits are about, unless they add it.
type Decision = Result<(Option<usize>, Vec<Edit>), String>;

pub fn run(workspace: &Workspace, command: Command) -> Result<Exit> {
    let on_item = |query: &str, write: &Write, said, verb: Verb| {
        commit(workspace, write, false, said, |cx| {
            let is_reopening = matches!(verb, Verb::Reopen);
            let task = select::task(cx, query, |task| {
                if is_reopening {
                    cx.task(task).state != crate::model::State::Open
                } else {
                    !cx.task(task).state.is_finished()
                }
            })?;
            Ok((Some(task), cx.place.dialect.apply(cx, task, &verb)?))
        })
    };
    match command {
        Command::Claim { item: Some(query), take_from, write, .. } => {
            on_item(&query, &write, "Claimed", Verb::Claim { take_from })
        }
        Command::Claim { write, .. } => commit(workspace, &write, false, "Claimed", |cx| {
            let can_claim = |&task: &usize| {
                cx.task(task).state != crate::model::State::Active && !cx.plan.is_in_conflict(task)
            };
            let task =
                cx.place.dialect.startable(cx).into_iter().find(can_claim).ok_or_else(|| {
                    format!("nothing can start now: {}", cx.place.dialect.status(cx).reason)
                })?;
            Ok((Some(task), cx.place.dialect.apply(cx, task, &Verb::START)?))
        }),
        Command::Release(item) => on_item(&item.query, &item.write, "Released", Verb::Release),
        Command::Done { item, all, one_line } => on_item(
            &item.query,
            &item.write,
            "Done",
            Verb::Done { all, placement: if one_line { Placement::MoveAsOneLine } else { Placement::Move } },
        ),
        Command::Skip { note, .. } | Command::Block { note: Some(note), .. } if note.trim().is_empty() => {
            bail!("--note is empty")
        }
        Command::Block { item, note, priority, reason } => {
            on_item(&item.query, &item.write, "Blocked", Verb::Block { note, priority, reason })
        }
        Command::Skip { item, note } => on_item(&item.query, &item.write, "Skipped", Verb::Skip { note }),
        Command::Reopen(item) => on_item(&item.query, &item.write, "Reopened", Verb::Reopen),
        Command::Priority { item, priority } => {
            on_item(&item.query, &item.write, "Ranked", Verb::Priority(priority))
        }
        Command::Set { name, value, item, write } => commit(workspace, &write, false, "Set", |cx| {
            let task = item.as_deref().map(|query| select::task(cx, query, |_| true)).transpose()?;
            Ok((task, cx.place.dialect.set(cx, task, &name, &value)?))
        }),
        Command::Add { title, why, how, write } => {
            commit(workspace, &write, true, "Added", |cx| Ok((None, add::item(cx, &title, &why, &how)?)))
        }
        Command::Draft { title, defer_reason, resume_trigger, deliverable, write } => {
            commit(workspace, &write, true, "Drafted", |cx| {
                Ok((None, add::draft(cx, &title, [&defer_reason, &resume_trigger, &deliverable])?))
            })
        }
    }
}

fn commit(
    workspace: &Workspace,
    write: &Write,
    needs_tracker: bool,
    said: &str,
    decide: impl Fn(&Cx) -> Decision,
) -> Result<Exit> {
    let place = target::one_plan(workspace, write.file.as_deref(), needs_tracker)?;
    let (change, (item, caution)) = workspace.update(&place, write.dry_run, |opened| {
        let (cx, mut task) = (opened.cx(), None);
        let edits = actions::guarded(&cx, || decide(&cx).map(|(chosen, edits)| (task = chosen, edits).1))
            .map_err(Refusal)?;
        let (caution, text) = (cx.place.dialect.caution(&cx, &edits), apply(cx.text, edits.clone()));
        let after = opened.subject.with_text(text.clone(), &opened.view);
        let after = after.cx(cx.facts);
        if after.viewed.excess().is_some() {
            bail!(Refusal("this would take the file past a limit; archive or split it first".into()));
        }
        let item = follow(&cx, &after, task, &edits)
            .map(|task| Item::new(&after, task))
            .or(task.map(|task| Item::new(&cx, task)));
        Ok((text, (item, caution)))
    })?;
    let (changed, diff) =
        (change.old != change.new, write.dry_run.then(|| output::diff(&place.main, &change)));
    caution.iter().for_each(|caution| output::warn(&format!("this {caution}")));
    let subject = item.as_ref().map_or_else(|| crate::workspace::shown(&place.main), Item::to_string);
    match (write.format, diff) {
        (Format::Json, Some(diff)) => {
            output::json(&json!({ "changed": changed, "item": item, "diff": diff }), false)
        }
        (Format::Json, None) => output::json(&json!({ "changed": changed, "item": item }), false),
        (Format::Text, _) if !changed => output::print(&format!("Unchanged: {subject}\n")),
        (Format::Text, Some(diff)) => output::print(&diff),
        (Format::Text, None) => output::print(&format!("{said}: {subject}\n")),
    }
}

/// Where the task is after the edits: in its place, or in the text that they insert.
fn follow(before: &Cx, after: &Cx, task: Option<usize>, edits: &[Edit]) -> Option<usize> {
    let title = task.map(|task| before.task(task).title);
    if title.is_some_and(|title| {
        !edits.iter().any(|edit| edit.span.start < title.start && title.end <= edit.span.end)
    }) {
        return task.filter(|&task| task < after.plan.tasks.len());
    }
    let mut shift = 0isize;
    edits.iter().find_map(|edit| {
        let start = edit.span.start.saturating_add_signed(shift);
        shift += edit.text.len() as isize - edit.span.len() as isize;
        after.plan.tasks.iter().position(|task| (start..start + edit.text.len()).contains(&task.title.start))
    })
}
