//! Findings as text, JSON, GitHub annotations and SARIF.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::output::{BOLD, GREEN};
use crate::model::{Files, Finding, Severity, Source};
use crate::text::words::{counted, printable};
use crate::text::{Encoding, Span};
use crate::workspace::{Opened, relative};

/// How many bytes of a long line an excerpt shows in front of the fault.
const AROUND: usize = 400;

/// One file's findings, with the files that they point into.
pub struct Checked {
    pub source: Source,
    pub findings: Vec<Finding>,
    others: Vec<Source>,
    path: String,
}

impl Checked {
    pub fn new(opened: &Opened, findings: Vec<Finding>) -> Self {
        let mut paths: Vec<_> = findings
            .iter()
            .flat_map(|finding| &finding.related)
            .filter_map(|related| related.path.clone())
            .collect();
        paths.dedup();
        let others = paths
            .into_iter()
            .filter_map(|path| Some(Source { doc: opened.view.read(&path)?, path }))
            .collect();
        let source = opened.subject.viewed.clone();
        Self { path: relative(&source.path), source, findings, others }
    }

    fn related<'a>(&'a self, finding: &'a Finding) -> impl Iterator<Item = (&'a Source, Span, &'a str)> {
        finding.related.iter().filter_map(|related| {
            let source = related
                .path
                .as_ref()
                .map_or(Some(&self.source), |path| self.others.iter().find(|other| other.path == *path))?;
            Some((source, related.span, related.message.as_str()))
        })
    }
}

/// The first line and column and the last, from 1, in characters.
fn corners(source: &Source, span: Span) -> [usize; 4] {
    let [start, end] =
        [span.start, span.end].map(|offset| source.doc.text().position(offset, Encoding::Chars));
    [start.line + 1, start.column + 1, end.line + 1, end.column + 1]
}

fn each(checked: &[Checked]) -> impl Iterator<Item = (&Checked, &Finding)> {
    checked.iter().flat_map(|file| file.findings.iter().map(move |finding| (file, finding)))
}

pub fn text(checked: &[Checked]) -> String {
    const MOST_RELATED: usize = 3;
    let render = |(file, finding): (&Checked, &Finding)| {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
            Severity::Hint => Level::HELP.with_name("hint"),
        };
        let title = level.primary_title(printable(&finding.message)).id(finding.rule.name);
        let related = file.related(finding).take(MOST_RELATED).map(|(source, span, message)| {
            let [line, ..] = corners(source, span);
            Level::NOTE
                .message(printable(&format!("{message}: {}:{line}", relative(&source.path))).into_owned())
        });
        let [line, column, ..] = corners(&file.source, finding.span);
        let origin = annotate_snippets::Origin::path(printable(&file.path)).line(line).char_column(column);
        let fix = finding.safe_fix.as_ref().map(|fix| {
            Level::HELP.message(format!("`planls check --fix` does this: {}", printable(&fix.title)))
        });
        let snippet = excerpt(&file.source, finding.span, line);
        // A snippet works its column out from its text, which a long line has only in part.
        let group = if file.source.doc.text().position(finding.span.start, Encoding::Utf8).column <= AROUND {
            title.element(snippet.path(printable(&file.path)))
        } else {
            title.element(origin).element(snippet)
        };
        let group = group.elements(related).elements(fix);
        Renderer::styled().render(&[group]) + "\n\n"
    };
    each(checked).collect::<Vec<_>>().into_par_iter().map(render).collect()
}

/// The first line of the span, cut where it is very long.
fn excerpt(
    source: &Source,
    span: Span,
    line: usize,
) -> Snippet<'static, annotate_snippets::Annotation<'static>> {
    let text = source.doc.as_str();
    let before = text[text.floor_char_boundary(span.start.saturating_sub(AROUND))..span.start]
        .rsplit(['\n', '\r'])
        .next()
        .unwrap_or_default();
    let rest = text[span.start..text.floor_char_boundary(span.start + 2 * AROUND)]
        .split(['\n', '\r'])
        .next()
        .unwrap_or_default();
    let (marked, after) = rest.split_at(span.len().min(rest.len()));
    let [before, marked, after] = [before.trim_start_matches(crate::text::BOM), marked, after].map(printable);
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    Snippet::source(format!("{before}{marked}{after}")).line_start(line).annotation(annotation)
}

