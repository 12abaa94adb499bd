//! Definitions, references, rename, links, outlines and folds.

use std::path::PathBuf;

use serde_json::{Value, json};
use tower_lsp::lsp_types as lsp;

use super::convert::Convert;
use super::session::Request;
use crate::analysis::links::{self, LinkTarget};
use crate::analysis::outline::{self, Entry};
use crate::analysis::{navigate, rename};
use crate::model::Cx;
use crate::workspace::Workspace;

const MOST_SYMBOLS: usize = 1000;

pub fn definition(request: &Request, offset: usize) -> Option<lsp::GotoDefinitionResponse> {
    let symbol = navigate::symbol_at(&request.cx, offset)
        .and_then(|(_, symbol)| navigate::definition(&request.cx, symbol));
    Some(request.convert.location(&symbol.as_ref()?.source, symbol.as_ref()?.span).into())
}

pub fn references(request: &Request, offset: usize, with_definition: bool) -> Option<Vec<lsp::Location>> {
    let found = navigate::occurrences(&request.cx, navigate::symbol_or_task_at(&request.cx, offset)?, true);
    Some(
        found
            .iter()
            .filter(|found| with_definition || !found.is_definition)
            .map(|found| request.convert.location(&found.source, found.span))
            .collect(),
    )
}

pub fn highlights(request: &Request, offset: usize) -> Option<Vec<lsp::DocumentHighlight>> {
    let found = navigate::occurrences(&request.cx, navigate::symbol_at(&request.cx, offset)?.1, true);
    let highlight = |found: &navigate::Occurrence| {
        let kind = if found.is_definition {
            lsp::DocumentHighlightKind::WRITE
        } else {
            lsp::DocumentHighlightKind::READ
        };
        lsp::DocumentHighlight { range: request.range(found.span), kind: Some(kind) }
    };
    Some(found.iter().filter(|found| found.source.path == request.cx.viewed.path).map(highlight).collect())
}

pub fn prepare_rename(
    request: &Request,
    offset: usize,
) -> Option<Result<lsp::PrepareRenameResponse, String>> {
    navigate::symbol_at(&request.cx, offset)?;
    Some(
        rename::target(&request.cx, offset)
            .map(|(span, _)| lsp::PrepareRenameResponse::Range(request.range(span))),
    )
}

pub fn rename(request: &Request, offset: usize, name: &str) -> Result<lsp::WorkspaceEdit, String> {
    let files = rename::rename(&request.cx, offset, name)?;
    Ok(request.convert.workspace_edit(files.iter().map(|file| (&file.source, file.edits.clone()))))
}

pub fn links(request: &Request) -> Vec<lsp::DocumentLink> {
    let link = |links::Link { span, target }| {
        let target = match target {
            LinkTarget::Web(address) => lsp::Url::parse(&address).ok()?,
            LinkTarget::File(path, line) => {
                let mut uri = request.convert.uri(&crate::workspace::absolute(&path));
                uri.set_fragment(line.map(|line| format!("L{line}")).as_deref());
                uri
            }
        };
        Some(lsp::DocumentLink {
            range: request.range(span),
            target: Some(target),
            tooltip: None,
            data: None,
        })
    };
    links::links(&request.cx).into_iter().filter_map(link).collect()
}

fn kind(entry: &Entry) -> lsp::SymbolKind {
    if entry.is_task { lsp::SymbolKind::EVENT } else { lsp::SymbolKind::NAMESPACE }
}

/// The protocol's structs have a deprecated field, so they are built from JSON.
fn built<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).expect("a valid symbol")
}

fn flat_symbol(cx: &Cx, convert: Convert, entry: &Entry) -> lsp::SymbolInformation {
    built(
        json!({ "name": entry.name, "kind": kind(entry), "location": convert.location(cx.viewed, entry.name_span), "containerName": cx.place.slug() }),
    )
}

pub fn outline(request: &Request) -> lsp::DocumentSymbolResponse {
    let entries = outline::entries(&request.cx);
    if !request.convert.features.nested_symbols {
        return entries
            .iter()
            .map(|entry| flat_symbol(&request.cx, request.convert, entry))
            .collect::<Vec<_>>()
            .into();
    }
    nest(request, &mut entries.iter().peekable(), usize::MAX).into()
}

fn nest<'a>(
    request: &Request,
    entries: &mut std::iter::Peekable<impl Iterator<Item = &'a Entry>>,
    end: usize,
) -> Vec<lsp::DocumentSymbol> {
    let mut symbols = Vec::new();
    while let Some(entry) = entries.next_if(|entry| entry.span.start < end) {
        let text = request.doc().as_str();
        let whole = crate::text::Span::new(
            entry.span.start,
            (entry.span.start + text[entry.span].trim_end().len()).max(entry.name_span.end),
        );
        let symbol = built(
            json!({ "name": entry.name, "detail": entry.detail, "kind": kind(entry), "range": request.range(whole), "selectionRange": request.range(entry.name_span) }),
        );
        symbols
            .push(lsp::DocumentSymbol { children: Some(nest(request, entries, entry.span.end)), ..symbol });
    }
    symbols
}

/// The tasks and headings that hold every word of the query.
pub fn workspace_symbols(
    workspace: &Workspace,
    convert: Convert,
    mut files: Vec<PathBuf>,
    query: &str,
) -> Vec<lsp::SymbolInformation> {
    files.extend(convert.open.keys().cloned());
    files.sort();
    files.dedup();
    let query = query.to_lowercase();
    let fits = |entry: &&Entry| query.split_whitespace().all(|word| entry.name.to_lowercase().contains(word));
    let plans = files.iter().filter_map(|path| workspace.open_if_checked(path).ok()?);
    let symbols = plans.flat_map(|opened| {
        outline::entries(&opened.cx())
            .iter()
            .filter(fits)
            .take(MOST_SYMBOLS)
            .map(|entry| flat_symbol(&opened.cx(), convert, entry))
            .collect::<Vec<_>>()
    });
    symbols.take(MOST_SYMBOLS).collect()
}

pub fn folds(request: &Request) -> Vec<lsp::FoldingRange> {
    let line = |offset| request.doc().text().line_of(offset) as u32;
    outline::folds(&request.cx)
        .into_iter()
        .map(|span| lsp::FoldingRange {
            start_line: line(span.start),
            end_line: line(span.end),
            ..Default::default()
        })
        .collect()
}
