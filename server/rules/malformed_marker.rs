use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity, State};
use crate::syntax::{Mark, Node};
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "malformed-marker",
        severity: Severity::Warning,
        explanation: "A box is spelled so that Markdown does not show it as one. The cause is a missing or extra \
        space, or a no-break space. planls still counts the task; other tools do not. The fix is safe.",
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
    for (index, task) in cx.plan.tasks.iter().enumerate().filter(|(_, task)| task.state != State::Unknown) {
        let Some(node) = task.node else { continue };
        check_node(cx, cx.node(index), report);
        if task.criteria > 0 {
            let is_criterion =
                |node: &&Node| node.is_item() && matches!(node.mark, Mark::Box(' ' | 'x' | 'X'));
            cx.doc
                .outline()
                .descendants(node)
                .iter()
                .filter(is_criterion)
                .for_each(|node| check_node(cx, node, report));
        }
    }
}

fn check_node(cx: &Cx, node: &Node, report: &mut Report) {
    let (Mark::Box(sign), true) = (node.mark, node.is_malformed) else { return };
    let span = Span::new(node.bullet().start, node.marker().end);
    let lead = Span::new(node.indent().start, node.text().start);
    let bullet = format!("{} [{sign}]", cx.text[node.bullet()].trim_end());
    let indent: String = cx.text[node.indent()].chars().map(|c| if c == '\t' { c } else { ' ' }).collect();

    let gap = if node.text().is_empty() || node.is_starred(cx.text) { "" } else { " " };
    let message = match &cx.text[span] {
        _ if !cx.text[lead].is_ascii() => {
            format!("A no-break or other unusual space keeps `{bullet}` from being a box; use plain spaces")
        }
        written if written == bullet => format!("`{bullet}` needs a space behind it to be a box"),
        written => {
            format!("`{}` is not a box to Markdown; write `{bullet}`", crate::text::words::printable(written))
        }
    };
    report
        .add(span, message)
        .fix(format!("Write {bullet}"), vec![Edit::replace(lead, format!("{indent}{bullet}{gap}"))]);
}
