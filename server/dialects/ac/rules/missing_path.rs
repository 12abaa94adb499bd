use rustc_hash::FxHashSet;

use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, read};
use crate::model::{Cx, DialectRule, Example, Report, RuleInfo, Severity, TaskIndex};
use crate::syntax::inline::CitedPath;
use crate::text::words::counted;
use crate::text::{SpanOf, lines};

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "missing-path",
        severity: Severity::Warning,
        explanation: "An open step's `References` cite a file or a line that does not exist. A file that an \
            earlier step lists under `Files` may be yet to come, and is not reported.",
        example: Example::new(
            PLAN,
            "- [ ] **Step 1**: Rank\n    - **References**: src/index.rs:40\n",
            "- [ ] **Step 1**: Rank\n    - **References**: src/index.rs:1\n",
        )
        .beside(&[("src/index.rs", "fn index() {}\n")]),
    },
    check,
};

fn check(cx: &AcCx, report: &mut Report) {
    let mut yet_to_come = FxHashSet::default();
    for (task, step) in read::steps(cx) {
        if !cx.task(task).holds_open() {
            continue;
        }
        for cited in step.fields.paths(cx.text, "References") {
            // `Node.js` in a sentence is no file.
            let is_file = cited.path.contains('/') || cited.line.is_some();
            if is_file && !yet_to_come.contains(file_name(cited)) {
                check_reference(cx, task, cited, report);
            }
        }
        yet_to_come.extend(step.fields.paths(cx.text, "Files").map(file_name));
    }
}

fn check_reference(cx: &Cx, task: TaskIndex, cited: CitedPath, report: &mut Report) {
    let path = cited.path;
    if cx.facts.files.lacks(&cx.place.main, path) {
        let message =
            format!("`{path}` does not exist; correct the reference of step {}", cx.short_name(task));
        report.add(cx.text.span_of(path), message);
    } else if let Some(line) = cited.line
        && let Some(length) = line_count(cx, path)
        && line > length
    {
        let message = format!("`{path}` has only {}; correct the line", counted(length, "line"));
        report.add(cx.text.span_of(cited.whole), message);
    }
}

fn line_count(cx: &Cx, cited: &str) -> Option<usize> {
    let path = cx.facts.files.resolve(&cx.place.main, cited)?;
    let doc = cx.facts.files.read(&path)?;
    Some(lines(doc.as_str()).count())
}

fn file_name(cited: CitedPath<'_>) -> &str {
    cited.path.rsplit('/').next().unwrap_or(cited.path)
}
