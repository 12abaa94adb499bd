//! The sub-bullets of a task.

use super::insert_lines;
use crate::model::{Cx, TaskIndex};
use crate::syntax::{Node, NodeIndex};
use crate::text::Edit;
use crate::text::words::is_any_word;

/// The indentation and bullet for a new line below the item at `index`, like those it has.
pub fn child_prefix(cx: &Cx, index: NodeIndex) -> String {
    if let Some(child) = cx.doc.outline().children(index).next() {
        return format!("{}{} ", &cx.text[child.indent()], bullet_sign(cx.text, child));
    }
    let item = &cx.doc.nodes()[index];
    let under_bullet = " ".repeat(item.bullet().len().max("- ".len()));
    format!("{}{under_bullet}{} ", &cx.text[item.indent()], bullet_sign(cx.text, item))
}

/// A dash for a numbered item.
fn bullet_sign(text: &str, item: &Node) -> char {
    text[item.bullet()].chars().find(|sign| "*+".contains(*sign)).unwrap_or('-')
}

/// Adds `lines` as the last sub-bullets of a task.
pub fn append_children(cx: &Cx, task: TaskIndex, lines: &[String]) -> Edit {
    let prefix = child_prefix(cx, cx.node_index(task));
    let bullets: String = lines.iter().map(|line| format!("{prefix}{line}\n")).collect();
    insert_lines(cx.text, cx.task(task).span.end, &bullets)
}

/// The sub-bullet of a task that has one of these field names.
pub fn field<'a>(cx: &Cx<'a>, task: TaskIndex, names: &[&str]) -> Option<&'a Node> {
    let mut children = cx.doc.outline().children(cx.node_index(task));
    children.find(|child| is_field(cx.text, child, names))
}

fn is_field(text: &str, item: &Node, names: &[&str]) -> bool {
    item.field_name().is_some_and(|name| is_any_word(&text[name], names))
}
