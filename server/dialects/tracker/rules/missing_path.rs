use super::{TRACKER, open_items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, GitQuestion, Report, RuleInfo, Severity};
use crate::syntax::inline;
use crate::text::SpanOf;

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "missing-path",
        severity: Severity::Hint,
        explanation: "An open item cites a path in backticks that the repository lacks. The file was moved, or is yet \
        to be written. Outside a git repository nothing is reported.",
        example: Example::new(
            TRACKER,
            "## Progress\n- [ ] Retry in `src/send.rs`\n",
            "## Progress\n- [ ] Retry in `src/upload.rs`\n",
        )
        .beside(&[("src/upload.rs", "")]),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for cited in open_items(cx).flat_map(|task| inline::cited_paths(&cx.text[cx.task(task).span])) {
        let is_file = !cited.path.starts_with('/') && cited.is_surely_a_file();
        let lacks = || {
            cx.facts.files.ask_git(&cx.place.main, GitQuestion::LacksPath(cited.path.to_owned())).is_some()
        };
        if is_file && lacks() && cx.facts.files.resolve(&cx.place.main, cited.path).is_none() {
            report.add(
                cx.text.span_of(cited.path),
                format!(
                    "The repository has no `{}`; correct the path, unless this item creates it",
                    cited.path
                ),
            );
        }
    }
}
