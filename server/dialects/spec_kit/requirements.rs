//! The requirements and user stories of a feature's `spec.md`.

use regex::Regex;

use super::LABELS;
use crate::dialects::shared::declarations::declarations;
use crate::model::{Cx, Declaration, Declarations, Label, Mention, Requirements};
use crate::syntax::{Derived, Document};
use crate::text::words::pattern;
use crate::text::{Span, SpanOf};

pub fn of_feature(cx: &Cx) -> Option<Requirements> {
    let source = cx.beside("spec.md")?;
    let declared = source.doc.derived::<SpecRequirements>().0.clone();
    Some(Requirements { source, declared })
}

/// The labels in any file of a feature, and the numbers of the stories that its headings name.
pub fn mentions(doc: &Document) -> Vec<Mention> {
    let text = doc.as_str();
    let mut mentions: Vec<Mention> = Mention::scan(text, Span::new(0, text.len()), LABELS).collect();
    mentions.retain(|mention| mention.label.kind == Label::STORY || !is_of_other_feature(text, *mention));
    for (_, heading) in doc.headings() {
        if let Some(story) = named_story(text, heading.body()) {
            mentions.push(story);
        }
    }
    mentions
}

/// As in `FR-009 from feature 001`, `FR-002 and FR-003 of the previous spec` or `001's FR-009`.
pub fn is_of_other_feature(text: &str, mention: Mention) -> bool {
    const BYTES_AROUND: usize = 80;
    let Span { start, end } = mention.span;
    let before = &text[text.floor_char_boundary(start.saturating_sub(BYTES_AROUND))..start];
    let behind = &text[end..text.floor_char_boundary(end + BYTES_AROUND)];
    let owner_before = pattern!(
        r"(?ix-u) (?: \b(?:feature|spec)[\ \#-]*[0-9]{3} | \b0[0-9]{2} ) (?:-[a-z0-9-]+)? (?:'s)?
        [\ :/(`*]+ (?: [a-z]+-[0-9]+ (?:[\ ,/]|and)+ )* $"
    );
    let owner_behind = pattern!(
        r"(?ix-u) ^ (?: (?:[\ ,/-]|and)+ [a-z]+-[0-9]+ )* [\ (`*]+ (?:(?:from|of|in)\ )? (?:the\ )? `?
        (?: (?:feature|spec)s?[\ \#/`-]*[0-9]{3} | 0[0-9]{2}\b
          | (?:previous|earlier|prior|other|parent)\ (?:feature|spec) )"
    );
    owner_before.is_match(before) || owner_behind.is_match(behind)
}

struct SpecRequirements(Declarations);

impl Derived for SpecRequirements {
    fn derive(doc: &Document) -> Self {
        let text = doc.as_str();
        let mut declared = Vec::new();
        for (_, heading) in doc.headings() {
            let body = heading.body();
            if let Some(mention) = named_story(text, body).or_else(|| translated_story(text, body)) {
                declared.push(Declaration { mention, body, defined: true });
            }
        }
        declared.extend(declarations(doc, LABELS));
        Self(Declarations::new(declared))
    }
}

/// The number in `User Story 2`.
fn named_story(text: &str, heading: Span) -> Option<Mention> {
    story_number(text, heading, pattern!(r"(?i-u:story)\s([0-9])"))
}

/// Any words will do before the number, if a priority follows: `Historia 2 (Prioridad: P1)`.
fn translated_story(text: &str, heading: Span) -> Option<Mention> {
    story_number(text, heading, pattern!(r"^[^0-9]*\s([0-9]).*P[0-9]"))
}

/// `pattern` captures the number's first digit.
fn story_number(text: &str, heading: Span, pattern: &Regex) -> Option<Mention> {
    let start = heading.start + pattern.captures(&text[heading])?.get(1)?.start();
    let (label, rest) = Label::read(Label::STORY, &text[start..heading.end])?;
    Some(Mention { label, span: Span::new(start, text.span_of(rest).start) })
}
