use super::PLAN;
use crate::dialects::shared::boxes;
use crate::dialects::turbo::{Turbo, TurboCx, front_matter};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::syntax::inline;
use crate::text::{SpanOf, words::pattern};

pub static RULE: DialectRule<Turbo> = DialectRule {
    info: RuleInfo {
        name: "missing-path",
        severity: Severity::Warning,
        explanation: "A plan that is not done lists a context file that does not exist. Whoever implements it would have to guess.",
        example: Example::new(
            PLAN,
            "---\nstatus: ready\n---\n## Context Files\n- `src/find.rs` — the entry point\n",
            "---\nstatus: ready\n---\n## Context Files\n- `src/search.rs` — the entry point\n",
        )
        .beside(&[("src/search.rs", "")]),
    },
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    let is_open = front_matter(cx).status().is_some_and(|status| status != "done");
    let Some((_, section)) = boxes::section(cx.doc, |words| words == "context files").filter(|_| is_open)
    else {
        return;
    };
    for node in cx.doc.outline().within(section).iter().filter(|node| node.is_item() && node.depth == 0) {
        let is_new = pattern!(r"(?i-u)\(new|new file|to be created").is_match(&cx.text[node.text()]);
        // Behind the dash comes the reason, where code in backticks is not a path.
        let listed = [" — ", " – ", " - ", ": ", " ("]
            .iter()
            .fold(&cx.text[node.text()], |head, dash| head.split(dash).next().unwrap_or(head));
        for cited in inline::cited_paths(listed)
            .filter(|cited| !is_new && cx.facts.files.lacks(&cx.place.main, cited.path))
        {
            report.add(
                cx.text.span_of(cited.path),
                format!("`{}` does not exist; correct the path or remove it", cited.path),
            );
        }
    }
}
