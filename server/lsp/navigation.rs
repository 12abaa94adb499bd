//! Definitions, references and links.

use tower_lsp::lsp_types as lsp;

use super::session::Request;
use crate::analysis::links::{self, LinkTarget};
use crate::analysis::{navigate, other_plans};
use crate::disk::absolute;

pub fn definition(request: &Request, offset: usize) -> Option<lsp::GotoDefinitionResponse> {
    let cx = &request.cx;
    let definition = match other_plans::definition(cx, offset) {
        Some(elsewhere) => elsewhere,
        None => navigate::definition(cx, navigate::symbol_at(cx, offset)?.1)?,
    };
    Some(request.convert.location(&definition.source, definition.span).into())
}

pub fn references(request: &Request, offset: usize, with_definition: bool) -> Option<Vec<lsp::Location>> {
    let symbol = navigate::symbol_or_task_at(&request.cx, offset)?;
    let mut locations = Vec::new();
    for occurrence in navigate::occurrences(&request.cx, symbol, true) {
        if with_definition || !occurrence.is_definition {
            locations.push(request.convert.location(&occurrence.source, occurrence.span));
        }
    }
    Some(locations)
}

pub fn highlights(request: &Request, offset: usize) -> Option<Vec<lsp::DocumentHighlight>> {
    let (_, symbol) = navigate::symbol_at(&request.cx, offset)?;
    let mut highlights = Vec::new();
    for occurrence in navigate::occurrences(&request.cx, symbol, true) {
        if occurrence.source.path != request.cx.viewed.path {
            continue;
        }
        let kind = if occurrence.is_definition {
            lsp::DocumentHighlightKind::WRITE
        } else {
            lsp::DocumentHighlightKind::READ
        };
        highlights.push(lsp::DocumentHighlight { range: request.range(occurrence.span), kind: Some(kind) });
    }
    Some(highlights)
}

pub fn links(request: &Request) -> Vec<lsp::DocumentLink> {
    let mut links = Vec::new();
    for link in links::links(&request.cx) {
        if let Some(target) = target_uri(request, link.target) {
            let range = request.range(link.span);
            links.push(lsp::DocumentLink { range, target: Some(target), tooltip: None, data: None });
        }
    }
    links
}

fn target_uri(request: &Request, target: LinkTarget) -> Option<lsp::Url> {
    match target {
        LinkTarget::Web(address) => lsp::Url::parse(&address).ok(),
        LinkTarget::File(path, line) => {
            let mut uri = request.convert.uri(&absolute(&path));
            uri.set_fragment(line.map(|line| format!("L{line}")).as_deref());
            Some(uri)
        }
    }
}
