use rustc_hash::FxHashMap;

use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, requirements};
use crate::dialects::shared::boxes;
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::rules::{TASKS, WITH_PRD};
use crate::text::words::quoted;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "unreferenced-requirement",
        severity: Severity::Warning,
        explanation: "A requirement is declared, and no task lists it. A row of the Requirements Coverage section that \
        names a task or gives a reason also covers it. `RISK` labels need no covering.",
        example: Example::new(
            TASKS,
            "- [ ] **Index**\n  - **Requirements**: RISK-1\n",
            "- [ ] **Index**\n  - **Requirements**: FR-1, RISK-1\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    // Where no task cites anything, or some can't be seen, that is the one cause to report.
    if cx.plan.citations.is_empty() || !cx.plan.hidden.is_empty() {
        return;
    }
    let Some(declared) = requirements::declared(cx) else { return };
    let (mut answered, mut rows) = (Vec::new(), FxHashMap::default());
    for (citations, is_answered) in requirements::coverage_rows(cx) {
        rows.extend(citations.iter().map(|row| (row.first.label, row.first.span)));
        answered.extend(citations.into_iter().filter(|_| is_answered));
    }
    let uncovered = requirements::uncovered(cx, &declared, cx.plan.citations.iter().copied().chain(answered));
    let heading = cx.data.coverage.and_then(|section| cx.doc.outline().within(section).first());
    let fallback = heading.map_or_else(|| boxes::title_span(cx.doc), |heading| heading.body());
    for declaration in uncovered.into_iter().filter(|declaration| declaration.defined) {
        let is_elsewhere = declared.source.path != cx.place.main;
        let label = declared.spelling(declaration);
        let wording = declared.source.doc.as_str()
            [declaration.mention.span.end..declaration.body.end.max(declaration.mention.span.end)]
            .trim_start_matches(['*', ':', ' ', '|']);
        let wording =
            if is_elsewhere && !wording.is_empty() { format!(" {}", quoted(wording)) } else { String::new() };
        let span = rows.get(&declaration.mention.label).copied().unwrap_or(fallback);
        let finding = report.add(
            span,
            format!("No task lists {label}{wording}; add it to a task, or say in the coverage table why not"),
        );
        if is_elsewhere {
            finding.relate_in(
                declared.source.path.clone(),
                declaration.mention.span,
                format!("{label} is declared here"),
            );
        }
    }
}
