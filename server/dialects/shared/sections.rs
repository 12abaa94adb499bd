//! Finding a file's title and sections by their headings.

use crate::model::{Cx, Report};
use crate::syntax::{Document, Node};
use crate::text::words::folded;
use crate::text::{Span, line_at};

/// The first heading whose folded words pass `is_it`, and what stands under it down to the next of its level.
pub fn section(doc: &Document, is_it: impl Fn(&str) -> bool) -> Option<(&Node, Span)> {
    let text = doc.as_str();
    let mut headings = doc.headings();
    let (level, heading) = headings.find(|(_, heading)| is_it(&folded(&text[heading.body()])))?;
    let end = match headings.find(|(next_level, _)| *next_level <= level) {
        Some((_, next)) => next.span().start,
        None => text.len(),
    };
    Some((heading, Span::new(heading.span().end, end)))
}

/// Where a finding about the whole file stands: on its title, or else its first line.
pub fn title_span(doc: &Document) -> Span {
    if let Some((_, title)) = doc.headings().next()
        && !title.body().is_empty()
    {
        return title.body();
    }
    line_at(doc.as_str(), 0).span()
}

/// One finding for all of `names` that no heading starts with.
pub fn report_missing_sections(cx: &Cx, report: &mut Report, names: &[&str]) {
    let titles: Vec<String> =
        cx.doc.headings().map(|(_, heading)| folded(&cx.text[heading.body()])).collect();
    let mut missing = Vec::new();
    for &name in names {
        if !titles.iter().any(|title| is_title_of(title, name)) {
            missing.push(name);
        }
    }
    if !missing.is_empty() {
        let (sections, them) = if missing.len() == 1 { ("section", "it") } else { ("sections", "them") };
        let message = format!("The plan lacks the {sections} {}; add {them}", missing.join(", "));
        report.add(title_span(cx.doc), message);
    }
}

fn is_title_of(title: &str, section: &str) -> bool {
    let unnumbered = title.trim_start_matches(|c: char| !c.is_alphabetic());
    // "Context Files" is a section of its own, and does not stand for "Context".
    title != "context files" && unnumbered.starts_with(&folded(section))
}
