//! The findings that wait while somebody types, since the next keystrokes usually mend them.

use crate::model::{Cx, Finding};
use crate::rules::statistics_drift;
use crate::text::{Span, has_same_lines, line_at};

/// Several dialects have a rule of such a name.
const MISSING_PARTS: [&str; 3] = ["missing-field", "blocked-missing-note", "skipped-missing-note"];
/// How far a line that is still being written may stand below its task.
const MOST_LINES_BELOW: usize = 2;

/// The line at `offset`, with the whole task that it belongs to or is about to.
pub fn typed_part(cx: &Cx, offset: usize) -> Span {
    let text = cx.viewed.doc.as_str();
    let mut line = line_at(text, offset);
    let typed = line.span();
    if !cx.views_main() {
        return typed;
    }
    for _ in 0..=MOST_LINES_BELOW {
        if let Some(outermost) = cx.plan.ancestry(cx.plan.task_at(line.end(), text)).last() {
            let task = cx.task(outermost).span;
            let last_line = line_at(text, text.floor_char_boundary(task.end.saturating_sub(1)));
            return Span::new(line_at(text, task.start).start, last_line.end().max(typed.end));
        }
        let starts_something_else = line.text.starts_with(|c: char| !c.is_whitespace());
        if starts_something_else || line.start == 0 {
            break;
        }
        line = line_at(text, text.floor_char_boundary(line.start - 1));
    }
    typed
}

/// The findings to show while the user types at `offset`. A wrong counter that is in sight already, by its
/// message among `shown_counters`, stays.
pub fn shown<'a>(
    cx: &Cx,
    findings: &'a [Finding],
    offset: usize,
    shown_counters: &[String],
) -> Vec<&'a Finding> {
    let typed = typed_part(cx, offset);
    let waits = |finding: &Finding| {
        if is_about_counter(finding) {
            return !shown_counters.contains(&finding.message);
        }
        typed.touches(finding.span.start) && MISSING_PARTS.contains(&finding.rule.name)
    };
    let shown: Vec<&Finding> = findings.iter().filter(|finding| !waits(finding)).collect();
    if shown.len() < findings.len() && is_saved(cx) { findings.iter().collect() } else { shown }
}

pub fn is_about_counter(finding: &Finding) -> bool {
    finding.rule.is(&statistics_drift::RULE)
}

/// An editor reports a reload as it does typing.
fn is_saved(cx: &Cx) -> bool {
    let Some(saved) = cx.facts.files.saved(&cx.viewed.path) else { return false };
    has_same_lines(saved.as_str(), cx.viewed.doc.as_str())
}
