//! What `check` found.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::disk::relative;
use crate::model::{Files, Finding, Related, Source};
use crate::text::{Encoding, Span};
use crate::workspace::Opened;

#[derive(Default)]
pub struct CheckReport {
    pub files: Vec<CheckedFile>,
    /// How many findings were fixed, or in a dry run would be.
    pub fixed: usize,
    /// What a dry run would fix.
    pub diff: String,
}

/// One file's findings, with the files that they point into.
pub struct CheckedFile {
    pub source: Source,
    pub findings: Vec<Finding>,
    others: FxHashMap<PathBuf, Source>,
}

/// The findings as a program reads them.
#[derive(Serialize)]
pub struct FindingList {
    pub findings: Vec<FindingSummary>,
}

#[derive(Serialize)]
pub struct FindingSummary {
    path: String,
    #[serde(flatten)]
    region: Region,
    rule: &'static str,
    severity: &'static str,
    message: String,
    fixable: bool,
}

/// Lines and columns from 1. Columns count characters, and the end is exclusive.
#[derive(Serialize)]
pub struct Region {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl CheckReport {
    pub fn as_list(&self) -> FindingList {
        let mut findings = Vec::new();
        for file in &self.files {
            findings.extend(file.findings.iter().map(|finding| FindingSummary::new(&file.source, finding)));
        }
        FindingList { findings }
    }
}

impl CheckedFile {
    pub fn new(opened: &Opened, findings: Vec<Finding>) -> Self {
        let mut others = FxHashMap::default();
        for related in findings.iter().flat_map(|finding| &finding.related) {
            if let Some(path) = &related.path
                && !others.contains_key(path)
                && let Some(doc) = opened.view.read(path)
            {
                others.insert(path.clone(), Source { path: path.clone(), doc });
            }
        }
        Self { source: opened.subject.viewed.clone(), findings, others }
    }

    /// The other places that a finding points to, each with its file. One that can't be read is left out.
    pub fn remarks<'a>(&'a self, finding: &'a Finding) -> impl Iterator<Item = (&'a Source, &'a Related)> {
        finding.related.iter().filter_map(|related| match &related.path {
            Some(path) => Some((self.others.get(path)?, related)),
            None => Some((&self.source, related)),
        })
    }
}

impl FindingSummary {
    fn new(source: &Source, finding: &Finding) -> Self {
        Self {
            path: relative(&source.path),
            region: Region::of(source, finding.span),
            rule: finding.rule.name,
            severity: finding.severity.name(),
            message: finding.message.clone(),
            fixable: finding.safe_fix.is_some(),
        }
    }
}

impl Region {
    pub fn of(source: &Source, span: Span) -> Self {
        let start = source.doc.text().position(span.start, Encoding::Chars);
        let end = source.doc.text().position(span.end, Encoding::Chars);
        Self {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}
