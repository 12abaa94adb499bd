//! The parts of a plan that Markdown's own rename takes for a mere heading or link.

use crate::model::Cx;
use crate::syntax::Document;
use crate::text::words::pattern;
use crate::text::{Span, line_at};

/// Why no other tool should rename what is at `offset`. An editor asks those where planls has no answer.
pub fn refusal(cx: &Cx, offset: usize) -> Option<&'static str> {
    if !cx.viewed.is_markdown() {
        return None;
    }
    if is_on_telling_heading(cx, offset) {
        return Some(
            "A rename would replace this whole heading; rename only an id in it, or edit it as text",
        );
    }
    let text = cx.viewed.doc.as_str();
    let line = line_at(text, offset);
    let is_here =
        |found: regex::Match| Span::new(line.start + found.start(), line.start + found.end()).touches(offset);
    // Markdown renames the heading that such a link leads to.
    if pattern!(r"(?:\]\(|\]: +)[^()\s#]*#[^()\s]*[0-9][^()\s]*").find_iter(line.text).any(is_here) {
        return Some("This link leads to a numbered heading; rename an id where it is defined");
    }
    for found in pattern!(r"(\[[^\[\]]*\])(\()?").captures_iter(line.text) {
        let brackets = found.get(1)?;
        let is_link = found.get(2).is_some() || is_defined(&cx.viewed.doc, brackets.as_str());
        if is_here(brackets) && !is_link {
            return Some("This is a marker or a tag, which can't be renamed; edit it as text");
        }
    }
    None
}

/// A heading that is a task, or has a number, a label or a tag.
fn is_on_telling_heading(cx: &Cx, offset: usize) -> bool {
    let text = cx.viewed.doc.as_str();
    let line = line_at(text, offset).whole();
    let Some((_, heading)) = cx.viewed.doc.headings().find(|(_, heading)| heading.span().overlaps(line))
    else {
        return false;
    };
    let is_task = cx.views_main() && cx.plan.task_starting_at(heading.span().start).is_some();
    is_task || pattern!(r"(?-u:\b)[A-Z]*[0-9]|\[").is_match(&text[heading.body()])
}

/// Whether a line such as `[docs]: https://…` makes a link of `brackets`.
fn is_defined(doc: &Document, brackets: &str) -> bool {
    let mut definitions = pattern!(r"(?m)^ {0,3}(\[[^\[\]\n]+\]): ").captures_iter(doc.as_str());
    definitions.any(|definition| definition[1].eq_ignore_ascii_case(brackets))
}
