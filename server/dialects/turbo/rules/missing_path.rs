use super::PLAN;
use crate::dialects::shared::sections::section;
use crate::dialects::turbo::{Turbo, TurboCx};
use crate::model::{DialectRule, Report, Severity};
use crate::syntax::inline;
use crate::text::SpanOf;
use crate::text::words::pattern;

pub static RULE: DialectRule<Turbo> = DialectRule {
    name: "missing-path",
    severity: Severity::Warning,
    explanation: "A plan that is not done lists a context file that does not exist. Whoever implements \
    it would have to guess.",
    example_in: PLAN.beside(&[("src/search.rs", "")]),
    bad: "---\nstatus: ready\n---\n## Context Files\n- `src/find.rs` — the entry point\n",
    good: "---\nstatus: ready\n---\n## Context Files\n- `src/search.rs` — the entry point\n",
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    if matches!(cx.data.front_matter.status(), None | Some("done")) {
        return;
    }
    let Some((_, list)) = section(cx.doc, |words| words == "context files") else { return };
    for item in cx.doc.outline().within(list).iter().filter(|node| node.is_item() && node.depth == 0) {
        let entry = &cx.text[item.text()];
        if pattern!(r"(?i-u)\(new|new file|to be created").is_match(entry) {
            continue;
        }
        for cited in inline::cited_paths(without_reason(entry)) {
            if cx.facts.files.lacks(&cx.place.main, cited.path) {
                let message = format!("`{}` does not exist; correct the path or remove it", cited.path);
                report.add(cx.text.span_of(cited.path), message);
            }
        }
    }
}

/// Behind the dash comes the reason, where code in backticks is not a path.
fn without_reason(entry: &str) -> &str {
    let mut paths = entry;
    for separator in [" — ", " – ", " - ", ": ", " ("] {
        if let Some((before, _)) = paths.split_once(separator) {
            paths = before;
        }
    }
    paths
}
