//! Between spans and the protocol's positions, and between paths and URIs.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tower_lsp::lsp_types as lsp;

use super::capabilities::ClientFeatures;
use crate::disk::absolute;
use crate::model::{Cx, Finding, Related, Severity, Source, TaskIndex};
use crate::syntax::Document;
use crate::text::{Edit, Position, Span, Text};

/// Editors show no more than this for one file, and slow down long before.
const MOST_DIAGNOSTICS: usize = 1000;

/// `None` for `untitled:` and other documents that are no files. `c%3A` and `C:` give one path.
pub fn path(uri: &lsp::Url) -> Option<PathBuf> {
    if uri.scheme() != "file" {
        return None;
    }
    let path = uri.to_file_path().ok()?;
    Some(absolute(&if cfg!(windows) { with_capital_drive(path) } else { path }))
}

fn with_capital_drive(path: PathBuf) -> PathBuf {
    match path.to_str().and_then(|text| text.split_once(':')) {
        Some((drive, rest)) if drive.len() == 1 => format!("{}:{rest}", drive.to_uppercase()).into(),
        _ => path,
    }
}

/// An open document, as the client knows it.
#[derive(Clone)]
pub struct Identity {
    pub uri: lsp::Url,
    pub version: i32,
}

#[derive(Clone, Copy)]
pub struct Convert<'a> {
    pub features: ClientFeatures,
    pub open: &'a FxHashMap<PathBuf, Identity>,
}

