//! `<!-- planls: ignore RULE -->` comments.

use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::model::{Cx, Finding};
use crate::syntax::{Kind, Node, inline};
use crate::text::words::pattern;
use crate::text::{Span, line_at};

const WHOLE_FILE: Span = Span::new(0, usize::MAX);

/// For each rule, the disjoint spans in which it is silent, in order.
pub struct Ignores<'a>(FxHashMap<&'a str, Vec<Span>>);

impl<'a> Ignores<'a> {
    pub fn of(cx: &Cx<'a>) -> Self {
        let mut silent: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        if memmem::find(cx.text.as_bytes(), b"planls:").is_none() {
            return Self(silent);
        }
        let first_heading = cx.doc.headings().next().map_or(0, |(_, node)| node.span().start);
        for found in pattern!(r"<!-- *planls: *ignore +([a-z, -]*[a-z]) *-->").captures_iter(cx.text) {
            let (Some(comment), Some(names)) = (found.get(0), found.get(1)) else { continue };
            let Some(span) = scope(cx, comment.start(), first_heading) else { continue };
            for name in inline::tokens(names.as_str()) {
                let spans = silent.entry(name).or_default();
                if spans.last().is_none_or(|last| last.end < span.end) {
                    spans.push(span);
                }
            }
        }
        Self(silent)
    }

    pub fn silences(&self, finding: &Finding) -> bool {
        let Some(spans) = self.0.get(finding.rule.name) else { return false };
        let started = &spans[..spans.partition_point(|span| span.start <= finding.span.start)];
        started.last().is_some_and(|span| span.contains(finding.span.start))
    }
}

/// The whole file above the first heading, the item on whose line the comment stands, or else the next block.
fn scope(cx: &Cx, offset: usize, first_heading: usize) -> Option<Span> {
    let (above, below) = cx.doc.nodes().split_at(cx.doc.outline().first_from(offset + 1));
    let own = above.last()?;
    match own.kind {
        Kind::Fence { .. } => None,
        Kind::Comment { .. } if offset < first_heading => Some(WHOLE_FILE),
        Kind::Comment { .. } => first_block(cx.text, &below.raw),
        _ if is_quoted(cx.text, offset) => None,
        _ => Some(own.span()),
    }
}

/// The first of `nodes` that is no comment. A table counts with all its rows.
fn first_block(text: &str, nodes: &[Node]) -> Option<Span> {
    let first = nodes.iter().position(|node| !matches!(node.kind, Kind::Comment { .. }))?;
    let last_row = nodes[first..].iter().take_while(|node| is_part_of_table(text, node)).last();
    Some(nodes[first].span().to(last_row.unwrap_or(&nodes[first]).span()))
}

fn is_part_of_table(text: &str, node: &Node) -> bool {
    node.kind == Kind::TableRow || (node.kind == Kind::Prose && text[node.body()].starts_with('|'))
}

/// Whether the comment at `offset` is escaped or in a code span.
fn is_quoted(text: &str, offset: usize) -> bool {
    let line = line_at(text, offset);
    !inline::bare_matches(line.text, "<!--").any(|at| line.start + at == offset)
}
