use super::{TRACKER, open_items};
use crate::dialects::tracker::edits::add::{DELIVERABLES, DRAFT_FIELDS};
use crate::dialects::tracker::{Tracker, TrackerCx, item};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, State, Verb, WaitsOn, edits};
use crate::text::words::{folded, quoted};
use crate::text::{Edit, SpanOf};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "invalid-draft",
        severity: Severity::Error,
        explanation: "An item in Plan Drafts is not selfable, or its deliverable is not `research`, `plan` or `checklist`.",
        example: Example::new(
            TRACKER,
            "## Plan Drafts\n- [ ] Use a queue\n",
            "## Plan Drafts\n- [BLOCKED:P2:selfable] Use a queue\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in
        open_items(cx).filter(|&task| item::is_draft(cx, task) && cx.task(task).state != State::Unknown)
    {
        let is_misspelled = item::of(cx, task).blocked.is_some_and(|tag| !tag.is_valid);
        if item::reason(cx, task) != Some(WaitsOn::Nobody) && !is_misspelled {
            let retag = Verb::Block { note: None, priority: None, waits_on: Some(WaitsOn::Nobody) };
            report
                .add(
                    cx.task(task).marker,
                    format!("The draft {} is not selfable; retag or promote it", cx.name(task)),
                )
                .offer_verb(cx, "Retag as selfable", task, retag);
        }
        let Some(value) = edits::field(cx, task, &DRAFT_FIELDS[2..])
            .and_then(|node| node.field_value(cx.text).lines().next())
        else {
            continue;
        };
        if !DELIVERABLES.contains(&folded(value).split(' ').next().unwrap_or_default()) {
            let span = cx.text.span_of(value.trim_end());
            let finding = report
                .add(span, format!("{} is no deliverable; use research, plan or checklist", quoted(value)));
            DELIVERABLES
                .iter()
                .for_each(|kind| _ = finding.offer(format!("Change to {kind}"), Edit::replace(span, *kind)));
        }
    }
}
