use super::PLAN;
use crate::dialects::ac::{Ac, AcCx};
use crate::dialects::{ac::is_flat, shared::boxes};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::words::{folded, pattern};
use crate::text::{Span, SpanOf};

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "open-question",
        severity: Severity::Info,
        explanation: "A delivered plan still lists open questions, or has `TDD: none` without an entry under Risks \
        Accepted. The executor can't ask, so it will guess.",
        example: Example::new(PLAN, "## Open Questions\n- Do we stem words?\n", "## Open Questions\nNone.\n"),
    },
    check,
};

fn check(cx: &AcCx, report: &mut Report) {
    if is_flat(cx.place) || cx.has("checkpoint.json") {
        return;
    }
    let has_content = |section: Span| {
        let words = cx
            .doc
            .outline()
            .within(section)
            .iter()
            .filter(|node| {
                !node.mark.is_ticked() && !matches!(node.kind, crate::syntax::Kind::Comment { .. })
            })
            .map(|node| folded(&cx.text[node.body()]));
        words.into_iter().any(|words| {
            !matches!(words.split(' ').next(), None | Some("" | "none" | "no" | "n" | "fill" | "resolved"))
        })
    };
    if let Some((heading, _)) = boxes::section(cx.doc, |words| words.starts_with("open question"))
        .filter(|(_, section)| has_content(*section))
    {
        report.add(
            heading.body(),
            "This plan is delivered with open questions; settle them, or move them to Risks Accepted",
        );
    }
    let none = pattern!(r"(?mR)^[ *+-]*TDD[*: `]+(none)").captures(cx.text).and_then(|found| found.get(1));
    let is_accepted = || {
        boxes::section(cx.doc, |words| words == "risks accepted")
            .is_some_and(|(_, section)| has_content(section))
    };
    if let Some(none) = none.filter(|_| !is_accepted()) {
        report.add(
            cx.text.span_of(none.as_str()),
            "`TDD: none` is a risk; give it an entry under Risks Accepted",
        );
    }
}
