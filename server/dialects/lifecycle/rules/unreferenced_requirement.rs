use rustc_hash::FxHashMap;

use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, coverage, requirements};
use crate::dialects::shared::sections::title_span;
use crate::model::{Declaration, DialectRule, Report, Requirements, Severity};
use crate::rules::{PRD, TASKS};
use crate::text::Span;
use crate::text::words::quoted;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "unreferenced-requirement",
    severity: Severity::Warning,
    explanation: "A requirement is declared, and no task lists it. A row of the Requirements Coverage \
        section that names a task or gives a reason also covers it. A `RISK` label needs no task.",
    example_in: TASKS.beside(&[PRD]),
    bad: "- [ ] **Index**\n  - **Requirements**: RISK-1\n",
    good: "- [ ] **Index**\n  - **Requirements**: FR-1, RISK-1\n",
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    // Where no task cites anything, or some can't be seen, that is the one cause to report.
    if cx.plan.citations.is_empty() || !cx.plan.hidden.is_empty() {
        return;
    }
    let Some(declared) = requirements::declared(cx, requirements::prd(cx)) else { return };
    let mut answered = Vec::new();
    let mut row_of_label = FxHashMap::default();
    for row in coverage::rows(cx) {
        for citation in &row.labels {
            row_of_label.insert(citation.first.label, citation.first.span);
        }
        if row.is_answered {
            answered.extend(row.labels);
        }
    }
    let heading = heading_span(cx);
    for declaration in coverage::uncovered(cx, &declared, &answered) {
        if declaration.defined {
            let span = row_of_label.get(&declaration.mention.label).copied().unwrap_or(heading);
            report_declaration(cx, report, span, &declared, declaration);
        }
    }
}

/// The heading of the coverage section, or else the file's title.
fn heading_span(cx: &LifecycleCx) -> Span {
    match cx.doc.outline().within(cx.data.coverage.unwrap_or_default()).first() {
        Some(heading) => heading.body(),
        None => title_span(cx.doc),
    }
}

fn report_declaration(
    cx: &LifecycleCx,
    report: &mut Report,
    span: Span,
    declared: &Requirements,
    declaration: &Declaration,
) {
    let source = &declared.source;
    let is_in_prd = source.path != cx.place.main;
    let label = declared.spelling(declaration);
    let wording = declared.behind_label(declaration).trim_start_matches(['*', ':', ' ', '|']);
    let mut message = format!("No task lists {label}");
    if is_in_prd && !wording.is_empty() {
        message += &format!(" {}", quoted(wording));
    }
    message += "; add it to a task's `Requirements`, or say under Requirements Coverage why it needs no task";
    let finding = report.add(span, message);
    if is_in_prd {
        finding.relate_in(source.path.clone(), declaration.mention.span, format!("{label} is declared here"));
    }
}
