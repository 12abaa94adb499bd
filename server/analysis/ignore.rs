//! `<!-- planls: ignore RULE -->` comments.

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Cx, Finding};
use crate::syntax::{Kind, Node, inline};
use crate::text::words::pattern;
use crate::text::{Span, SpanOf, any_contains};

const WHOLE_FILE: Span = Span::new(0, usize::MAX);

/// For each rule, the disjoint spans in which it is silent, in order.
pub struct Ignores<'a>(FxHashMap<&'a str, Vec<Span>>);

impl<'a> Ignores<'a> {
    pub fn of(cx: &Cx<'a>) -> Self {
        let mut silent: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        if memmem::find(cx.text.as_bytes(), b"planls:").is_none() {
            return Self(silent);
        }
        let mut scopes = Scopes::new(cx);
        for found in pattern!(r"<!-- *planls: *ignore +([a-z, -]*[a-z]) *-->").captures_iter(cx.text) {
            let (comment, [names]) = found.extract();
            let Some(span) = scopes.of_comment_at(cx.text.span_of(comment).start) else { continue };
            for name in inline::tokens(names) {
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
        any_contains(spans, finding.span.start)
    }
}

/// What each comment applies to. It must be asked in file order.
struct Scopes<'a> {
    cx: Cx<'a>,
    first_heading: usize,
    /// Where the comments start that are neither escaped nor in a code span.
    unquoted: FxHashSet<usize>,
    /// The block below the last comment, which a stack of comments shares.
    block_below: Option<Span>,
}

impl<'a> Scopes<'a> {
    fn new(cx: &Cx<'a>) -> Self {
        let first_heading = cx.doc.headings().next().map_or(0, |(_, node)| node.span().start);
        let unquoted = inline::bare_matches(cx.text, "<!--").collect();
        Self { cx: *cx, first_heading, unquoted, block_below: Some(Span::at(0)) }
    }

    /// The whole file above the first heading, the item on whose line the comment stands, or the next block.
    fn of_comment_at(&mut self, offset: usize) -> Option<Span> {
        let (above, below) = self.cx.doc.nodes().split_at(self.cx.doc.outline().first_from(offset + 1));
        let own = above.last()?;
        match own.kind {
            Kind::Fence { .. } => None,
            Kind::Comment { .. } if offset < self.first_heading => Some(WHOLE_FILE),
            Kind::Comment { .. } => {
                let is_passed = self.block_below.is_some_and(|block| block.start <= offset);
                if is_passed {
                    self.block_below = first_block(self.cx.text, &below.raw);
                }
                self.block_below
            }
            _ if self.unquoted.contains(&offset) => Some(own.span()),
            _ => None,
        }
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
