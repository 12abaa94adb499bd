//! Renaming a task id or a requirement label.

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types as lsp;

use super::outbox::Outgoing;
use super::session::{Request, Session};
use crate::analysis::rename;
use crate::text::line_at;

/// Where a rename was prepared, and what stood there. The file may change while the user types the new name,
/// and the client then sends the old position.
pub struct Prepared {
    uri: lsp::Url,
    position: lsp::Position,
    line: String,
}

pub fn prepare(session: &mut Session, at: &lsp::TextDocumentPositionParams) -> Result<Option<lsp::Range>> {
    let find = |request: &Request| {
        let span = rename::prepare(&request.cx, request.offset(at.position)).transpose()?;
        let range = span.map(|span| request.range(span));
        Some((Prepared::at(request, at.position), range))
    };
    let Some((prepared, range)) = session.answer(&at.text_document.uri, find) else { return Ok(None) };
    session.prepared_rename = Some(prepared);
    range.map(Some).map_err(Error::invalid_params)
}

pub fn rename(session: &mut Session, params: &lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>> {
    let at = &params.text_document_position;
    let prepared = session.prepared_rename.take();
    let work_out = |request: &Request| Some(edit(request, prepared, at.position, &params.new_name));
    let Some(outcome) = session.answer(&at.text_document.uri, work_out) else { return Ok(None) };
    let (edit, caution) = outcome?;
    if let Some(caution) = caution {
        session
            .publisher
            .send(Outgoing::Message(lsp::MessageType::WARNING, format!("this rename {caution}")));
    }
    Ok(Some(edit))
}

/// The edit, and what the user should know of it.
fn edit(
    request: &Request,
    prepared: Option<Prepared>,
    position: lsp::Position,
    name: &str,
) -> Result<(lsp::WorkspaceEdit, Option<String>)> {
    let now = Prepared::at(request, position);
    if prepared.is_some_and(|then| then.uri == now.uri && then.position == position && then.line != now.line)
    {
        return Err(Error::invalid_params("The file changed meanwhile; start the rename again"));
    }
    let renamed =
        rename::rename(&request.cx, request.offset(position), name).map_err(Error::invalid_params)?;
    let edits = renamed.files.iter().map(|file| (&file.source, file.edits.clone()));
    Ok((request.convert.workspace_edit(edits), renamed.caution))
}

impl Prepared {
    fn at(request: &Request, position: lsp::Position) -> Self {
        let line = line_at(request.doc().as_str(), request.offset(position));
        Self { uri: request.uri(), position, line: line.text.to_owned() }
    }
}
