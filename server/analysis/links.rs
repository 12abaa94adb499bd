use std::path::PathBuf;

use crate::model::{Cx, GitQuestion};
use crate::syntax::inline;
use crate::text::{Span, SpanOf};

/// Each path costs a look at the disk.
const MOST_PATHS: usize = 2000;

pub enum LinkTarget {
    File(PathBuf, Option<usize>),
    Web(String),
}

/// The cited files that exist, and the PRs and issues whose repository is known.
pub fn links(cx: &Cx) -> Vec<(Span, LinkTarget)> {
    let (text, from) = (cx.viewed.doc.as_str(), &cx.viewed.path);
    let is_cited = |cited: &inline::CitedPath| {
        let before = &text[..text.span_of(cited.whole).start];
        !before.ends_with("](") && (cited.path.contains('/') || cited.line.is_some() || before.ends_with('`'))
    };
    let files = inline::bare_paths(text).filter(is_cited).take(MOST_PATHS).filter_map(|cited| {
        let path = cx.facts.files.resolve(from, cited.path).filter(|path| !cx.facts.files.is_folder(path))?;
        Some((text.span_of(cited.whole), LinkTarget::File(path, cited.line)))
    });
    let tickets = inline::tickets(text).into_iter().filter_map(|(name, ticket)| {
        let repository = ticket
            .repository
            .map(|named| format!("https://{named}"))
            .or_else(|| cx.facts.files.ask_git(from, GitQuestion::WebAddress))?;
        Some((
            text.span_of(name),
            LinkTarget::Web(format!(
                "{repository}/{}/{}",
                if ticket.is_pull { "pull" } else { "issues" },
                ticket.number
            )),
        ))
    });
    files.chain(tickets).collect()
}
