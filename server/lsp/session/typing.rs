//! Where the user is typing, as far as the client tells: from an edit until the cursor leaves, or a save.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tower_lsp::lsp_types as lsp;

use super::{Request, Session};
use crate::analysis::held_back;
use crate::lsp::convert;
use crate::text::lines;

pub struct Typing {
    path: PathBuf,
    line: u32,
}

/// The parameters of `planls/cursor`. Without them the cursor is in no plan.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    pub text_document: Option<lsp::TextDocumentIdentifier>,
    pub position: Option<lsp::Position>,
}

/// What one file's diagnostics are made of.
pub struct Shown {
    pub diagnostics: Vec<lsp::Diagnostic>,
    /// The messages of the wrong counters among them.
    pub counters: Vec<String>,
}

impl Session {
    /// A change of the whole text says nothing of the cursor.
    pub(super) fn note_typing(&mut self, path: &Path, changes: &[lsp::TextDocumentContentChangeEvent]) {
        self.stop_typing();
        if let Some(change) = changes.last()
            && let Some(range) = change.range
        {
            self.typing = Some(Typing { path: path.to_owned(), line: last_line(range.start, &change.text) });
        }
    }

    pub fn stop_typing(&mut self) {
        if let Some(typing) = self.typing.take() {
            self.unpublished.insert(typing.path);
        }
    }

    pub fn note_cursor(&mut self, uri: &lsp::Url, position: lsp::Position) {
        let Some(typed_line) = convert::path(uri).and_then(|path| self.typed_line(&path)) else {
            return self.stop_typing();
        };
        let is_within = |request: &Request| {
            let typed = held_back::typed_part(&request.cx, start_of(request, typed_line));
            Some(typed.touches(request.offset(position)))
        };
        if position.line != typed_line && self.answer(uri, is_within) != Some(true) {
            self.stop_typing();
        }
    }

    pub fn on_cursor(&mut self, cursor: Cursor) {
        match (cursor.text_document, cursor.position) {
            (Some(document), Some(position)) => self.note_cursor(&document.uri, position),
            _ => self.stop_typing(),
        }
    }

    pub(super) fn typed_line(&self, path: &Path) -> Option<u32> {
        let typing = self.typing.as_ref()?;
        if typing.path == path { Some(typing.line) } else { None }
    }
}

/// `shown_counters` are those of the last time.
pub fn shown(request: &Request, typed_line: Option<u32>, shown_counters: &[String]) -> Shown {
    let findings = match typed_line {
        Some(line) => {
            held_back::shown(&request.cx, request.findings, start_of(request, line), shown_counters)
        }
        None => request.findings.iter().collect(),
    };
    let counters = findings.iter().filter(|finding| held_back::is_about_counter(finding));
    let counters = counters.map(|finding| finding.message.clone()).collect();
    Shown { diagnostics: request.convert.diagnostics(&request.cx, findings), counters }
}

fn start_of(request: &Request, line: u32) -> usize {
    request.offset(lsp::Position::new(line, 0))
}

/// Where inserted text ends. Whole lines that are put above another do not reach into it.
fn last_line(start: lsp::Position, text: &str) -> u32 {
    let mut breaks = lines(text).filter(|line| line.next > line.end()).count() as u32;
    if start.character == 0 && text.ends_with(['\n', '\r']) {
        breaks -= 1;
    }
    start.line.saturating_add(breaks)
}
