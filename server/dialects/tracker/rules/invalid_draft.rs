use super::{TRACKER, open_items, retag};
use crate::dialects::tracker::edits::add::{DELIVERABLES, DRAFT_FIELDS};
use crate::dialects::tracker::{Tracker, TrackerCx, item};
use crate::model::{DialectRule, Report, Severity, State, TaskIndex, WaitsOn, edits};
use crate::text::words::{folded, quoted};
use crate::text::{Edit, SpanOf};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "invalid-draft",
    severity: Severity::Error,
    explanation: "An item in Plan Drafts is not `selfable` (waiting on nobody), or its deliverable \
        is not `research`, \
        `plan` or `checklist`.",
    example_in: TRACKER,
    bad: "## Plan Drafts\n- [ ] Use a queue\n",
    good: "## Plan Drafts\n- [BLOCKED:P2:selfable] Use a queue\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in open_items(cx) {
        if item::is_draft(cx, task) && cx.task(task).state != State::Unknown {
            check_tag(cx, task, report);
            check_deliverable(cx, task, report);
        }
    }
}

fn check_tag(cx: &TrackerCx, task: TaskIndex, report: &mut Report) {
    let is_misspelled = item::of(cx, task).blocked.is_some_and(|tag| !tag.is_valid);
    if is_misspelled || item::reason(cx, task) == Some(WaitsOn::Nobody) {
        return;
    }
    let name = cx.name(task);
    let message = format!(
        "The draft {name} lacks a tag such as `[BLOCKED:P2:selfable]`, which says that it waits on \
            nobody; retag it, or move it out of Plan Drafts"
    );
    let finding = report.add(cx.task(task).marker, message);
    finding.offer_verb("Retag as selfable (it waits on nobody)", task, retag(WaitsOn::Nobody));
}

fn check_deliverable(cx: &TrackerCx, task: TaskIndex, report: &mut Report) {
    let [.., field_name] = DRAFT_FIELDS;
    let Some(field) = edits::field(cx, task, &[field_name]) else { return };
    let Some(value) = field.field_value(cx.text).lines().next() else { return };
    let words = folded(value);
    let first_word = words.split(' ').next().unwrap_or_default();
    if DELIVERABLES.contains(&first_word) {
        return;
    }
    let span = cx.text.span_of(value.trim_end());
    let message = format!("{} is not a valid deliverable; use research, plan or checklist", quoted(value));
    // One word is a wrong value, and more are a description.
    let remark = if words.contains(' ') { format!(" ({})", &cx.text[span]) } else { String::new() };
    let finding = report.add(span, message);
    for deliverable in DELIVERABLES {
        finding
            .offer(format!("Change to {deliverable}"), Edit::replace(span, deliverable.to_owned() + &remark));
    }
}
