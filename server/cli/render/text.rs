//! Findings for a terminal.

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Renderer, Snippet};
use rayon::prelude::*;

use super::{CheckedFile, Region, all_findings};
use crate::cli::output::{BOLD, GREEN};
use crate::disk::shown;
use crate::model::{Finding, Severity, Source};
use crate::text::words::{counted, printable};
use crate::text::{BOM, Encoding, Span};

/// How much of a long line an excerpt shows, in front of the fault and from its start.
const MOST_BYTES_BEFORE: usize = 400;
const MOST_BYTES_AFTER: usize = 800;
const MOST_REMARKS: usize = 3;

pub fn text(checked: &[CheckedFile]) -> String {
    let findings: Vec<_> = all_findings(checked).collect();
    findings.into_par_iter().map(|(file, finding)| render(file, finding)).collect()
}

fn render(file: &CheckedFile, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let title = level.primary_title(printable(&finding.message)).id(finding.rule.name);
    let path = shown(&file.source.path);
    let region = Region::of(&file.source, finding.span);
    let snippet = excerpt(&file.source, finding.span).line_start(region.line);
    // A snippet works its column out from its text, which a long line has only in part.
    let bytes_before = file.source.doc.text().position(finding.span.start, Encoding::Utf8).column;
    let mut group = if bytes_before <= MOST_BYTES_BEFORE {
        title.element(snippet.path(path))
    } else {
        title.element(Origin::path(path).line(region.line).char_column(region.column)).element(snippet)
    };
    for (source, remark) in file.remarks(finding).take(MOST_REMARKS) {
        let line = Region::of(source, remark.span).line;
        let note = format!("{}: {}:{line}", printable(&remark.message), shown(&source.path));
        group = group.element(Level::NOTE.message(note));
    }
    if let Some(fix) = &finding.safe_fix {
        let help = format!("`planls check --fix` can fix this: {}", printable(&fix.title));
        group = group.element(Level::HELP.message(help));
    }
    Renderer::styled().render(&[group]) + "\n\n"
}

/// The first line of the span, cut where it is very long.
fn excerpt(source: &Source, span: Span) -> Snippet<'static, Annotation<'static>> {
    const LINE_ENDS: [char; 2] = ['\n', '\r'];
    let text = source.doc.as_str();
    let first = text.floor_char_boundary(span.start.saturating_sub(MOST_BYTES_BEFORE));
    let last = text.floor_char_boundary(span.start + MOST_BYTES_AFTER);
    let before = text[first..span.start].rsplit(LINE_ENDS).next().unwrap_or_default();
    let rest = text[span.start..last].split(LINE_ENDS).next().unwrap_or_default();
    let (marked, after) = rest.split_at(span.len().min(rest.len()));
    let [before, marked, after] = [before.trim_start_matches(BOM), marked, after].map(printable);
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    Snippet::source(format!("{before}{marked}{after}")).annotation(annotation)
}

/// The last line of the report.
pub fn tally(checked: &[CheckedFile], fixed: usize, dry_run: bool) -> String {
    const NOUNS: [(Severity, &str); 4] = [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Info, "note"),
        (Severity::Hint, "hint"),
    ];
    if checked.is_empty() {
        return "No plan or tracker to check here.\n".into();
    }
    let mut counts = Vec::new();
    for (severity, noun) in NOUNS {
        let count = all_findings(checked).filter(|(_, finding)| finding.severity == severity).count();
        if count > 0 {
            counts.push(counted(count, noun));
        }
    }
    let fixed = match fixed {
        0 => String::new(),
        _ if dry_run => format!("Would fix {}. ", counted(fixed, "finding")),
        _ => format!("Fixed {}. ", counted(fixed, "finding")),
    };
    let files = counted(checked.len(), "file");
    if counts.is_empty() {
        return format!("{fixed}{GREEN}No findings{GREEN:#} in {files}.\n");
    }
    format!("{fixed}{BOLD}{}{BOLD:#} in {files}. `planls explain RULE` explains a rule.\n", counts.join(", "))
}
