//! Between spans and the protocol's positions, and between paths and URIs.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tower_lsp::lsp_types as lsp;

use super::capabilities::ClientFeatures;
use crate::model::{Cx, Finding, Severity, Source};
use crate::syntax::Document;
use crate::text::{Edit, Position, Span};

/// Editors show no more than this for one file, and slow down long before.
const MOST_DIAGNOSTICS: usize = 1000;

/// `None` for `untitled:` and other documents that are no files. `c%3A` and `C:` give one path.
pub fn path(uri: &lsp::Url) -> Option<PathBuf> {
    let mut path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file")?;
    if let Some(text) = path.to_str().filter(|text| cfg!(windows) && text.as_bytes().get(1) == Some(&b':')) {
        path = [&text[..1].to_uppercase(), &text[1..]].concat().into();
    }
    Some(crate::workspace::absolute(&path))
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
        self.open.get(path).map_or_else(
            || lsp::Url::from_file_path(path).expect("an absolute path"),
            |open| open.uri.clone(),
        )
    }

    pub fn offset(&self, doc: &Document, position: lsp::Position) -> usize {
        doc.text().offset(
            Position { line: position.line as usize, column: position.character as usize },
            self.features.encoding,
        )
    }

    /// A reversed range is turned round.
    pub fn span(&self, doc: &Document, range: lsp::Range) -> Span {
        let (start, end) = (self.offset(doc, range.start), self.offset(doc, range.end));
        Span::new(start.min(end), start.max(end))
    }

    pub fn position(&self, doc: &Document, offset: usize) -> lsp::Position {
        let Position { line, column } = doc.text().position(offset, self.features.encoding);
        lsp::Position::new(line as u32, column as u32)
    }

    pub fn range(&self, doc: &Document, span: Span) -> lsp::Range {
        lsp::Range::new(self.position(doc, span.start), self.position(doc, span.end))
    }

    pub fn location(&self, source: &Source, span: Span) -> lsp::Location {
        lsp::Location::new(self.uri(&source.path), self.range(&source.doc, span))
    }

    pub fn workspace_edit<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a Source, Vec<Edit>)>,
    ) -> lsp::WorkspaceEdit {
        let files = files.into_iter().map(|(source, edits)| {
            (
                source,
                edits
                    .into_iter()
                    .map(|edit| lsp::TextEdit::new(self.range(&source.doc, edit.span), edit.text))
                    .collect::<Vec<_>>(),
            )
        });
        if !self.features.versioned_edits {
            return lsp::WorkspaceEdit::new(
                files.map(|(source, edits)| (self.uri(&source.path), edits)).collect(),
            );
        }
        let versioned = files.map(|(source, edits)| lsp::TextDocumentEdit {
            text_document: lsp::OptionalVersionedTextDocumentIdentifier {
                uri: self.uri(&source.path),
                version: self.open.get(&source.path).map(|open| open.version),
            },
            edits: edits.into_iter().map(lsp::OneOf::Left).collect(),
        });
        lsp::WorkspaceEdit {
            document_changes: Some(lsp::DocumentChanges::Edits(versioned.collect())),
            ..Default::default()
        }
    }

    /// Of too many, the gravest are kept, and the last says how many more there are.
    pub fn diagnostics(&self, cx: &Cx, findings: &[Finding]) -> Vec<lsp::Diagnostic> {
        let mut shown: Vec<&Finding> = findings.iter().collect();
        if shown.len() > MOST_DIAGNOSTICS {
            shown.sort_by_key(|finding| finding.severity);
            shown.truncate(MOST_DIAGNOSTICS);
        }
        let mut diagnostics: Vec<_> = shown.into_iter().map(|finding| self.diagnostic(cx, finding)).collect();
        if let Some(last) = diagnostics.last_mut().filter(|_| findings.len() > MOST_DIAGNOSTICS) {
            last.message += &format!(
                " ({} more findings are not shown; `planls check` lists all)",
                findings.len() - MOST_DIAGNOSTICS
            );
        }
        diagnostics
    }

    pub fn diagnostic(&self, cx: &Cx, finding: &Finding) -> lsp::Diagnostic {
        let related = finding.related.iter().filter_map(|related| {
            let other = related
                .path
                .as_ref()
                .map(|path| Some(Source { doc: cx.facts.files.read(path)?, path: path.clone() }));
            let source = other
                .unwrap_or_else(|| Some(cx.viewed.clone()))
                .filter(|source| source.doc.as_str().get(related.span.range()).is_some())?;
            Some(lsp::DiagnosticRelatedInformation {
                location: self.location(&source, related.span),
                message: related.message.clone(),
            })
        });
        let related: Vec<_> = related.collect();
        let range = self.range(&cx.viewed.doc, finding.span);
        lsp::Diagnostic {
            related_information: (!related.is_empty()).then_some(related),
            ..diagnostic(range, finding.severity, finding.rule.name, finding.message.clone())
        }
    }
}

pub fn diagnostic(range: lsp::Range, severity: Severity, rule: &str, message: String) -> lsp::Diagnostic {
    let severity = match severity {
        Severity::Error => lsp::DiagnosticSeverity::ERROR,
        Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        Severity::Info => lsp::DiagnosticSeverity::INFORMATION,
        Severity::Hint => lsp::DiagnosticSeverity::HINT,
    };
    lsp::Diagnostic::new(
        range,
        Some(severity),
        Some(lsp::NumberOrString::String(rule.into())),
        Some("planls".into()),
        message,
        None,
        None,
    )
}
