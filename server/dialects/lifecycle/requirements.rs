//! Requirement labels: where they are declared, and which tasks cover them.

use super::LifecycleCx;
use super::locate::prd_comment;
use crate::model::{Citation, Declaration, Declarations, Label, Mention, Requirements, Source};
use crate::syntax::{Derived, Document, Kind, inline};
use crate::text::{Span, SpanOf, words::folded};

pub const KINDS: &[&str] = &["FR", "NFR", "US", "QG", "RISK"];

/// Adds the labels and ranges of `value`, and says whether it lists `all QG-N gates`.
pub fn cite(text: &str, value: &str, task: usize, citations: &mut Vec<Citation>) -> bool {
    let span = text.span_of(value);
    let mut read_to = 0;
    for first in Mention::scan(text, span, KINDS) {
        if first.span.start < read_to {
            continue;
        }
        let last = inline::after_range_sign(&text[first.span.end..span.end]).and_then(|end| {
            let named = end.strip_prefix(first.label.kind).map(|number| number.trim_start_matches('-'));
            // `FR-1 - 2 forms` is a remark, and `FR-1–3` a range.
            let adjoins = !text[first.span.end..text.span_of(end).start].contains(' ');
            let (label, rest) = Label::read(first.label.kind, named.or(adjoins.then_some(end))?)?;
            (label > first.label).then(|| Mention {
                label,
                span: Span::new(text.span_of(end).start, text.span_of(rest).start),
            })
        });
        read_to = last.unwrap_or(first).span.end;
        citations.push(Citation { task, first, last: last.unwrap_or(first) });
    }
    value.contains("QG") && ["all qg", "every qg", "qg n"].iter().any(|phrase| folded(value).contains(phrase))
}

pub fn prd(cx: &LifecycleCx) -> Option<Source> {
    cx.beside("prd.md").or_else(|| {
        let path = cx.facts.files.resolve(&cx.place.main, &cx.text[prd_comment(cx.doc)?])?;
        Some(Source { doc: cx.facts.files.read(&path)?, path })
    })
}

/// From the PRD, or without one from the coverage section.
pub fn declared(cx: &LifecycleCx) -> Option<Requirements> {
    prd(cx).map(in_prd).or_else(|| in_coverage(cx))
}

/// What a PRD declares.
struct PrdRequirements(Declarations);

impl Derived for PrdRequirements {
    fn derive(doc: &Document) -> Self {
        Self(Declarations::new(crate::dialects::shared::boxes::declarations(doc, KINDS)))
    }
}

pub fn in_prd(source: Source) -> Requirements {
    let declared = source.doc.derived::<PrdRequirements>().0.clone();
    Requirements { source, declared }
}

pub fn in_coverage(cx: &LifecycleCx) -> Option<Requirements> {
    let section = cx.data.coverage?;
    let mut declared: Vec<Declaration> = Vec::new();
    for node in cx
        .doc
        .outline()
        .within(section)
        .iter()
        .filter(|node| matches!(node.kind, Kind::TableRow | Kind::Item))
    {
        let mentions = Mention::scan(cx.text, node.body(), KINDS);
        declared.extend(mentions.map(|mention| Declaration { mention, body: node.body(), defined: true }));
    }
    let source = Source { path: cx.place.main.clone(), doc: cx.doc.clone() };
    Some(Requirements { source, declared: Declarations::new(declared) })
}

/// The rows of the coverage section: their labels, and whether they name a task or give a reason.
pub fn coverage_rows<'a>(cx: &LifecycleCx<'a>) -> impl Iterator<Item = (Vec<Citation>, bool)> + 'a {
    let (text, section) = (cx.text, cx.data.coverage.unwrap_or_default());
    cx.doc.outline().within(section).iter().filter_map(move |node| {
        let body = &text[node.body()];
        let (labels, answer) = match node.kind {
            Kind::TableRow => body[1..].split_once('|')?,
            Kind::Item => body.split_once([':', '→', '—']).unwrap_or((body, "")),
            _ => return None,
        };
        let mut citations = Vec::new();
        cite(text, labels, 0, &mut citations);
        let is_filler = |word: &str| {
            [
                "",
                "not",
                "covered",
                "uncovered",
                "none",
                "no",
                "tbd",
                "todo",
                "missing",
                "gap",
                "task",
                "tasks",
                "yet",
            ]
            .contains(&word)
        };
        Some((citations, !folded(answer).split(' ').all(is_filler) || node.mark.is_ticked()))
    })
}

/// The declarations that none of `citations` covers.
pub fn uncovered<'a>(
    cx: &LifecycleCx,
    requirements: &'a Requirements,
    citations: impl Iterator<Item = Citation>,
) -> Vec<&'a Declaration> {
    // Each range adds one at its start and takes it off at its end.
    let mut steps = vec![0isize; requirements.declared.len() + 1];
    let mut seen = rustc_hash::FxHashSet::default();
    for Citation { first, last, .. } in
        citations.filter(|cited| seen.insert((cited.first.label, cited.last.label)))
    {
        let end = if last.label.part == 0 { Label { part: u32::MAX, ..last.label } } else { last.label };
        let whole =
            (first.label.part > 0).then(|| requirements.positions(first.label.whole(), first.label.whole()));
        for covered in whole.into_iter().chain([requirements.positions(first.label, end)]) {
            steps[covered.start] += 1;
            steps[covered.end] -= 1;
        }
    }
    let all_gates = cx.data.covers_all_gates;
    let mut depth = 0;
    let open = requirements.declared.iter().zip(steps).filter_map(|(declaration, step)| {
        depth += step;
        let kind = declaration.mention.label.kind;
        (depth == 0 && kind != "RISK" && !(all_gates && kind == "QG")).then_some(declaration)
    });
    open.collect()
}
