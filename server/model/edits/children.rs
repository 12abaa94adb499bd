//! The sub-bullets of a task.

use super::insert_lines;
use crate::model::{Cx, TaskIndex};
use crate::syntax::{self, Kind, Node, NodeIndex};
use crate::text::words::pattern;
use crate::text::{Edit, Span, columns, line_at, lines_in};

/// A line is code if it starts this much further in than its item's text, or than the margin.
pub(super) const CODE_INDENT: usize = 4;

/// The indentation and bullet for a new line below the item at `index`, like those it has.
pub fn child_prefix(cx: &Cx, index: NodeIndex) -> String {
    let item = &cx.doc.nodes()[index];
    let indent = &cx.text[item.indent()];
    let narrowest = columns(indent) + "- ".len();
    let text_column = columns(&cx.text[item.indent().to(item.bullet())]).max(narrowest);
    let children = cx.doc.outline().children(index);
    let bullets = children.filter(|child| columns(&cx.text[child.indent()]) < text_column + CODE_INDENT);
    if let Some(child) = bullets.last() {
        return format!("{}{} ", &cx.text[child.indent()], bullet_sign(cx.text, child));
    }
    let under_bullet = " ".repeat(text_column - columns(indent));
    format!("{indent}{under_bullet}{} ", bullet_sign(cx.text, item))
}

/// The indentation of a line that is nested under one which starts with `prefix`, an indented bullet.
pub fn indent_below(prefix: &str) -> String {
    let bullet = prefix.trim_start();
    let indent = &prefix[..prefix.len() - bullet.len()];
    format!("{indent}{}", " ".repeat(bullet.len()))
}

/// An open box that is nested under a line which starts with `prefix`, and has its bullet.
pub fn box_below(prefix: &str, text: &str) -> String {
    format!("{}{}[ ] {text}", indent_below(prefix), prefix.trim_start())
}

/// A dash for a numbered item.
fn bullet_sign(text: &str, item: &Node) -> char {
    text[item.bullet()].chars().find(|sign| "*+".contains(*sign)).unwrap_or('-')
}

/// Adds `lines` as the last sub-bullets of a task.
pub fn append_children(cx: &Cx, task: TaskIndex, lines: &[String]) -> Edit {
    let index = cx.node_index(task);
    let item = cx.task(task).span;
    let offset = unclosed_block(cx, index).unwrap_or(item.end);
    let prefix = child_prefix(cx, index);
    let bullets: String = lines.iter().map(|line| format!("{prefix}{line}\n")).collect();
    insert_bullets(cx, Span::new(item.start, offset), &bullets)
}

/// Puts whole lines behind the lines `above`, with the blank lines that keep them bullets.
pub fn insert_bullets(cx: &Cx, above: Span, bullets: &str) -> Edit {
    let offset = above.end;
    let mut new = String::new();
    if ends_in_html(cx, above) {
        new.push('\n');
    }
    new.push_str(bullets);
    if offset < cx.text.len() && would_continue_bullet(line_at(cx.text, offset).text) {
        new.push('\n');
    }
    insert_lines(cx.text, offset, &new)
}

/// The start of a last block that is never closed, and so would hold whatever is added below it.
fn unclosed_block(cx: &Cx, item: NodeIndex) -> Option<usize> {
    let last = cx.doc.outline().descendants(item).last()?;
    let is_unclosed = match last.kind {
        Kind::Fence { closed } | Kind::Comment { closed } => !closed,
        Kind::Html { verbatim: false } => {
            pattern!(r"(?i-u)^<(pre|script|style|textarea)\b").is_match(&cx.text[last.body()])
        }
        _ => false,
    };
    if is_unclosed { Some(last.span().start) } else { None }
}

/// An HTML block runs on to the next blank line.
pub fn ends_in_html(cx: &Cx, lines: Span) -> bool {
    let mut is_in_html = false;
    for line in lines_in(cx.text, lines) {
        let content = syntax::without_bullet(line.text.trim_start());
        if line.is_blank() {
            is_in_html = false;
        } else if starts_with_tag(content) && !cx.doc.outline().is_verbatim(line.start) {
            is_in_html = true;
        }
    }
    is_in_html
}

pub fn starts_with_tag(content: &str) -> bool {
    pattern!(r"^</?[A-Za-z][A-Za-z0-9-]*([ \t/>]|$)").is_match(content)
}

/// Plain text can follow a fence without a blank line, but right below a bullet it becomes part of it.
pub fn would_continue_bullet(line: &str) -> bool {
    const BLOCK_OPENERS: [&str; 10] = ["#", ">", "<", "```", "~~~", "---", "***", "___", "===", "|||"];
    let content = line.trim_start();
    !content.is_empty()
        && syntax::bullet(content).is_none()
        && !BLOCK_OPENERS.iter().any(|opener| content.starts_with(opener))
}

/// The sub-bullet of a task that has one of these field names.
pub fn field<'a>(cx: &Cx<'a>, task: TaskIndex, names: &[&str]) -> Option<&'a Node> {
    cx.doc.field(cx.node_index(task), names)
}
