use super::{TRACKER, open_items};
use crate::dialects::tracker::edits::add::DRAFT_FIELDS;
use crate::dialects::tracker::{Tracker, TrackerCx, item, section};
use crate::model::{Action, DialectRule, Report, Severity, State, TaskIndex, edits};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "missing-field",
    severity: Severity::Warning,
    explanation: "An open top-level item lacks `Why` or `How to apply`, or a draft lacks one of its \
        three fields. Whoever picks it up has none of the writer's context.",
    example_in: TRACKER,
    bad: "## Progress\n- [ ] Retry uploads\n",
    good: concat!(
        "## Progress\n",
        "- [ ] Retry uploads\n",
        "  - **Why**: A timeout loses the batch\n",
        "  - **How to apply**: Back off three times\n",
    ),
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in open_items(cx) {
        let mut absent = Vec::new();
        let mut first_empty = None;
        for &name in needed_fields(cx, task) {
            let Some(field) = edits::field(cx, task, &[name]) else {
                absent.push(name);
                continue;
            };
            if first_empty.is_none() && field.field_value(cx.text).is_empty() {
                first_empty = Some((name, field));
            }
        }
        if !absent.is_empty() {
            let message =
                format!("{} lacks `{}`; add what is missing", cx.name(task), absent.join("` and `"));
            report.add(cx.task(task).name_span(), message).offer_with(|| [add_fields(cx, task, &absent)]);
        } else if let Some((name, field)) = first_empty {
            report.add(field.text(), format!("`{name}` is empty; fill it in"));
        }
    }
}

fn needed_fields(cx: &TrackerCx, task: TaskIndex) -> &'static [&'static str] {
    if cx.node(task).depth > 0 {
        &[]
    } else if item::is_draft(cx, task) {
        &DRAFT_FIELDS
    } else if cx.task(task).state == State::Open && section::of(cx, task).purpose.holds_unfinished_work() {
        &["Why", "How to apply"]
    } else {
        &[]
    }
}

fn add_fields(cx: &TrackerCx, task: TaskIndex, names: &[&str]) -> Action {
    let lines: Vec<String> = names.iter().map(|name| format!("**{name}**: ")).collect();
    Action::new(format!("Add {}", names.join(" and ")), vec![edits::append_children(cx, task, &lines)])
}
