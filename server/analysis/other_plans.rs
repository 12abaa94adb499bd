//! Following and completing a dependency on another plan.

use super::complete::Completion;
use super::navigate::{Occurrence, main_source};
use crate::model::{Cx, PlanLink, Source, Subject, TaskIndex, WordKind, shelf};
use crate::text::words::{excerpt, is_word, strip_word};
use crate::text::{Span, SpanOf};

/// The plan that a link names, and its first task unless it is about all.
pub fn target<'a>(cx: &Cx<'a>, link: &PlanLink) -> Option<(Cx<'a>, Option<TaskIndex>)> {
    let other = cx.linked_plan(link)?.subject.cx(cx.facts);
    Some((other, link.ids.as_ref().and_then(|(first, _)| other.plan.graph.find(first))))
}

pub fn definition(cx: &Cx, offset: usize) -> Option<Occurrence> {
    let (other, task) = target(cx, cx.link_at(offset)?)?;
    let mut source = main_source(&other);
    if !cx.facts.files.exists(&source.path) {
        // A plan without tasks so far opens at its first document.
        let mut documents = cx.facts.files.list(&other.place.root).into_iter();
        source = documents.find_map(|path| Some(Source { doc: cx.facts.files.read(&path)?, path }))?;
    }
    let span = task.map_or(Span::at(0), |task| other.task(task).name_span());
    Some(Occurrence { source, span, is_definition: true })
}

/// The other plans whose slugs start with `typed`, a slice of the viewed file.
pub fn slugs(cx: &Cx, typed: &str) -> Vec<Completion> {
    let slugs = shelf::slugs_beside(cx.place, cx.facts.files);
    if slugs.iter().any(|slug| is_word(slug, typed)) {
        return Vec::new();
    }
    let span = cx.viewed.doc.as_str().span_of(typed);
    let mut completions = Vec::new();
    for slug in slugs.into_iter().filter(|slug| strip_word(slug, typed).is_some()) {
        let (label, detail) = (excerpt(&slug), "another plan".into());
        completions.push(Completion { kind: WordKind::IdField, label, detail, span, text: slug });
    }
    completions
}

/// The other plan that `before` ends with, as in `001-auth ` or `001-auth/`.
pub fn named_before(cx: &Cx, before: &str) -> Option<Subject> {
    let before = before.strip_suffix([' ', '/'])?;
    let before = before.strip_suffix(" Task").unwrap_or(before);
    let name = before.rsplit([' ', '(', '`', '*']).next().filter(|name| !name.is_empty())?;
    let place = shelf::find(cx.place, name, cx.facts.files).filter(|place| place.main != cx.place.main)?;
    let doc = cx.facts.files.read(&place.main)?;
    Some(Subject::of_main(place, doc, cx.facts.files))
}
