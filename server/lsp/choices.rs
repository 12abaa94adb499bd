//! `planls/choices`, which serves the commands of the editor plugins.

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types as lsp;

use super::actions;
use super::session::Request;
use crate::analysis::actions::command::{self, Command};
use crate::text::Span;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChoicesParams {
    pub text_document: lsp::TextDocumentIdentifier,
    ranges: Vec<lsp::Range>,
    command: Command,
    text: Option<String>,
}

/// Either actions or a refusal.
#[derive(Serialize)]
pub struct Choices {
    actions: Vec<lsp::CodeAction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<String>,
}

impl Choices {
    pub fn refused(reason: &str) -> Self {
        Self { actions: Vec::new(), refusal: Some(reason.to_owned()) }
    }
}

pub fn answer(request: &Request, params: &ChoicesParams) -> Choices {
    let span = |&range: &lsp::Range| request.convert.span(request.doc(), range);
    let selections: Vec<Span> = params.ranges.iter().map(span).collect();
    let text = params.text.as_deref().map(str::trim).filter(|text| !text.is_empty());
    match command::offers(&request.cx, &selections, params.command, text) {
        Ok(offers) => Choices { actions: actions::with_edits(request, offers, selections[0]), refusal: None },
        Err(reason) => Choices::refused(&reason),
    }
}
