//! Findings as the annotations of GitHub Actions.

use super::{CheckedFile, Region, all_findings};
use crate::disk::relative_to;
use crate::model::Severity;
use crate::text::words::printable;

pub fn github(checked: &[CheckedFile]) -> String {
    let mut annotations = String::new();
    for (file, finding) in all_findings(checked) {
        let level = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info | Severity::Hint => "notice",
        };
        let path = escape_property(&relative_to(&file.checkout(), &file.source.path));
        let Region { line, column, end_line, end_column } = Region::of(&file.source, finding.span);
        annotations += &format!("::{level} file={path},line={line},endLine={end_line}");
        // GitHub takes columns only for a single line.
        if line == end_line {
            annotations += &format!(",col={column},endColumn={end_column}");
        }
        annotations += &format!(",title={}::{}\n", finding.rule.name, escape_message(&finding.message));
    }
    annotations
}

fn escape_message(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}
