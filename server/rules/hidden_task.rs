use crate::model::{Cx, Example, Hider, Report, Rule, Severity, edits};
use crate::text::{line_at, words::counted};

pub static RULE: Rule = Rule {
    name: "hidden-task",
    severity: Severity::Warning,
    explanation: "Lines that look like tasks stand where Markdown shows none. An unclosed fence or comment or an \
        HTML block swallows them, or they are written as headings or, in a lifecycle plan, under a plain bullet. They are not counted, and while one of them \
        is open the plan is never called done.",
    example: Example::new(
        "tasks.md",
        "```sh\nmake\n\n- [ ] Index the notes\n",
        "```sh\nmake\n```\n\n- [ ] Index the notes\n",
    ),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for (by, place) in [(Hider::Heading, "in a heading"), (Hider::Nesting, "under a plain bullet")] {
        let boxes: Vec<_> = cx.plan.hidden.iter().filter(|hidden| hidden.by == by).collect();
        let [first, others @ ..] = &boxes[..] else { continue };
        let tasks = counted(boxes.len(), "open task");
        let finding = report.add(
            first.opener,
            format!("A box {place} is no task, which leaves {tasks} uncounted; start its line with `- [ ]`"),
        );
        others
            .iter()
            .take(20)
            .for_each(|other| _ = finding.relate(other.opener, format!("Another box {place}")));
    }
    for hidden in cx.plan.hidden.iter().filter(|hidden| !matches!(hidden.by, Hider::Heading | Hider::Nesting))
    {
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
