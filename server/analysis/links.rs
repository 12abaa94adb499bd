//! The files, pull requests and issues that a plan cites.

use std::cell::LazyCell;
use std::path::PathBuf;

use crate::model::{Cx, GitQuestion};
use crate::syntax::inline::{self, CitedPath};
use crate::text::{Span, SpanOf};

/// Each path costs a look at the disk.
const MOST_PATHS: usize = 2000;

pub struct Link {
    pub span: Span,
    pub target: LinkTarget,
}

pub enum LinkTarget {
    /// A path, and a line in it.
    File(PathBuf, Option<usize>),
    Web(String),
}

/// The cited files that exist, and the PRs and issues whose repository is known.
pub fn links(cx: &Cx) -> Vec<Link> {
    let mut links = file_links(cx);
    links.append(&mut ticket_links(cx));
    links
}

fn file_links(cx: &Cx) -> Vec<Link> {
    let text = cx.viewed.doc.as_str();
    let mut links = Vec::new();
    for cited in inline::bare_paths(text).filter(|cited| needs_link(text, cited)).take(MOST_PATHS) {
        if let Some(path) = cx.facts.files.resolve(&cx.viewed.path, cited.path)
            && !cx.facts.files.is_folder(&path)
        {
            links.push(Link { span: text.span_of(cited.whole), target: LinkTarget::File(path, cited.line) });
        }
    }
    links
}

/// Whether it is surely meant as a path, and is no Markdown link yet.
fn needs_link(text: &str, cited: &CitedPath) -> bool {
    let before = &text[..text.span_of(cited.whole).start];
    let is_path = cited.path.contains('/') || cited.line.is_some() || before.ends_with('`');
    is_path && !before.ends_with("](")
}

fn ticket_links(cx: &Cx) -> Vec<Link> {
    let text = cx.viewed.doc.as_str();
    let mut links = Vec::new();
    let own_repository = LazyCell::new(|| cx.facts.files.ask_git(&cx.viewed.path, GitQuestion::WebAddress));
    for (name, ticket) in inline::tickets(text) {
        let repository = match ticket.repository {
            Some(named) => Some(format!("https://{named}")),
            None => own_repository.clone(),
        };
        let Some(repository) = repository else { continue };
        let list = if ticket.is_pull { "pull" } else { "issues" };
        let address = format!("{repository}/{list}/{}", ticket.number);
        links.push(Link { span: text.span_of(name), target: LinkTarget::Web(address) });
    }
    links
}
