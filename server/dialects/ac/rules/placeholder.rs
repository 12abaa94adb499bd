use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, is_flat, read};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::words::excerpt;
use crate::text::{Span, SpanOf, lines};

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "placeholder",
        severity: Severity::Warning,
        explanation: "Part of the template is still there: a `<fill>` line, a title or field in angle brackets, or its `Keep this shape` comment.",
        example: Example::new(PLAN, "- [ ] **Step 1**: <title>\n", "- [ ] **Step 1**: Index the notes\n"),
    },
    check,
};

fn check(cx: &AcCx, report: &mut Report) {
    if is_flat(cx.place) {
        return;
    }
    let fields = read::headers(cx)
        .all
        .iter()
        .chain(read::steps(cx).flat_map(|(_, step)| &step.all))
        .map(|field| field.value);
    let titles = read::steps(cx).map(|(task, _)| cx.task(task).title);
    let mut spans: Vec<Span> =
        fields.chain(titles).filter(|span| read::is_placeholder(&cx.text[*span])).collect();
    for line in lines(cx.text) {
        let content = line.text.trim();
        if content.starts_with("<!-- Keep this shape")
            || (content == "<fill>" && !cx.doc.outline().is_verbatim(line.start))
        {
            spans.push(cx.text.span_of(content));
        }
    }
    spans.sort_unstable();
    spans.dedup();
    for span in spans {
        report.add(
            span,
            format!("`{}` is left from the template; fill it in or remove it", excerpt(&cx.text[span])),
        );
    }
}
