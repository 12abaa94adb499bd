use super::TRACKER;
use crate::dialects::tracker::flowchart::{self, ChartNode, Drift};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{Action, DialectRule, Report, Severity};
use crate::text::SpanOf;
use crate::text::words::quoted;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "flowchart-drift",
    severity: Severity::Warning,
    explanation: "A node of the Flow Chart shows a different priority from its item, or its item is \
        finished. A node belongs to the item whose title is its label, or which cites the path given for \
        it under `Node Plan Mappings`.",
    example_in: TRACKER,
    bad: concat!(
        "## Flow Chart\n",
        "    graph TD\n",
        "    A[\"[P2] Retry uploads\"]\n",
        "## Progress\n",
        "- [BLOCKED:P0:selfable] Retry uploads\n",
    ),
    good: concat!(
        "## Flow Chart\n",
        "    graph TD\n",
        "    A[\"[P0] Retry uploads\"]\n",
        "## Progress\n",
        "- [BLOCKED:P0:selfable] Retry uploads\n",
    ),
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for node in flowchart::nodes(cx) {
        let Some(task) = node.task else { continue };
        let Some(drift) = flowchart::drift(cx, &node) else { continue };
        let label = quoted(node.label);
        let finding = match drift {
            Drift::Priority(right) => {
                let span = cx.text.span_of(node.priority.unwrap_or(node.id));
                report
                    .add(
                        span,
                        format!(
                            "The item {label} has the priority P{right}, but this node shows \
                        another; relabel it"
                        ),
                    )
                    .offer_with(|| fix(cx, &node, &format!("Relabel as P{right}")))
            }
            Drift::Finished => report
                .add(
                    cx.text.span_of(node.id),
                    format!("The item {label} is finished; remove its node from the chart"),
                )
                .offer_with(|| fix(cx, &node, "Remove the node and its edges")),
        };
        finding.relate(cx.task(task).title, "The node's item");
    }
}

fn fix(cx: &TrackerCx, node: &ChartNode, title: &str) -> Option<Action> {
    Action::of_outcome(
        title,
        Ok(flowchart::fix(cx, |other| other.graph == node.graph && other.id == node.id).edits),
    )
}
