//! `<!-- planls: ignore RULE -->` comments.

use rustc_hash::FxHashMap;

use crate::model::{Cx, Finding};
use crate::syntax::{Kind, Node, inline};
use crate::text::words::pattern;
use crate::text::{Span, line_at};

/// For each rule, the disjoint spans in which it is silent, in order.
pub struct Ignores<'a>(FxHashMap<&'a str, Vec<Span>>);

impl<'a> Ignores<'a> {
    pub fn of(cx: &Cx<'a>) -> Self {
        let mut silent: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        if memchr::memmem::find(cx.text.as_bytes(), b"planls:").is_none() {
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
        self.0.get(finding.rule.name).is_some_and(|spans| {
            let last = spans.partition_point(|span| span.start <= finding.span.start).checked_sub(1);
            last.is_some_and(|last| spans[last].contains(finding.span.start))
        })
    }
}

/// The whole file above the first heading, the item on whose line the comment stands, or else the next block.
fn scope(cx: &Cx, offset: usize, first_heading: usize) -> Option<Span> {
    let (nodes, next) = (cx.doc.nodes(), cx.doc.outline().first_from(offset + 1));
    let own = nodes[..next].last()?;
    match own.kind {
        Kind::Fence { .. } => None,
        Kind::Comment { .. } if offset < first_heading => Some(Span::new(0, usize::MAX)),
        Kind::Comment { .. } => {
            let is_block = |node: &&Node| !matches!(node.kind, Kind::Comment { .. });
            let block = nodes[next..].iter().find(is_block)?;
            let rows = nodes[next..].iter().skip_while(|node| node.span() != block.span());
            let table = rows
                .take_while(|row| {
                    row.kind == Kind::TableRow
                        || (row.kind == Kind::Prose && cx.text[row.body()].starts_with('|'))
                })
                .last();
            Some(block.span().to(table.unwrap_or(block).span()))
        }
        _ => {
            let line = line_at(cx.text, offset);
            let is_quoted = !inline::bare_matches(line.text, "<!--").any(|at| line.start + at == offset);
            (!is_quoted).then(|| own.span())
        }
    }
}
