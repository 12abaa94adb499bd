//! Requirement labels: how tasks cite them, and where they are declared.

use super::LifecycleCx;
use super::locate::prd_comment;
use crate::dialects::shared::declarations::declarations;
use crate::model::{
    Citation, Cx, Declaration, Declarations, Label, Mention, Requirements, Source, TaskIndex,
};
use crate::syntax::{Derived, Document, Kind, inline};
use crate::text::SpanOf;
use crate::text::words::folded;

pub const QUALITY_GATE: &str = "QG";
/// A label of this kind needs neither declaring nor covering.
pub const RISK: &str = "RISK";
pub const KINDS: &[&str] = &["FR", "NFR", Label::STORY, QUALITY_GATE, RISK];

/// Adds the labels and ranges of `value`.
pub fn cite(text: &str, value: &str, task: TaskIndex, citations: &mut Vec<Citation>) {
    let span = text.span_of(value);
    let mut read_to = span.start;
    for first in Mention::scan(text, span, KINDS) {
        if first.span.start < read_to {
            continue;
        }
        let last = range_end(text, first.label, &text[first.span.end..span.end]).unwrap_or(first);
        read_to = last.span.end;
        citations.push(Citation { task, first, last });
    }
}

/// The end of the range that `behind`, the text behind the label `first`, makes of it.
fn range_end(text: &str, first: Label, behind: &str) -> Option<Mention> {
    let end = inline::after_range_sign(behind)?;
    let sign = &behind[..behind.len() - end.len()];
    let number = match end.strip_prefix(first.kind) {
        Some(number) => number.trim_start_matches('-'),
        // `FR-1 - 2 forms` is a remark, and `FR-1–3` a range.
        None if sign.contains(' ') => return None,
        None => end,
    };
    let (label, rest) = Label::read(first.kind, number)?;
    if label <= first {
        return None;
    }
    Some(Mention { label, span: text.span_of(&end[..end.len() - rest.len()]) })
}

/// Whether `value` lists `all QG-N gates`.
pub fn cites_all_gates(value: &str) -> bool {
    if !value.contains(QUALITY_GATE) {
        return false;
    }
    let words = folded(value);
    ["all qg", "every qg", "qg n"].iter().any(|phrase| words.contains(phrase))
}

/// The PRD beside the task list, or else where its comment points.
pub fn prd(cx: &Cx) -> Option<Source> {
    if let Some(beside) = cx.beside("prd.md") {
        return Some(beside);
    }
    let cited = &cx.text[prd_comment(cx.doc)?];
    let path = cx.facts.files.resolve(&cx.place.main, cited)?;
    Some(Source { doc: cx.facts.files.read(&path)?, path })
}

/// The requirements come from the PRD, or without one from the coverage section.
pub fn declared(cx: &LifecycleCx, prd: Option<Source>) -> Option<Requirements> {
    let Some(source) = prd else { return in_coverage(cx) };
    let declared = source.doc.derived::<PrdRequirements>().0.clone();
    Some(Requirements { source, declared })
}

/// What a PRD declares.
struct PrdRequirements(Declarations);

impl Derived for PrdRequirements {
    fn derive(doc: &Document) -> Self {
        Self(Declarations::new(declarations(doc, KINDS)))
    }
}

fn in_coverage(cx: &LifecycleCx) -> Option<Requirements> {
    let mut declared = Vec::new();
    for node in cx.doc.outline().within(cx.data.coverage?) {
        if !matches!(node.kind, Kind::TableRow | Kind::Item) {
            continue;
        }
        for mention in Mention::scan(cx.text, node.body(), KINDS) {
            declared.push(Declaration { mention, body: node.body(), defined: true });
        }
    }
    let source = Source { path: cx.place.main.clone(), doc: cx.doc.clone() };
    Some(Requirements { source, declared: Declarations::new(declared) })
}
