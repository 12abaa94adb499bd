use super::PLAN;
use crate::dialects::ac::fields::is_placeholder;
use crate::dialects::ac::{Ac, AcCx, is_flat, read};
use crate::dialects::shared::placeholders;
use crate::model::{DialectRule, Report, Severity};
use crate::text::{Span, SpanOf, lines};

pub static RULE: DialectRule<Ac> = DialectRule {
    name: "placeholder",
    severity: Severity::Warning,
    explanation: "Part of the template is still there: a `<fill>` line, a title or field in angle \
        brackets, or its `Keep this shape` comment.",
    example_in: PLAN,
    bad: "- [ ] **Step 1**: <title>\n",
    good: "- [ ] **Step 1**: Index the notes\n",
    check,
};

fn check(cx: &AcCx, report: &mut Report) {
    if !is_flat(cx.place) {
        placeholders::report(cx.text, &find(cx), report);
    }
}

/// All that is left of the template, in order.
pub fn find(cx: &AcCx) -> Vec<Span> {
    let mut spans: Vec<Span> = cx.data.headers.all.iter().map(|header| header.value).collect();
    for (_, step) in read::steps(cx) {
        spans.extend(step.fields.all.iter().map(|field| field.value));
    }
    spans.retain(|span| is_placeholder(&cx.text[*span]));
    for (task, _) in read::steps(cx) {
        if read::is_unwritten(cx, task) {
            spans.push(cx.task(task).title);
        }
    }
    for line in lines(cx.text) {
        let content = line.text.trim();
        let is_unfilled = content == "<fill>" && !cx.doc.outline().is_verbatim(line.start);
        if is_unfilled || content.starts_with("<!-- Keep this shape") {
            spans.push(cx.text.span_of(content));
        }
    }
    spans.sort_unstable();
    spans.dedup();
    spans
}
