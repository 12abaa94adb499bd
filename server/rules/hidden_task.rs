use crate::model::{Action, Cx, ExampleFile, Hidden, Hider, Report, Rule, Severity, edits};
use crate::text::words::counted;
use crate::text::{Edit, Span, line_at};

pub static RULE: Rule = Rule {
    name: "hidden-task",
    severity: Severity::Warning,
    explanation: "Some lines look like tasks, but are not read as tasks. They may be hidden by a code \
        block or comment that is not closed, by a code block inside another with a fence of the same \
        length, or by an HTML block. Or they are written in a way that this kind of plan does not use: as \
        headings, prose or table cells, with full-width or escaped brackets, with a symbol such as ⬜, with \
        no checkbox, or at the wrong depth. They are not counted, and the plan is never called done while \
        one of them is open.",
    example_in: ExampleFile::at("tasks.md"),
    bad: "```sh\nmake\n\n- [ ] Index the notes\n",
    good: "```sh\nmake\n```\n\n- [ ] Index the notes\n",
    check,
};

const RELATED_SHOWN: usize = 20;

fn check(cx: &Cx, report: &mut Report) {
    let mut restyled: Vec<&Hidden> =
        cx.plan.hidden.iter().filter(|hidden| hidden.by == Hider::Style).collect();
    restyled.sort_by_key(|hidden| hidden.advice);
    for alike in restyled.chunk_by(|a, b| a.advice == b.advice) {
        report_restyled(alike, report);
    }
    for hidden in &cx.plan.hidden {
        report_block(cx, hidden, report);
    }
}

/// One finding for all that have one cause.
fn report_restyled(restyled: &[&Hidden], report: &mut Report) {
    let Some((first, others)) = restyled.split_first() else { return };
    let noun = if first.open > 0 { "open task" } else { "task" };
    let message = format!(
        "This looks like a task but is not read as one, which leaves {} uncounted; {}",
        counted(restyled.len(), noun),
        first.advice
    );
    let finding = report.add(first.opener, message);
    for other in others.iter().take(RELATED_SHOWN) {
        finding.relate(other.opener, "This line is not read as a task either");
    }
}

fn report_block(cx: &Cx, hidden: &Hidden, report: &mut Report) {
    let tasks = counted(hidden.boxes, "task");
    let message = match hidden.by {
        Hider::Fence => format!("This code block is not closed and hides {tasks}; close it"),
        Hider::Comment => format!("This comment is not closed and hides {tasks}; close it with `-->`"),
        Hider::Html => format!("This HTML block hides {tasks}; leave a blank line above the list"),
        Hider::InnerFence { closer } => return report_inner_fence(cx, hidden, closer, report),
        Hider::Style => return,
    };
    let finding = report.add(hidden.opener, message).relate(hidden.first, "The first hidden task");
    if hidden.by == Hider::Html {
        let list_start = line_at(cx.text, hidden.first.start).start;
        finding.offer("Add a blank line above the list", edits::insert_lines(cx.text, list_start, "\n"));
    }
}

fn report_inner_fence(cx: &Cx, hidden: &Hidden, closer: Span, report: &mut Report) {
    let run = &cx.text[hidden.opener];
    let sign = &run[..1];
    let signs = if sign == "`" { "backticks" } else { "tildes" };
    let length = if run.len() == 3 { "four" } else { "more" };
    let (effect, first) = match hidden.boxes {
        0 => ("its example checkboxes are read as tasks".to_owned(), "The first example checkbox"),
        boxes => (format!("its last line hides {}", counted(boxes, "task")), "The first hidden task"),
    };
    let message = format!(
        "This code block ends early, where the one inside it ends, so {effect}; use {length} {signs} here \
            and on line {}",
        cx.line(closer.start)
    );
    let finding = report.add(hidden.opener, message);
    finding.relate(closer, "This line was meant to close it").relate(hidden.first, first);
    let edits = vec![Edit::insert(hidden.opener.start, sign), Edit::insert(closer.start, sign)];
    finding.offer_with(|| [Action::new(format!("Use {length} {signs}"), edits)]);
}
