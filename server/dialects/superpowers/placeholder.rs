use crate::model::{Cx, ExampleFile, Report, Rule, Severity};
use crate::syntax::inline;
use crate::text::words::{excerpt, pattern};
use crate::text::{SpanOf, lines_in};

pub static RULE: Rule = Rule {
    name: "placeholder",
    severity: Severity::Warning,
    explanation: "An unfinished task has `TBD`, `TODO` or “Similar to Task N” in place of its content. \
        The skill that writes these plans forbids that, since each task is handed to an agent by itself.",
    example_in: ExampleFile::at("docs/superpowers/plans/search.md"),
    bad: "### Task 1: Index\n\n- [ ] **Step 1: Write the test**\n\nTBD\n",
    good: "### Task 1: Index\n\n- [ ] **Step 1: Write the test**\n\nA new note is found by its title.\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    // Only where it stands for content: `Remove the TODO comment` is about one.
    let placeholder = pattern!(
        r"(?x) (?: ^ [-*+\s]* (?: \[.\] \s+ )? | [:(—] \** \s* )
        (?: (?<word> TBD | TODO ) \s* (?: [:.)*] \s | [:.)*]* $ )
          | (?<reference> (?i: similar \s+ to \s+ task ) \s+ [0-9]+[a-z]? ) \b )"
    );
    for task in cx.plan.tasks.iter().filter(|task| !task.state.is_finished() && task.parent.is_none()) {
        for line in lines_in(cx.text, task.span) {
            let Some(found) = placeholder.captures(line.text.trim_end()) else { continue };
            let Some(written) = found.name("word").or(found.name("reference")) else { continue };
            let span = cx.text.span_of(written.as_str());
            let is_code = inline::is_in_code(line.text, span.start - line.start);
            if !is_code && !cx.doc.outline().is_verbatim(span.start) {
                let written = excerpt(written.as_str());
                report.add(
                    span,
                    format!(
                        "`{written}` is a placeholder; write out what the task must do, \
                    since an agent sees this task alone"
                    ),
                );
            }
        }
    }
}
