//! Where a task says what it waits for.

use crate::syntax::{Document, Mark, NodeIndex};
use crate::text::words::pattern;
use crate::text::{Span, lines_in};

/// The lists of ids in `(depends on T001)`, and in each `Depends on: T001` below the task.
pub fn lists(doc: &Document, task: NodeIndex) -> Vec<&str> {
    let text = doc.as_str();
    let node = &doc.nodes()[task];
    let mut lists = Vec::new();
    let clause = pattern!(r"[^\\]\((?:(?i-u:depends)\s+(?i-u:on)|(?i-u:blocked)\s+(?i-u:by)):?\s([^)]*)\)");
    for found in clause.captures_iter(&text[node.wrapped_text()]) {
        let (_, [list]) = found.extract();
        lists.push(awaited_part(list));
    }
    let wrapped_lines = Span::new(node.text().end, node.wrapped_text().end);
    lists.extend(lines_in(text, wrapped_lines).filter_map(|line| field(line.text)));
    for child in doc.outline().children(task).filter(|child| child.mark == Mark::None) {
        let value = Span::new(child.text().start, child.span().end);
        if let Some(list) = field(&text[value]) {
            lists.push(list);
        }
    }
    lists
}

/// The list of `**Depends on**: T001, T002 (the schema)`. Behind `None` no id is waited for.
fn field(written: &str) -> Option<&str> {
    let name = pattern!(
        r"(?x) ^ [\s*_]*
        (?: (?i-u:depends) \s+ (?i-u:on) | (?i-u:blocked) \s+ (?i-u:by)
          | (?i-u:depends|dependency|dependencies|prerequisites?) [*_]* : )
        [\s*_:]*"
    );
    let list = &written[name.find(written)?.end()..];
    if pattern!(r"(?i-u)^(?:none|nothing|no|n/a)\b").is_match(list) {
        return None;
    }
    Some(awaited_part(list))
}

/// The ids behind such a word are not waited for.
fn awaited_part(list: &str) -> &str {
    match pattern!(r"(?:^|[^-/a-zA-Z])(?i-u:(?:un)?blocks|parallel|before|enables|alongside|not\b)")
        .find(list)
    {
        Some(word) => &list[..word.start()],
        None => list,
    }
}
