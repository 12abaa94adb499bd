//! Findings for a program.

use super::{Checked, all_findings};
use crate::commands::check::{CheckReport, FindingSummary};

pub fn json(checked: &[Checked]) -> CheckReport {
    let mut findings = Vec::new();
    for (file, finding) in all_findings(checked) {
        findings.push(FindingSummary::new(&file.source, finding));
    }
    CheckReport { findings }
}