pub fn tally(checked: &[Checked], fixed: usize, dry_run: bool) -> String {
    let count = |severity| each(checked).filter(|(_, finding)| finding.severity == severity).count();
    let levels = [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Info, "note"),
        (Severity::Hint, "hint"),
    ];
    let parts: Vec<String> = levels
        .into_iter()
        .filter(|(severity, _)| count(*severity) > 0)
        .map(|(severity, noun)| counted(count(severity), noun))
        .collect();
    let fixed = if fixed > 0 {
        format!("{} {}. ", if dry_run { "Would fix" } else { "Fixed" }, counted(fixed, "finding"))
    } else {
        String::new()
    };
    match counted(checked.len(), "file") {
        _ if checked.is_empty() => "No plan or tracker to check here.\n".into(),
        files if parts.is_empty() => format!("{fixed}{GREEN}No findings{GREEN:#} in {files}.\n"),
        files => format!(
            "{fixed}{BOLD}{}{BOLD:#} in {files}. `planls explain RULE` says more.\n",
            parts.join(", ")
        ),
    }
}

pub fn json(checked: &[Checked]) -> Value {
    let finding = |(file, finding): (&Checked, &Finding)| {
        let [line, column, end_line, end_column] = corners(&file.source, finding.span);
        json!({
            "path": file.path, "line": line, "column": column, "end_line": end_line, "end_column": end_column,
            "rule": finding.rule.name, "severity": finding.severity.name(), "message": finding.message,
            "fixable": finding.safe_fix.is_some(),
        })
    };
    Value::from_iter([("findings", each(checked).map(finding).collect::<Value>())])
}

pub fn github(checked: &[Checked]) -> String {
    let data = |text: &str| {
        printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let annotation = |(file, finding): (&Checked, &Finding)| {
        let level = if finding.severity <= Severity::Warning { finding.severity.name() } else { "notice" };
        let path = data(&file.path).replace(':', "%3A").replace(',', "%2C");
        let [line, column, end_line, end_column] = corners(&file.source, finding.span);
        // GitHub takes columns only for a single line.
        let columns =
            if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        format!(
            "::{level} file={path},line={line},endLine={end_line}{columns},title={}::{}\n",
            finding.rule.name,
            data(&finding.message)
        )
    };
    each(checked).map(annotation).collect()
}

pub fn sarif(checked: &[Checked]) -> Value {
    let level = |severity: Severity| if severity <= Severity::Warning { severity.name() } else { "note" };
    // In SARIF, brackets open links and braces are placeholders.
    let message = |text: &str| json!({ "text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}") });
    let location = |source: &Source, span| {
        let [line, column, end_line, end_column] = corners(source, span);
        let uri: String = relative(&source.path)
            .bytes()
            .map(|byte| {
                if byte.is_ascii_alphanumeric() || b"/._-~".contains(&byte) {
                    char::from(byte).into()
                } else {
                    format!("%{byte:02X}")
                }
            })
            .collect();
        json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column } })
    };
    let rules: std::collections::BTreeMap<&str, Value> = each(checked).map(|(_, Finding { rule, .. })| (rule.name, *rule)).collect::<std::collections::BTreeMap<_, _>>().into_iter().map(|(name, rule)| {
        (name, json!({ "id": name, "shortDescription": message(rule.summary()), "fullDescription": message(rule.explanation), "defaultConfiguration": { "level": level(rule.severity) } }))
    }).collect();
    let result = |(file, finding): (&Checked, &Finding)| {
        let related = file.related(finding).enumerate().map(|(id, (source, span, text))| json!({ "id": id, "physicalLocation": location(source, span), "message": message(text) }));
        json!({
            "ruleId": finding.rule.name, "level": level(finding.severity), "message": message(&finding.message),
            "locations": [{ "physicalLocation": location(&file.source, finding.span) }], "relatedLocations": related.collect::<Value>(),
        })
    };
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "planls", "version": env!("CARGO_PKG_VERSION"), "rules": rules.into_values().collect::<Value>() } },
            "columnKind": "unicodeCodePoints",
            "results": each(checked).map(result).collect::<Value>(),
        }],
    })
}
