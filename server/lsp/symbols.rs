//! Outlines, workspace symbols and folds.

use std::iter::Peekable;
use std::path::PathBuf;
use std::vec;

use tower_lsp::lsp_types as lsp;

use super::convert::Convert;
use super::session::Request;
use crate::analysis::outline::{self, Entry};
use crate::model::Cx;
use crate::text::Span;
use crate::workspace::Workspace;

pub const MOST_SYMBOLS: usize = 1000;
pub const TASK_KIND: lsp::SymbolKind = lsp::SymbolKind::EVENT;

pub fn outline(request: &Request) -> lsp::DocumentSymbolResponse {
    let entries = outline::entries(&request.cx).into_iter();
    if request.convert.features.nested_symbols {
        return nest(request, &mut entries.peekable(), usize::MAX).into();
    }
    let flat: Vec<_> = entries.map(|entry| flat_symbol(&request.cx, request.convert, entry)).collect();
    flat.into()
}

/// The tasks and headings that hold every word of the query.
pub fn in_workspace(
    workspace: &Workspace,
    convert: Convert,
    mut files: Vec<PathBuf>,
    query: &str,
) -> Vec<lsp::SymbolInformation> {
    files.extend(convert.open.keys().cloned());
    files.sort();
    files.dedup();
    let query = query.to_lowercase();
    let mut symbols = Vec::new();
    for path in files {
        let Ok(Some(opened)) = workspace.open_if_checked(&path) else { continue };
        let cx = opened.cx();
        for entry in outline::entries(&cx) {
            let name = entry.name.to_lowercase();
            if query.split_whitespace().all(|word| name.contains(word)) {
                symbols.push(flat_symbol(&cx, convert, entry));
            }
            if symbols.len() == MOST_SYMBOLS {
                return symbols;
            }
        }
    }
    symbols
}

pub fn folds(request: &Request) -> Vec<lsp::FoldingRange> {
    let text = request.doc().text();
    let mut folds = Vec::new();
    for span in outline::folds(&request.cx) {
        folds.push(lsp::FoldingRange {
            start_line: text.line_of(span.start) as u32,
            end_line: text.line_of(span.end) as u32,
            ..Default::default()
        });
    }
    folds
}

/// Takes the entries that start before `end`, each with those that lie inside it.
#[expect(deprecated, reason = "the struct can't be built without its `deprecated` field")]
fn nest(
    request: &Request,
    entries: &mut Peekable<vec::IntoIter<Entry>>,
    end: usize,
) -> Vec<lsp::DocumentSymbol> {
    let mut symbols = Vec::new();
    while let Some(entry) = entries.next_if(|entry| entry.span.start < end) {
        symbols.push(lsp::DocumentSymbol {
            kind: kind(&entry),
            range: request.range(without_blank_end(request.doc().as_str(), &entry)),
            selection_range: request.range(entry.name_span),
            children: Some(nest(request, entries, entry.span.end)),
            name: entry.name,
            detail: entry.detail,
            tags: None,
            deprecated: None,
        });
    }
    symbols
}

fn without_blank_end(text: &str, entry: &Entry) -> Span {
    let end = entry.span.start + text[entry.span].trim_end().len();
    Span::new(entry.span.start, end.max(entry.name_span.end))
}

fn flat_symbol(cx: &Cx, convert: Convert, entry: Entry) -> lsp::SymbolInformation {
    symbol(cx, kind(&entry), entry.name, convert.location(cx.viewed, entry.name_span))
}

#[expect(deprecated, reason = "the struct can't be built without its `deprecated` field")]
pub fn symbol(
    cx: &Cx,
    kind: lsp::SymbolKind,
    name: String,
    location: lsp::Location,
) -> lsp::SymbolInformation {
    let container_name = Some(cx.place.slug());
    lsp::SymbolInformation { name, kind, location, container_name, tags: None, deprecated: None }
}

fn kind(entry: &Entry) -> lsp::SymbolKind {
    if entry.is_task { TASK_KIND } else { lsp::SymbolKind::NAMESPACE }
}
