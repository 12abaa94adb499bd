//! Findings in each output format.

mod github;
mod json;
mod sarif;
mod text;

use std::path::{Path, PathBuf};

pub use github::github;
pub use json::json;
use rustc_hash::FxHashMap;
pub use sarif::sarif;
pub use text::{tally, text};

use crate::commands::check::Region;
use crate::disk::{absolute, relative};
use crate::model::{Files, Finding, Source};
use crate::text::Span;
use crate::workspace::Opened;

/// One file's findings, with the files that they point into.
pub struct Checked {
    pub source: Source,
    pub findings: Vec<Finding>,
    others: FxHashMap<PathBuf, Source>,
    /// From the current folder.
    path: String,
}

/// Another place that a finding points to.
struct Remark<'a> {
    source: &'a Source,
    span: Span,
    message: &'a str,
}

impl Checked {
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
        let source = opened.subject.viewed.clone();
        Self { path: relative(&source.path), source, findings, others }
    }

    /// GitHub resolves paths from the root of the checkout: the repository that holds both this file and
    /// the current folder, or else this file's own. Outside git it is the current folder.
    fn checkout(&self) -> PathBuf {
        let current = absolute(Path::new("."));
        let is_root = |folder: &&Path| self.source.path.starts_with(folder) && folder.join(".git").exists();
        match current.ancestors().chain(self.source.path.ancestors()).find(is_root) {
            Some(root) => root.to_owned(),
            None => current,
        }
    }

    fn remarks<'a>(&'a self, finding: &'a Finding) -> Vec<Remark<'a>> {
        let mut remarks = Vec::new();
        for related in &finding.related {
            let source = match &related.path {
                Some(path) => self.others.get(path),
                None => Some(&self.source),
            };
            if let Some(source) = source {
                remarks.push(Remark { source, span: related.span, message: &related.message });
            }
        }
        remarks
    }
}

fn all_findings(checked: &[Checked]) -> impl Iterator<Item = (&Checked, &Finding)> {
    checked.iter().flat_map(|file| file.findings.iter().map(move |finding| (file, finding)))
}
