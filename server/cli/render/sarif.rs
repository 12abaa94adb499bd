//! Findings as SARIF 2.1.0.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::{CheckedFile, Region};
use crate::disk::relative_to;
use crate::model::{Finding, RuleInfo, Severity, Source};
use crate::text::Span;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn sarif(checked: &[CheckedFile]) -> Value {
    let mut rules = BTreeMap::new();
    let mut results = Vec::new();
    for file in checked.iter().filter(|file| !file.findings.is_empty()) {
        let checkout = file.checkout();
        for finding in &file.findings {
            rules.insert(finding.rule.name, finding.rule);
            results.push(result(&checkout, file, finding));
        }
    }
    let rules: Vec<Value> = rules.into_values().map(reporting_descriptor).collect();
    let driver = json!({ "name": "planls", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints" });
    let mut log = json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] });
    // The results are moved in, since `json!` would copy them all.
    log["runs"][0]["results"] = results.into();
    log
}

fn reporting_descriptor(rule: &RuleInfo) -> Value {
    let help = format!("{} `planls explain {}` has an example.", rule.explanation, rule.name);
    json!({
        "id": rule.name,
        "shortDescription": message(rule.summary()),
        "fullDescription": message(rule.explanation),
        "help": message(&help),
        "defaultConfiguration": { "level": level(rule.severity) },
    })
}

fn result(checkout: &Path, file: &CheckedFile, finding: &Finding) -> Value {
    let mut related = Vec::new();
    for (id, (source, remark)) in file.remarks(finding).enumerate() {
        let location = physical_location(checkout, source, remark.span);
        related.push(json!({ "id": id, "physicalLocation": location, "message": message(&remark.message) }));
    }
    json!({
        "ruleId": finding.rule.name,
        "level": level(finding.severity),
        "message": message(&finding.message),
        "locations": [{ "physicalLocation": physical_location(checkout, &file.source, finding.span) }],
        "relatedLocations": related,
    })
}

fn physical_location(checkout: &Path, source: &Source, span: Span) -> Value {
    let Region { line, column, end_line, end_column } = Region::of(source, span);
    json!({
        "artifactLocation": { "uri": percent_encoded(&relative_to(checkout, &source.path)) },
        "region": { "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column },
    })
}

/// Brackets would open links, and braces placeholders.
fn message(plain: &str) -> Value {
    let mut text = String::new();
    for character in plain.chars() {
        match character {
            '\\' | '[' | ']' => text.push('\\'),
            '{' | '}' => text.push(character),
            _ => {}
        }
        text.push(character);
    }
    json!({ "text": text })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "note",
    }
}

fn percent_encoded(path: &str) -> String {
    let mut uri = String::new();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/._-~".contains(&byte) {
            uri.push(char::from(byte));
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
