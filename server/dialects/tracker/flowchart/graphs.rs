//! The Mermaid graphs of a section. The text around them is the writer's, whatever it looks like.

use crate::dialects::tracker::TrackerCx;
use crate::syntax::Kind;
use crate::text::words::pattern;
use crate::text::{Span, lines};

pub fn within(cx: &TrackerCx, section: Span) -> Vec<Span> {
    let mut graphs = Vec::new();
    for node in cx.doc.outline().within(section) {
        let block = &cx.text[node.span()];
        let is_graph = match node.kind {
            Kind::Fence { closed: true } => {
                is_mermaid(block) || lines(block).any(|line| is_header(line.text))
            }
            Kind::Prose => is_header(&cx.text[node.text()]),
            _ => false,
        };
        if is_graph {
            graphs.push(node.span());
        }
    }
    graphs
}

fn is_mermaid(fence: &str) -> bool {
    pattern!(r"^\s*[`~]+ *(?i-u:mermaid)").is_match(fence)
}

fn is_header(line: &str) -> bool {
    pattern!(r"^(graph|flowchart)( +(TD|TB|BT|LR|RL))?;?$").is_match(line.trim())
}
