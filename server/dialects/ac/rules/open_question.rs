use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, is_flat};
use crate::dialects::shared::sections::section;
use crate::model::{DialectRule, Report, Severity};
use crate::syntax::{Document, Kind, Node};
use crate::text::words::{folded, pattern};
use crate::text::{Span, SpanOf};

pub static RULE: DialectRule<Ac> = DialectRule {
    name: "open-question",
    severity: Severity::Info,
    explanation: "Planning is over, but the plan still lists open questions, or has `TDD: none` without an \
        entry under Risks Accepted. The agent that carries out the plan can't ask, so it will guess.",
    example_in: PLAN,
    bad: "## Open Questions\n- Do we stem words?\n",
    good: "## Open Questions\nNone.\n",
    check,
};

/// A line that starts with one of these lists nothing. The `n` is that of `N/A`.
const NO_ENTRY: [&str; 5] = ["none", "no", "n", "fill", "resolved"];

fn check(cx: &AcCx, report: &mut Report) {
    if is_flat(cx.place) || cx.has("checkpoint.json") {
        return;
    }
    if let Some((heading, section)) = section(cx.doc, |words| words.starts_with("open question"))
        && has_entry(cx.doc, section)
    {
        let message = "Planning is over, but these questions are still open; answer them, or move them to Risks \
                Accepted";
        report.add(heading.body(), message);
    }
    if let Some(found) = pattern!(r"(?mR)^[ *+-]*TDD[*: `]+(none)").captures(cx.text)
        && !accepts_a_risk(cx.doc)
    {
        report.add(
            cx.text.span_of(&found[1]),
            "`TDD: none` means that no tests are written first; list that under Risks Accepted",
        );
    }
}

fn accepts_a_risk(doc: &Document) -> bool {
    let Some((_, section)) = section(doc, |words| words == "risks accepted") else { return false };
    has_entry(doc, section)
}

fn has_entry(doc: &Document, section: Span) -> bool {
    doc.outline().within(section).iter().any(|node| is_entry(doc.as_str(), node))
}

fn is_entry(text: &str, node: &Node) -> bool {
    if node.mark.is_ticked() || matches!(node.kind, Kind::Comment { .. }) {
        return false;
    }
    let words = folded(&text[node.body()]);
    words.split_whitespace().next().is_some_and(|first| !NO_ENTRY.contains(&first))
}
