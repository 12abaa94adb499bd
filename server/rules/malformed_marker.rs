use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity, State};
use crate::syntax::{Mark, Node};
use crate::text::words::printable;
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "malformed-marker",
        severity: Severity::Warning,
        explanation: "A box is spelled so that Markdown does not show it as one. The cause is a missing or \
            extra space, or a no-break space. planls still counts the task; other tools do not. The fix is \
            safe.",
        example: Example::new(
            "tasks.md",
            "-[ ] Index the notes\n- [] Rank the hits\n",
            "- [ ] Index the notes\n- [ ] Rank the hits\n",
        ),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    if !cx.doc.nodes().iter().any(|node| node.is_malformed) {
        return;
    }
    for task in &cx.plan.tasks {
        let Some(index) = task.node else { continue };
        if task.state == State::Unknown {
            continue;
        }
        check_box(cx.text, &cx.doc.nodes()[index], report);
        if task.criteria == 0 {
            continue;
        }
        for below in cx.doc.outline().descendants(index) {
            if below.is_item() && matches!(below.mark, Mark::Box(' ' | 'x' | 'X')) {
                check_box(cx.text, below, report);
            }
        }
    }
}

fn check_box(text: &str, node: &Node, report: &mut Report) {
    let Mark::Box(sign) = node.mark else { return };
    if !node.is_malformed {
        return;
    }
    let span = node.bullet().to(node.marker());
    let written = &text[span];
    let proper = format!("{} [{sign}]", text[node.bullet()].trim_end());
    let before_title = Span::new(node.indent().start, node.text().start);
    let message = if !text[before_title].is_ascii() {
        format!("A no-break or other unusual space keeps `{proper}` from being a box; use plain spaces")
    } else if written == proper {
        format!("`{proper}` needs a space behind it to be a box")
    } else {
        format!("`{}` is not a box to Markdown; write `{proper}`", printable(written))
    };
    let indent = text[node.indent()].replace(|c| c != '\t', " ");
    let gap = if node.text().is_empty() || node.is_starred(text) { "" } else { " " };
    let edit = Edit::replace(before_title, format!("{indent}{proper}{gap}"));
    report.add(span, message).fix(format!("Write {proper}"), vec![edit]);
}
