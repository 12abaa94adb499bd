//! What is said of the text that a template has left in a plan.

use crate::model::Report;
use crate::text::Span;
use crate::text::words::{counted, excerpt};

pub fn report(text: &str, placeholders: &[Span], report: &mut Report) {
    for &span in placeholders {
        let written = excerpt(&text[span]);
        report.add(span, format!("`{written}` is left from the template; fill it in or remove it"));
    }
}

/// The step that comes before any other, while a plan has placeholders.
pub fn first_step(placeholders: &[Span]) -> Option<String> {
    match placeholders.len() {
        0 => None,
        count => Some(format!("Fill in {}", counted(count, "placeholder"))),
    }
}
