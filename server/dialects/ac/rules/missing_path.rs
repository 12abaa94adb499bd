use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, read};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::SpanOf;

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "missing-path",
        severity: Severity::Warning,
        explanation: "An open step's `References` cite a file or a line that does not exist. A file that an earlier step \
        lists under `Files` may be yet to come, and is not reported.",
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
    let (files, plan) = (cx.facts.files, &cx.place.main);
    let mut planned = rustc_hash::FxHashSet::default();
    let file_name = |path: &'_ str| path.rsplit('/').next().map(str::to_owned);
    for (task, step) in read::steps(cx).filter(|(task, _)| cx.task(*task).holds_open()) {
        let references = step.get("References").into_iter().flat_map(|field| field.paths(cx.text));
        // `Node.js` in a sentence is no file.
        for cited in references.filter(|cited| {
            (cited.path.contains('/') || cited.line.is_some()) && !planned.contains(&file_name(cited.path))
        }) {
            let lines =
                || Some(crate::text::lines(files.read(&files.resolve(plan, cited.path)?)?.as_str()).count());
            if files.lacks(plan, cited.path) {
                report.add(
                    cx.text.span_of(cited.path),
                    format!(
                        "`{}` does not exist; correct the reference of step {}",
                        cited.path,
                        cx.short_name(task)
                    ),
                );
            } else if let Some(length) = cited.line.and_then(|line| lines().filter(|length| line > *length)) {
                report.add(
                    cx.text.span_of(cited.whole),
                    format!(
                        "`{}` has only {}; correct the line",
                        cited.path,
                        crate::text::words::counted(length, "line")
                    ),
                );
            }
        }
        planned.extend(
            step.get("Files")
                .into_iter()
                .flat_map(|field| field.paths(cx.text))
                .map(|cited| file_name(cited.path)),
        );
    }
}
