//! Makes a node of the lines of one block.

use super::grammar::Capture;
use super::mask::{Shape, SourceLine};
use super::node::{Kind, Node};
use super::{lexer, line_start};
use crate::text::words::is_any_word;
use crate::text::{Span, SpanOf};

pub fn node(source: &str, capture: Capture, lines: &[SourceLine]) -> Option<Node> {
    let lines = own_lines(capture, lines)?;
    let first = lines.first().filter(|first| first.has_text())?;
    let span = Span::new(first.line.start, lines.last()?.line.next);
    let node_of = |kind| Node::new(source, kind, span, first.content);
    let node = match capture {
        Capture::Item => {
            let (_, body) = lexer::bullet(first.content)?;
            let wrapped = lines[1..].iter().take_while(|line| line.shape == Shape::Text);
            let last_wrapped = wrapped.last().unwrap_or(first);
            node_of(Kind::Item).with_body(source, body).wrapped_to(source.span_of(last_wrapped.content).end)
        }
        Capture::Heading => {
            let heading = line_start::heading(first.content)?;
            node_of(Kind::Heading(heading.level)).with_body(source, heading.title)
        }
        Capture::Underlined => match underlined_level(lines) {
            Some(level) => node_of(Kind::Heading(level)).with_body(source, first.content),
            None => node_of(Kind::Prose),
        },
        Capture::Fence => node_of(Kind::Fence { closed: is_closed_fence(lines) }),
        Capture::Html => node_of(html_kind(first.content, lines.last()?.content)),
        Capture::Quote => node_of(Kind::Quote),
        Capture::Prose => node_of(Kind::Prose),
    };
    Some(node)
}

/// Without blank lines at the end. CommonMark also joins a label to the item above it, but its writer
/// meant the list below.
fn own_lines<'a>(capture: Capture, lines: &'a [SourceLine<'a>]) -> Option<&'a [SourceLine<'a>]> {
    let is_own = |line: &SourceLine| line.has_text() && !(capture == Capture::Item && line.is_label());
    let last = lines.iter().rposition(is_own)?;
    Some(&lines[..=last])
}

/// `None` for a sentence with `---` under it, which was meant as text above a ruler.
fn underlined_level(lines: &[SourceLine]) -> Option<u8> {
    let [title, underline] = lines else { return None };
    let is_sentence = title.content.ends_with(['.', ':', '!', '。']);
    let is_emphasised = title.content.starts_with(['*', '_']) || title.content.ends_with(['*', '_']);
    if title.shape != Shape::Text || is_sentence || is_emphasised {
        return None;
    }
    Some(if underline.content.starts_with('=') { 1 } else { 2 })
}

fn html_kind(first: &str, last: &str) -> Kind {
    if first.starts_with("<!--") {
        return Kind::Comment { closed: last.contains("-->") };
    }
    Kind::Html { verbatim: line_start::opens_verbatim_tag(first) && line_start::closes_verbatim_tag(last) }
}

/// A fence that holds the opener of another was left open and took that one's closer.
fn is_closed_fence(lines: &[SourceLine]) -> bool {
    let [first, inside @ .., last] = lines else { return false };
    let behind_bullet = lexer::without_bullet(first.content);
    let Some(opener) = line_start::fence(behind_bullet) else { return false };
    if info_of_like_fence(last, opener.run) != Some("") {
        return false;
    }
    let quotes_markdown = is_any_word(opener.info, &["markdown", "md"]);
    quotes_markdown || !inside.iter().any(|line| line.indent <= first.indent && reopens(line, opener.run))
}

fn reopens(line: &SourceLine, run: &str) -> bool {
    info_of_like_fence(line, run).is_some_and(|info| !info.is_empty())
}

/// The text behind a fence that is of the same sign as `run`, and at least as long.
fn info_of_like_fence<'a>(line: &SourceLine<'a>, run: &str) -> Option<&'a str> {
    let fence = line_start::fence(line.content).filter(|fence| fence.run.starts_with(run))?;
    Some(fence.info)
}
