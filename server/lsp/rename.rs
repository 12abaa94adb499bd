//! Renaming a task id or a requirement label.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tower_lsp::lsp_types as lsp;

use super::session::Request;
use crate::analysis::{navigate, rename};
use crate::text::line_at;

/// The file may change while the user types the new name, and the client then sends the old position.
#[derive(Clone, Default)]
pub struct Renaming {
    prepared: Arc<Mutex<Option<Place>>>,
}

/// A position, and what stood there.
struct Place {
    uri: lsp::Url,
    position: lsp::Position,
    line: String,
}

impl Renaming {
    pub fn prepare(
        &self,
        request: &Request,
        position: lsp::Position,
    ) -> Option<Result<lsp::PrepareRenameResponse, String>> {
        let offset = request.offset(position);
        navigate::symbol_at(&request.cx, offset)?;
        *self.prepared() = Some(Place::at(request, position));
        let target = rename::target(&request.cx, offset);
        Some(target.map(|(span, _)| lsp::PrepareRenameResponse::Range(request.range(span))))
    }

    pub fn rename(
        &self,
        request: &Request,
        position: lsp::Position,
        name: &str,
    ) -> Result<lsp::WorkspaceEdit, String> {
        let now = Place::at(request, position);
        if let Some(before) = self.prepared().take()
            && before.uri == now.uri
            && before.position == now.position
            && before.line != now.line
        {
            return Err("The file changed meanwhile; start the rename again".into());
        }
        let files = rename::rename(&request.cx, request.offset(position), name)?;
        Ok(request.convert.workspace_edit(files.iter().map(|file| (&file.source, file.edits.clone()))))
    }

    fn prepared(&self) -> MutexGuard<'_, Option<Place>> {
        self.prepared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Place {
    fn at(request: &Request, position: lsp::Position) -> Self {
        let line = line_at(request.doc().as_str(), request.offset(position));
        Self { uri: request.convert.uri(&request.cx.viewed.path), position, line: line.text.to_owned() }
    }
}
