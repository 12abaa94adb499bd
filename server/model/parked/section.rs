//! A section whose heading parks all that is in it.

use super::{Parked, word};
use crate::syntax::{Document, Section};
use crate::text::words::{folded, is_listed, strip_word};
use crate::text::{Span, SpanOf};

/// These may stand beside the word in a section's name, as in `Deferred items`.
const GENERIC_WORDS: &str = "task tasks item items work feature features stories steps explicitly \
    intentionally currently for now mvp this release future optional later and or";

pub struct ParkedSection {
    /// From its heading to the next of that level.
    pub span: Span,
    pub parked: Parked,
}

/// In file order; none lies inside another.
pub fn sections(doc: &Document) -> Vec<ParkedSection> {
    let text = doc.as_str();
    let mut sections: Vec<ParkedSection> = Vec::new();
    for Section { level, name, span } in Section::all(doc.headings(), text.len()) {
        let is_inside = sections.last().is_some_and(|last| span.start < last.span.end);
        if !is_inside && let Some(parked) = of_heading(text, name, level) {
            sections.push(ParkedSection { span, parked: Parked { is_by_section: true, ..parked } });
        }
    }
    sections
}

pub(super) fn holding(sections: &[ParkedSection], offset: usize) -> Option<Parked> {
    let started = sections.partition_point(|section| section.span.start <= offset);
    let section = sections[..started].last()?;
    if section.span.contains(offset) { Some(section.parked) } else { None }
}

fn of_heading(text: &str, heading: Span, level: u8) -> Option<Parked> {
    let title = without_numbering(&text[heading]);
    if let Some(parked) = Parked::in_line(text, heading, text.span_of(title).start) {
        return Some(parked);
    }
    // `# Deferred tasks` may be the name of the feature that the file plans.
    if level == 1 {
        return None;
    }
    let word = word::all_in(text, text.span_of(title)).find(|word| !word.needs_capitals)?;
    let before = &text[text.span_of(title).start..word.span.start];
    let behind = &text[word.span.end..heading.end];
    let rest_of_name = behind.split(['(', '/', '&', ':', '—', '–']).next().unwrap_or(behind);
    if !is_generic(before) || !(is_generic(rest_of_name) || word.is_explained_by(behind)) {
        return None;
    }
    Some(Parked {
        kind: word.kind,
        marker: heading,
        reason: Span::at(heading.end),
        is_by_section: true,
        is_set_apart: true,
    })
}

/// Strips `4.` or `Phase 4:`.
fn without_numbering(title: &str) -> &str {
    let is_filler = |c: char| !c.is_alphabetic() && !"([~*".contains(c);
    let title = title.trim_start_matches(is_filler);
    match ["phase ", "wave ", "step ", "part "].iter().find_map(|word| strip_word(title, word)) {
        Some(numbered) => numbered.trim_start_matches(is_filler),
        None => title,
    }
}

fn is_generic(words: &str) -> bool {
    folded(words).split_whitespace().all(|word| is_listed(word, GENERIC_WORDS))
}
