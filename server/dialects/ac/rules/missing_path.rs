use rustc_hash::FxHashSet;

use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, read};
use crate::model::{Cx, DialectRule, Report, Severity, TaskIndex};
use crate::rules::causes::{ByCause, report_once};
use crate::syntax::inline::CitedPath;
use crate::text::words::counted;
use crate::text::{Span, SpanOf, lines};

pub static RULE: DialectRule<Ac> = DialectRule {
    name: "missing-path",
    severity: Severity::Warning,
    explanation: "An open step's `References` cite a file or a line that does not exist. A file that an \
        earlier step lists under `Files` may be yet to come, and is not reported.",
    example_in: PLAN.beside(&[("src/index.rs", "fn index() {}\n")]),
    bad: "- [ ] **Step 1**: Rank\n    - **References**: src/index.rs:40\n",
    good: "- [ ] **Step 1**: Rank\n    - **References**: src/index.rs:1\n",
    check,
};

/// A file that a step's `References` cite.
struct Reference<'a> {
    step: TaskIndex,
    cited: CitedPath<'a>,
}

fn check(cx: &AcCx, report: &mut Report) {
    for of_one_file in references(cx).groups() {
        let Reference { step, cited } = of_one_file[0];
        if cx.facts.files.lacks(&cx.place.main, cited.path) {
            let name = cx.id_or_title(step);
            let message = format!("`{}` does not exist; correct the reference of step {name}", cited.path);
            let places: Vec<Span> = of_one_file.iter().map(|each| cx.text.span_of(each.cited.path)).collect();
            report_once(report, &places, message);
        } else if of_one_file.iter().any(|each| each.cited.line.is_some()) {
            check_lines(cx, of_one_file, report);
        }
    }
}

/// The references of the open steps, by path.
fn references<'a>(cx: &AcCx<'a>) -> ByCause<&'a str, Reference<'a>> {
    let mut references = ByCause::new();
    let mut yet_to_come = FxHashSet::default();
    for (task, step) in read::steps(cx) {
        if !cx.task(task).holds_open() {
            continue;
        }
        for cited in step.fields.paths(cx.text, "References") {
            // `Node.js` in a sentence is no file.
            let is_file = cited.path.contains('/') || cited.line.is_some();
            if is_file && !yet_to_come.contains(file_name(cited)) {
                references.add(cited.path, Reference { step: task, cited });
            }
        }
        yet_to_come.extend(step.fields.paths(cx.text, "Files").map(file_name));
    }
    references
}

fn check_lines(cx: &Cx, of_one_file: &[Reference], report: &mut Report) {
    let path = of_one_file[0].cited.path;
    let Some(length) = line_count(cx, path) else { return };
    for Reference { cited, .. } in of_one_file {
        if cited.line.is_some_and(|line| line > length) {
            let message = format!("`{path}` has only {}; correct the line", counted(length, "line"));
            report.add(cx.text.span_of(cited.whole), message);
        }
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
