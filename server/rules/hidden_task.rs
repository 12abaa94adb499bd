use crate::model::{Cx, Example, Hider, Report, Rule, RuleInfo, Severity, edits};
use crate::text::{line_at, words::counted};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "hidden-task",
        severity: Severity::Warning,
        explanation: "Lines that look like tasks stand where Markdown shows none. An unclosed fence or comment or an \
        HTML block swallows them, or they are written as headings, as prose or at a depth that the dialect does not read. They are not counted, and while one of them \
        is open the plan is never called done.",
        example: Example::new(
            "tasks.md",
            "```sh\nmake\n\n- [ ] Index the notes\n",
            "```sh\nmake\n```\n\n- [ ] Index the notes\n",
        ),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let (restyled, blocks): (Vec<_>, Vec<_>) =
        cx.plan.hidden.iter().partition(|hidden| hidden.by == Hider::Style);
    if let [first, others @ ..] = &restyled[..] {
        let tasks = counted(restyled.len(), "open task");
        let finding = report.add(first.opener, format!("This looks like a task and is not read as one, which leaves {tasks} uncounted; start its line with `- [ ]`"));
        others.iter().take(20).for_each(|other| _ = finding.relate(other.opener, "Another one"));
    }
    for hidden in blocks {
        let tasks = counted(hidden.boxes, "task");
        let message = match hidden.by {
            Hider::Fence => format!("This fence is not closed and hides {tasks}; close it"),
            Hider::Comment => format!("This comment is not closed and hides {tasks}; close it with `-->`"),
            _ => format!("This HTML block hides {tasks}; leave a blank line above the list"),
        };
        let finding = report.add(hidden.opener, message).relate(hidden.first, "The first hidden task");
        if hidden.by == Hider::Html {
            finding.offer(
                "Add a blank line above the list",
                edits::insert_lines(cx.text, line_at(cx.text, hidden.first.start).start, "\n"),
            );
        }
    }
}
