use super::TRACKER;
use crate::dialects::tracker::flowchart::{self, Drift};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::{SpanOf, words::quoted};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "flowchart-drift",
        severity: Severity::Warning,
        explanation: "A node of the Flow Chart has another priority than its item, or its item is finished. A node \
        belongs to the item with its label as the title, or with the path given under `Node Plan Mappings`.",
        example: Example::new(
            TRACKER,
            "## Flow Chart\n    graph TD\n    A[\"[P2] Retry uploads\"]\n## Progress\n- [BLOCKED:P0:selfable] Retry uploads\n",
            "## Flow Chart\n    graph TD\n    A[\"[P0] Retry uploads\"]\n## Progress\n- [BLOCKED:P0:selfable] Retry uploads\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for node in flowchart::nodes(cx) {
        let (Some(drift), Some(task)) = (flowchart::drift(cx, &node), node.task) else { continue };
        let (id, label) = (node.id.to_owned(), quoted(node.label));
        let (span, message, title) = match drift {
            Drift::Priority(right) => (
                node.priority.unwrap_or(node.id),
                format!("The item {label} is P{right}; relabel its node"),
                format!("Relabel as P{right}"),
            ),
            Drift::Finished => (
                node.id,
                format!("The item {label} is finished; remove its node"),
                "Remove the node and its edges".into(),
            ),
        };
        let finding =
            report.add(cx.text.span_of(span), message).relate(cx.task(task).title, "The node's item");
        finding.offer_with(|| Action::of_outcome(&title, Ok(flowchart::mend(cx, |other| other == id))));
    }
}
