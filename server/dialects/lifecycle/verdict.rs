//! The verdict of `release-checklist.md`.

use crate::syntax::Document;
use crate::text::lines;
use crate::text::words::folded;

/// Whether the last verdict is a plain Go.
pub fn is_go(doc: &Document) -> bool {
    let mut is_go = false;
    for line in lines(doc.as_str()) {
        if !line.text.contains(':') || doc.outline().is_verbatim(line.start) {
            continue;
        }
        // `Go-live` is no `Go`.
        let words = folded(&line.text.replace("-live", "live"));
        if let Some(verdict) = words.strip_prefix("go no go ") {
            is_go = says_go(verdict);
        }
    }
    is_go
}

fn says_go(verdict: &str) -> bool {
    let verdict = verdict.trim_start_matches("decision ").trim_start_matches("verdict ");
    verdict.split(' ').next() == Some("go")
        && !verdict.contains("no go")
        && !verdict.starts_with("go pending")
}
