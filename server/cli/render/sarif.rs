//! Findings as SARIF 2.1.0. The types have the names of the standard's objects.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::{CheckedFile, Region, all_findings};
use crate::disk::relative_to;
use crate::model::{Finding, RuleInfo, Severity, Source};
use crate::text::Span;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn sarif(checked: &[CheckedFile]) -> SarifLog {
    let mut rules = BTreeMap::new();
    let mut results = Vec::new();
    for (file, finding) in all_findings(checked) {
        rules.insert(finding.rule.name, finding.rule);
        results.push(SarifResult::new(file, finding));
    }
    let driver = ToolComponent {
        name: "planls",
        version: env!("CARGO_PKG_VERSION"),
        rules: rules.into_values().map(ReportingDescriptor::new).collect(),
    };
    let run = Run { tool: Tool { driver }, column_kind: "unicodeCodePoints", results };
    SarifLog { schema: SCHEMA, version: "2.1.0", runs: [run] }
}

#[derive(Serialize)]
pub struct SarifLog {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: Tool,
    column_kind: &'static str,
    results: Vec<SarifResult>,
}

#[derive(Serialize)]
struct Tool {
    driver: ToolComponent,
}

#[derive(Serialize)]
struct ToolComponent {
    name: &'static str,
    version: &'static str,
    rules: Vec<ReportingDescriptor>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportingDescriptor {
    id: &'static str,
    short_description: Message,
    full_description: Message,
    help: Message,
    default_configuration: ReportingConfiguration,
}

impl ReportingDescriptor {
    fn new(rule: &RuleInfo) -> Self {
        Self {
            id: rule.name,
            short_description: Message::new(rule.summary()),
            full_description: Message::new(rule.explanation),
            help: Message::new(&format!(
                "{} `planls explain {}` has an example.",
                rule.explanation, rule.name
            )),
            default_configuration: ReportingConfiguration { level: level(rule.severity) },
        }
    }
}

#[derive(Serialize)]
struct ReportingConfiguration {
    level: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult {
    rule_id: &'static str,
    level: &'static str,
    message: Message,
    locations: [Location; 1],
    related_locations: Vec<RelatedLocation>,
}

impl SarifResult {
    fn new(file: &CheckedFile, finding: &Finding) -> Self {
        let checkout = file.checkout();
        let mut related_locations = Vec::new();
        for (id, remark) in file.remarks(finding).into_iter().enumerate() {
            related_locations.push(RelatedLocation {
                id,
                physical_location: PhysicalLocation::new(&checkout, remark.source, remark.span),
                message: Message::new(remark.message),
            });
        }
        Self {
            rule_id: finding.rule.name,
            level: level(finding.severity),
            message: Message::new(&finding.message),
            locations: [Location {
                physical_location: PhysicalLocation::new(&checkout, &file.source, finding.span),
            }],
            related_locations,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RelatedLocation {
    id: usize,
    physical_location: PhysicalLocation,
    message: Message,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: SarifRegion,
}

impl PhysicalLocation {
    fn new(checkout: &Path, source: &Source, span: Span) -> Self {
        let Region { line, column, end_line, end_column } = Region::of(source, span);
        Self {
            artifact_location: ArtifactLocation {
                uri: percent_encoded(&relative_to(checkout, &source.path)),
            },
            region: SarifRegion { start_line: line, start_column: column, end_line, end_column },
        }
    }
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifRegion {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

impl Message {
    /// Brackets would open links, and braces placeholders.
    fn new(plain: &str) -> Self {
        let mut text = String::new();
        for character in plain.chars() {
            match character {
                '\\' | '[' | ']' => text.push('\\'),
                '{' | '}' => text.push(character),
                _ => {}
            }
            text.push(character);
        }
        Self { text }
    }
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
