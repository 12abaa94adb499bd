//! Findings for a program.

use serde::Serialize;

use super::{Checked, Region, all_findings};

#[derive(Serialize)]
pub struct CheckJson<'a> {
    findings: Vec<FindingJson<'a>>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    rule: &'static str,
    severity: &'static str,
    message: &'a str,
    fixable: bool,
}

pub fn json(checked: &[Checked]) -> CheckJson<'_> {
    let mut findings = Vec::new();
    for (file, finding) in all_findings(checked) {
        let Region { line, column, end_line, end_column } = Region::of(&file.source, finding.span);
        findings.push(FindingJson {
            path: &file.path,
            line,
            column,
            end_line,
            end_column,
            rule: finding.rule.name,
            severity: finding.severity.name(),
            message: &finding.message,
            fixable: finding.safe_fix.is_some(),
        });
    }
    CheckJson { findings }
}
