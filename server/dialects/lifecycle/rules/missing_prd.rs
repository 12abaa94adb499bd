use crate::dialects::lifecycle::locate::{is_under_plans, prd_comment};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, requirements};
use crate::dialects::shared::sections::title_span;
use crate::model::{DialectRule, Report, Severity};
use crate::rules::TASKS;
use crate::text::words::excerpt;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "missing-prd",
    severity: Severity::Warning,
    explanation: "A task list under `plans/` has no PRD, the file of its requirements, beside it or where \
        its `<!-- PRD: … -->` comment points. Labels such as `FR-1` then mean nothing. The skill \
        `idea-to-prd` can write one.",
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
            "`{}` does not exist, and this folder has no prd.md; correct the path, or write the \
                requirements with the skill `idea-to-prd`",
            excerpt(&cx.text[path])
        );
        report.add(path, message);
    } else {
        report.add(
            title_span(cx.doc),
            "This folder has no prd.md; write the requirements with the skill `idea-to-prd`",
        );
    }
}
