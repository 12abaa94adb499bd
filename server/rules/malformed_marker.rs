use crate::model::{Cx, ExampleFile, Report, Rule, Severity, State, Task};
use crate::syntax::{Mark, Node, NodeTest};
use crate::text::words::printable;
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    name: "malformed-marker",
    severity: Severity::Warning,
    explanation: "A checkbox is written so that Markdown does not show it as one. The cause is a missing \
        or extra space, or a no-break space. planls still counts the task; other tools do not. The fix is \
        safe, unless the brackets could be a link or code.",
    example_in: ExampleFile::at("tasks.md"),
    bad: "-[ ] Index the notes\n- [] Rank the hits\n",
    good: "- [ ] Index the notes\n- [ ] Rank the hits\n",
    check,
};

struct IsMalformed;

impl NodeTest for IsMalformed {
    fn holds(_: &str, node: &Node) -> bool {
        node.is_malformed
    }
}

fn check(cx: &Cx, report: &mut Report) {
    if cx.doc.nodes_where::<IsMalformed>().next().is_none() {
        return;
    }
    let mut boxes = Vec::new();
    for task in &cx.plan.tasks {
        let Some(index) = task.node else { continue };
        if task.state == State::Unknown {
            continue;
        }
        boxes.push(&cx.doc.nodes()[index]);
        if task.criteria > 0 {
            boxes.extend(cx.doc.outline().descendants(index).iter().filter(|node| is_criterion(node)));
        }
    }
    // The boxes below a heading are not inside its node.
    if cx.plan.tasks.iter().any(Task::is_heading) {
        boxes.extend(cx.doc.nodes_where::<IsMalformed>().filter(|node| is_criterion(node)));
    }
    // A sub-task is also among the boxes below its parent.
    boxes.retain(|node| node.is_malformed);
    boxes.sort_by_key(|node| node.span());
    boxes.dedup_by_key(|node| node.span());
    for node in boxes {
        check_box(cx.text, node, report);
    }
}

fn is_criterion(node: &Node) -> bool {
    node.is_item() && matches!(node.mark, Mark::Box(' ' | 'x' | 'X'))
}

fn check_box(text: &str, node: &Node, report: &mut Report) {
    let Mark::Box(sign) = node.mark else { return };
    let span = node.bullet().to(node.marker());
    let written = &text[span];
    let proper = format!("{} [{sign}]", text[node.bullet()].trim_end());
    let before_title = Span::new(node.indent().start, node.text().start);
    let message = if !text[before_title].is_ascii() {
        format!("A no-break or other unusual space keeps `{proper}` from being a checkbox; use plain spaces")
    } else if written == proper {
        format!("`{proper}` needs a space after it to be a checkbox")
    } else {
        format!("Markdown does not show `{}` as a checkbox; write `{proper}`", printable(written))
    };
    let indent = text[node.indent()].replace(|c| c != '\t', " ");
    let gap = if node.text().is_empty() || node.is_starred(text) { "" } else { " " };
    let edit = Edit::replace(before_title, format!("{indent}{proper}{gap}"));
    let finding = report.add(span, message);
    let title = format!("Write {proper}");
    if may_be_other_notation(text, node) {
        finding.offer(title, edit);
    } else {
        finding.fix(title, vec![edit]);
    }
}

/// `[x][ref]`, `[x]: url`, `[~]/.config` or `[] is empty` may be meant as written.
fn may_be_other_notation(text: &str, node: &Node) -> bool {
    const SAID_OF_A_VALUE: [&str; 8] = ["is", "means", "and", "or", "if", "for", "→", "->"];
    let title = &text[node.text()];
    if &text[node.marker()] == "[]" {
        return title.split(' ').next().is_some_and(|word| SAID_OF_A_VALUE.contains(&word));
    }
    let is_glued = node.marker().end == node.text().start;
    let is_link_text = title.starts_with('[') && node.mark != Mark::Box(' ');
    is_glued && (is_link_text || title.starts_with(['(', ':', '=', '.', ',', '/', '+', '-', '{']))
}
