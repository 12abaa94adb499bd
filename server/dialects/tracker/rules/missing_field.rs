use super::{TRACKER, open_items};
use crate::dialects::tracker::edits::add::DRAFT_FIELDS;
use crate::dialects::tracker::{Tracker, TrackerCx, item, section};
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity, State, edits};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "missing-field",
        severity: Severity::Warning,
        explanation: "An open top-level item lacks `Why` or `How to apply`, or a draft lacks one of its three fields. \
        Whoever picks it up has none of the writer's context.",
        example: Example::new(
            TRACKER,
            "## Progress\n- [ ] Retry uploads\n",
            "## Progress\n- [ ] Retry uploads\n  - **Why**: A timeout loses the batch\n  - **How to apply**: Back off three times\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in open_items(cx).filter(|&task| cx.node(task).depth == 0) {
        let purpose = section::of(cx, task).purpose;
        let needed: &[&'static str] = match cx.task(task).state {
            _ if item::is_draft(cx, task) => &DRAFT_FIELDS,
            State::Open if purpose.is_active() || purpose == section::Purpose::Hold => {
                &["Why", "How to apply"]
            }
            _ => continue,
        };
        let (mut absent, mut empty) = (Vec::new(), Vec::new());
        for &name in needed {
            match edits::field(cx, task, &[name]) {
                None => absent.push(name),
                Some(node) if node.field_value(cx.text).is_empty() => empty.push((name, node.text())),
                Some(_) => {}
            }
        }
        if let Some((name, span)) = empty.first().filter(|_| absent.is_empty()) {
            report.add(*span, format!("`{name}` is empty; fill it in"));
        } else if !absent.is_empty() {
            let message =
                format!("{} lacks `{}`; add what is missing", cx.name(task), absent.join("` and `"));
            report.add(cx.task(task).name_span(), message).offer_with(|| {
                let lines: Vec<String> = absent.iter().map(|name| format!("**{name}**: ")).collect();
                [Action::new(
                    format!("Add {}", absent.join(" and ")),
                    vec![edits::append_children(cx, task, &lines)],
                )]
            });
        }
    }
}
