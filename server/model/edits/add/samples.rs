//! The code that a writer put below a task without indenting it. To Markdown it is no part of the task.

use crate::model::Cx;
use crate::model::edits::children::CODE_INDENT;
use crate::syntax::{Kind, Node, is_ruler};
use crate::text::Span;

/// Where the fences end that follow `task`, whose own lines reach to `end`, with the text that goes with them.
pub fn end_behind(cx: &Cx, task: &Node, mut end: usize) -> usize {
    let indent = &cx.text[task.indent()];
    // Behind a fence at the margin, a deeply indented bullet would be read as code.
    if !task.is_item() || indent.len() >= CODE_INDENT || indent.contains('\t') {
        return end;
    }
    let mut has_fence = false;
    for node in cx.doc.outline().within(Span::new(end, cx.text.len())) {
        if node.span().start < end {
            continue;
        }
        let words = cx.text[node.span()].trim();
        let is_paragraph = node.kind == Kind::Prose && !is_ruler(words);
        if node.kind == (Kind::Fence { closed: true }) && node.depth == 0 {
            has_fence = true;
        } else if is_paragraph && words.trim_end_matches('*').ends_with([':', '：']) {
            // The paragraph belongs to what it leads into.
            continue;
        } else {
            let is_detail = node.is_item() && node.indent().len() > indent.len();
            // A bold line, such as a checkpoint, is about the whole phase.
            let is_remark = is_paragraph && !words.starts_with("**");
            if !has_fence || !(is_detail || is_remark) {
                break;
            }
        }
        end = node.span().end;
    }
    end
}