impl Convert<'_> {
    /// The client's own spelling, where it has one.
    pub fn uri(&self, path: &Path) -> lsp::Url {
        match self.open.get(path) {
            Some(open) => open.uri.clone(),
            None => lsp::Url::from_file_path(path).expect("an absolute path"),
        }
    }

    /// `None` for a file that is not open.
    pub fn version(&self, path: &Path) -> Option<i32> {
        self.open.get(path).map(|open| open.version)
    }

    pub fn offset(&self, doc: &Document, position: lsp::Position) -> usize {
        let position = Position { line: position.line as usize, column: position.character as usize };
        doc.text().offset(position, self.features.encoding)
    }

    /// A reversed range is turned round.
    pub fn span(&self, doc: &Document, range: lsp::Range) -> Span {
        let start = self.offset(doc, range.start);
        let end = self.offset(doc, range.end);
        Span::new(start.min(end), start.max(end))
    }

    pub fn position(&self, doc: &Document, offset: usize) -> lsp::Position {
        self.position_in(doc.text(), offset)
    }

    fn position_in(&self, text: &Text, offset: usize) -> lsp::Position {
        let Position { line, column } = text.position(offset, self.features.encoding);
        lsp::Position::new(line as u32, column as u32)
    }

    pub fn range(&self, doc: &Document, span: Span) -> lsp::Range {
        self.range_in(doc.text(), span)
    }

    pub fn range_in(&self, text: &Text, span: Span) -> lsp::Range {
        lsp::Range::new(self.position_in(text, span.start), self.position_in(text, span.end))
    }

    pub fn location(&self, source: &Source, span: Span) -> lsp::Location {
        lsp::Location::new(self.uri(&source.path), self.range(&source.doc, span))
    }

    pub fn task_location(&self, cx: &Cx, task: TaskIndex) -> lsp::Location {
        lsp::Location::new(self.uri(&cx.place.main), self.range(cx.doc, cx.task(task).name_span()))
    }

    pub fn workspace_edit<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a Source, Vec<Edit>)>,
    ) -> lsp::WorkspaceEdit {
        let changes = files.into_iter().map(|(source, edits)| (source, self.text_edits(&source.doc, edits)));
        if !self.features.versioned_edits {
            let by_uri = changes.map(|(source, edits)| (self.uri(&source.path), edits));
            return lsp::WorkspaceEdit::new(by_uri.collect());
        }
        let mut documents = Vec::new();
        for (source, edits) in changes {
            let text_document = lsp::OptionalVersionedTextDocumentIdentifier {
                uri: self.uri(&source.path),
                version: self.version(&source.path),
            };
            let edits = edits.into_iter().map(lsp::OneOf::Left).collect();
            documents.push(lsp::TextDocumentEdit { text_document, edits });
        }
        let document_changes = Some(lsp::DocumentChanges::Edits(documents));
        lsp::WorkspaceEdit { document_changes, ..Default::default() }
    }

    pub fn text_edits(&self, doc: &Document, mut edits: Vec<Edit>) -> Vec<lsp::TextEdit> {
        append_before_last_line_end(doc.as_str(), &mut edits);
        edits.into_iter().map(|edit| lsp::TextEdit::new(self.range(doc, edit.span), edit.text)).collect()
    }

    /// Of too many, the most severe are kept, and the last says how many more there are.
    pub fn diagnostics(&self, cx: &Cx, mut shown: Vec<&Finding>) -> Vec<lsp::Diagnostic> {
        let count = shown.len();
        if shown.len() > MOST_DIAGNOSTICS {
            shown.sort_by_key(|finding| finding.severity);
            shown.truncate(MOST_DIAGNOSTICS);
        }
        let left_out = count - shown.len();
        let mut diagnostics: Vec<_> = shown.into_iter().map(|finding| self.diagnostic(cx, finding)).collect();
        if left_out > 0
            && let Some(last) = diagnostics.last_mut()
        {
            last.message += &format!(" ({left_out} more findings are not shown; `planls check` lists all)");
        }
        diagnostics
    }

    pub fn diagnostic(&self, cx: &Cx, finding: &Finding) -> lsp::Diagnostic {
        let range = self.range(&cx.viewed.doc, finding.span);
        let mut diagnostic = diagnostic(range, finding.severity, finding.rule.name, finding.message.clone());
        let related: Vec<_> =
            finding.related.iter().filter_map(|related| self.related(cx, related)).collect();
        if !related.is_empty() {
            diagnostic.related_information = Some(related);
        }
        diagnostic
    }

    /// `None` where the other file has gone, or no longer holds the span.
    fn related(&self, cx: &Cx, related: &Related) -> Option<lsp::DiagnosticRelatedInformation> {
        let source = match &related.path {
            Some(path) => Source { doc: cx.facts.files.read(path)?, path: path.to_path_buf() },
            None => cx.viewed.clone(),
        };
        source.doc.as_str().get(related.span.range())?;
        let location = self.location(&source, related.span);
        Some(lsp::DiagnosticRelatedInformation { location, message: related.message.clone() })
    }
}

pub fn diagnostic(range: lsp::Range, severity: Severity, rule: &str, message: String) -> lsp::Diagnostic {
    let severity = match severity {
        Severity::Error => lsp::DiagnosticSeverity::ERROR,
        Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        Severity::Info => lsp::DiagnosticSeverity::INFORMATION,
        Severity::Hint => lsp::DiagnosticSeverity::HINT,
    };
    lsp::Diagnostic {
        range,
        severity: Some(severity),
        code: Some(lsp::NumberOrString::String(rule.into())),
        source: Some("planls".into()),
        message,
        ..Default::default()
    }
}

/// Neovim would leave an empty line behind lines that are inserted at the very end.
fn append_before_last_line_end(text: &str, edits: &mut [Edit]) {
    let ending = if text.ends_with("\r\n") { "\r\n" } else { "\n" };
    let Some(kept) = text.strip_suffix(ending) else { return };
    let Some((last, others)) = edits.split_last_mut() else { return };
    if last.span == Span::at(text.len())
        && others.iter().all(|other| other.span.end <= kept.len())
        && let Some(lines) = last.text.strip_suffix(ending)
    {
        *last = Edit::insert(kept.len(), format!("{ending}{lines}"));
    }
}
