use super::{TRACKER, open_items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, GitQuestion, Report, Severity};
use crate::syntax::inline;
use crate::text::SpanOf;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "missing-path",
    severity: Severity::Hint,
    explanation: "An open item cites a path in backticks that the repository lacks. The file was \
        moved, or is yet to be written. Outside a git repository nothing is reported.",
    example_in: TRACKER.beside(&[("src/upload.rs", "")]),
    bad: "## Progress\n- [ ] Retry in `src/send.rs`\n",
    good: "## Progress\n- [ ] Retry in `src/upload.rs`\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in open_items(cx) {
        for cited in inline::cited_paths(&cx.text[cx.task(task).span]) {
            let path = cited.path;
            if !path.starts_with('/') && cited.is_surely_a_file() && is_missing(cx, path) {
                let message =
                    format!("The repository has no `{path}`; correct the path, unless this item creates it");
                report.add(cx.text.span_of(path), message);
            }
        }
    }
}

/// Neither tracked by git nor on disk.
fn is_missing(cx: &TrackerCx, path: &str) -> bool {
    let files = cx.facts.files;
    files.ask_git(&cx.place.main, GitQuestion::LacksPath(path.to_owned())).is_some()
        && files.resolve(&cx.place.main, path).is_none()
}
