//! The analysis of one open file, and what handlers get to see of it.

use std::path::PathBuf;
use std::sync::OnceLock;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types as lsp;

use super::capabilities::ClientFeatures;
use super::convert::{Convert, Identity};
use crate::analysis::status::{self, Summary};
use crate::model::{Cx, Facts, Finding};
use crate::syntax::Document;
use crate::text::Span;
use crate::workspace::{self, Opened, View, Workspace};

/// Runs the rules on a file.
pub type Check = fn(&Cx) -> Vec<Finding>;

pub struct Analysed {
    pub opened: Opened,
    /// When the findings change by the passing of time alone.
    pub changes_at: Option<Timestamp>,
    findings: Vec<Finding>,
    summary: OnceLock<Summary>,
}

impl Analysed {
    pub fn new(opened: Opened, check: Check) -> Self {
        let cx = opened.cx();
        let findings = check(&cx);
        let changes_at = cx.changes_at();
        Self { opened, changes_at, findings, summary: OnceLock::new() }
    }

    /// What the handler looks at is noted in `view`. Only the analysis's own view makes that a part of it.
    pub fn answer<T>(&self, view: &View, convert: Convert, handler: impl FnOnce(&Request) -> T) -> T {
        let now = workspace::now();
        let cx = self.opened.subject.cx(Facts { files: view, ..self.opened.facts_at(&now) });
        handler(&Request { cx, findings: &self.findings, convert, summary: &self.summary })
    }
}

/// What another thread needs of the session, to answer while editing goes on.
pub struct Snapshot {
    pub workspace: Workspace,
    pub features: ClientFeatures,
    pub open: FxHashMap<PathBuf, Identity>,
}

impl Snapshot {
    pub fn convert(&self) -> Convert<'_> {
        Convert { features: self.features, open: &self.open }
    }
}

/// What a handler has to answer with.
pub struct Request<'a> {
    pub cx: Cx<'a>,
    pub findings: &'a [Finding],
    pub convert: Convert<'a>,
    summary: &'a OnceLock<Summary>,
}

impl Request<'_> {
    pub fn doc(&self) -> &Document {
        &self.cx.viewed.doc
    }

    pub fn uri(&self) -> lsp::Url {
        self.convert.uri(&self.cx.viewed.path)
    }

    pub fn offset(&self, position: lsp::Position) -> usize {
        self.convert.offset(self.doc(), position)
    }

    pub fn range(&self, span: Span) -> lsp::Range {
        self.convert.range(self.doc(), span)
    }

    pub fn summary(&self) -> &Summary {
        let findings_of_main = if self.cx.views_main() { Some(self.findings) } else { None };
        self.summary.get_or_init(|| status::summary(&self.cx, findings_of_main))
    }
}
