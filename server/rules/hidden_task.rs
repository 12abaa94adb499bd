use crate::model::{Action, Cx, ExampleFile, Hidden, Hider, Report, Rule, Severity, edits};
use crate::text::words::counted;
use crate::text::{Edit, Span, line_at};

pub static RULE: Rule = Rule {
    name: "hidden-task",
    severity: Severity::Warning,
    explanation: "Lines that look like tasks stand where Markdown shows none. An unclosed fence or \
        comment, a fence inside another of the same length, or an HTML block hides them. Or they are \
        written as headings, as prose, in table cells, with full-width or escaped brackets, with a \
        symbol such as ⬜, with no box or at a depth that the dialect does not read. They are not \
        counted, and while one of them is open the plan is never called done.",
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
        "This looks like a task and is not read as one, which leaves {} uncounted; {}",
        counted(restyled.len(), noun),
        first.advice
    );
    let finding = report.add(first.opener, message);
    for other in others.iter().take(RELATED_SHOWN) {
        finding.relate(other.opener, "Another one");
    }
}

fn report_block(cx: &Cx, hidden: &Hidden, report: &mut Report) {
    let tasks = counted(hidden.boxes, "task");
    let message = match hidden.by {
        Hider::Fence => format!("This fence is not closed and hides {tasks}; close it"),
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
        0 => ("its example boxes are read as tasks".to_owned(), "The first example box"),
        boxes => (format!("its last line hides {}", counted(boxes, "task")), "The first hidden task"),
    };
    let message = format!(
        "This fence ends with the one inside it, so {effect}; use {length} {signs} here and on line {}",
        cx.line(closer.start)
    );
    let finding = report.add(hidden.opener, message);
    finding.relate(closer, "Meant to close it").relate(hidden.first, first);
    let edits = vec![Edit::insert(hidden.opener.start, sign), Edit::insert(closer.start, sign)];
    finding.offer_with(|| [Action::new(format!("Use {length} {signs}"), edits)]);
}
