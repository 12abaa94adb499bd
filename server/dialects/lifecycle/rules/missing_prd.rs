use crate::dialects::lifecycle::locate::{is_under_plans, prd_comment};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, requirements};
use crate::dialects::shared::sections::title_span;
use crate::model::{DialectRule, Report, Severity};
use crate::rules::TASKS;
use crate::text::words::excerpt;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "missing-prd",
    severity: Severity::Warning,
    explanation: "A task list under `plans/` has no PRD beside it or where its `<!-- PRD: … -->` \
        comment points. Its requirement labels then mean nothing. `idea-to-prd` can rebuild one.",
    example_in: TASKS.beside(&[("docs/search.md", "# Search\n")]),
    bad: "<!-- PRD: docs/find.md -->\n",
    good: "<!-- PRD: docs/search.md -->\n",
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    if !is_under_plans(cx.place.home()) || cx.has("prd.md") || requirements::prd(cx).is_some() {
        return;
    }
    if let Some(path) = prd_comment(cx.doc)
        && !path.is_empty()
    {
        let message = format!(
            "`{}` does not exist, and no prd.md lies beside this file; correct the path or rebuild it with \
            idea-to-prd",
            excerpt(&cx.text[path])
        );
        report.add(path, message);
    } else {
        report.add(title_span(cx.doc), "No prd.md lies beside this file; rebuild it with idea-to-prd");
    }
}
