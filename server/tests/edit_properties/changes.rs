//! Everything that planls would do to a file: the actions and verbs at a cursor, the fixes, and tidy's steps.
//! The results leave here as plain text, so no invariant can take its bounds from the edit that it judges.

use super::request::{Change, Request};
use crate::analysis::operation::{Operation, Selector};
use crate::analysis::{actions, check, fix, operation};
use crate::dialects::tracker::{self, TrackerCx, tidy};
use crate::model::{ActionId, Cx, Finding, NewTask, Placement, Relation, TaskIndex, Verb};
use crate::tests::fixture::Fixture;
use crate::text::{Edit, Span, apply};

pub fn all(plan: &Fixture, cursor: usize) -> Vec<Change> {
    let mut changes = plan.cx(|cx| {
        if !cx.viewed.is_markdown() || !cx.views_main() {
            return Vec::new();
        }
        let findings = check::findings(cx);
        let mut changes = offered(cx, &findings, cursor);
        if let Some(task) = cx.plan.task_at(cursor, cx.text) {
            changes.extend(commanded(cx, task, cursor));
        }
        changes.push(change(cx, "check --fix", 0, fix::safe_edits(&findings).0));
        changes
    });
    let can_tidy = |cx: &Cx| tracker::is_tracker(cx.place) && cx.plan.conflicts.is_empty();
    if plan.cx(can_tidy) {
        changes.extend(plan.tracker_cx(tidied));
    }
    changes.retain(|change| change.after != plan.text());
    changes
}

fn change(cx: &Cx, verb: &str, cursor: usize, edits: Vec<Edit>) -> Change {
    let path = cx.viewed.path.to_string_lossy().into_owned();
    let request = Request { path, text: cx.text.to_owned(), cursor, verb: verb.to_owned() };
    Change { request, after: apply(cx.text, edits), archived: String::new() }
}

fn offered(cx: &Cx, findings: &[Finding], cursor: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    for mut offer in actions::at(cx, findings, Span::at(cursor)) {
        let action = &offer.action;
        let verb = match offer.fixes {
            Some(finding) if action.id == ActionId::Fix => findings[finding].rule.name,
            _ if action.argument.as_deref() == Some("Completed as one line") => "done --one-line",
            _ if matches!(action.verb(), Some(Verb::Done { .. })) => "done",
            _ => action.id.name(),
        };
        // A merge has properties of its own.
        if !matches!(verb, "merge-disk" | "merge-conflict") && offer.complete(cx).is_ok() {
            changes.push(change(cx, verb, cursor, offer.decision.edits));
        }
    }
    changes
}

/// What only the command line asks for: verbs with a note, and those that take all parts along.
fn commanded(cx: &Cx, task: TaskIndex, cursor: usize) -> Vec<Change> {
    let new = NewTask { title: "Follow up".into(), ..NewTask::default() };
    let verbs = [
        Verb::Done { all: true, placement: Placement::Move, note: None },
        Verb::Block { note: Some("no key".into()), priority: None, waits_on: None },
        Verb::Skip { note: "not needed".into() },
        Verb::Priority(1),
        Verb::Add(new.clone()),
        Verb::Add(NewTask { relation: Relation::Under, ..new }),
        Verb::Tick { criterion: format!(":{}", cx.line(cx.task(task).span.end.saturating_sub(1))) },
        Verb::Renumber,
    ];
    let item = format!(":{}", cx.line(cx.task(task).span.start));
    let mut changes = Vec::new();
    for verb in verbs {
        let name = verb.kind().name();
        let operation = Operation { selector: Selector::Item(item.clone()), verb };
        if let Ok(decision) = operation::decide(cx, &operation) {
            changes.push(change(cx, name, cursor, decision.edits));
        }
    }
    changes
}

fn tidied(cx: &TrackerCx) -> Vec<Change> {
    let step = |name: &str, edits: Vec<Edit>| change(cx, name, 0, edits);
    let (archives, edits) = tidy::archive::take(cx).unwrap_or_default();
    let mut archived = step("tidy archive", edits);
    for (_, entries) in archives {
        archived.archived += &tidy::archive::merged("", &entries);
    }
    vec![
        step("tidy move", tidy::move_to_completed(cx, &tidy::pending(cx), false).unwrap_or_default()),
        step("tidy priority", tidy::sort::sort(cx).0.unwrap_or_default()),
        step("tidy flowchart", tidy::mend_flowchart(cx).edits),
        step("tidy stamp", Vec::from_iter(tidy::recency::stamp(cx, "pm").unwrap_or_default())),
        archived,
    ]
}
