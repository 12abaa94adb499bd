//! `check`: which files it reads, and its findings for a program.

pub mod history;

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::disk::relative;
use crate::model::{Finding, Place, Source};
use crate::text::{Encoding, Span};
use crate::workspace::discover::Found;

#[derive(Serialize)]
pub struct CheckReport {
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

impl Found {
    /// The files to check, each with the plan that it belongs to.
    pub fn check_targets(&self) -> BTreeMap<PathBuf, Place> {
        let mut targets = BTreeMap::from_iter(self.checked_files());
        let named = FxHashSet::from_iter(&self.searched);
        // Naming `prd.md`, as a commit hook does, asks about the plan that it belongs to.
        for (path, place) in &self.members {
            if named.contains(path) && place.main.is_file() {
                targets.entry(place.main.clone()).or_insert_with(|| place.clone());
            }
        }
        targets
    }
}

impl FindingSummary {
    pub fn new(source: &Source, finding: &Finding) -> Self {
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
