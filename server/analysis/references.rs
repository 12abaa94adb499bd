//! Where a task or a label is used, in all files of its plan.

use std::cmp::Reverse;

use super::lookalikes::{Lookalikes, Meaning};
use super::navigate::{Occurrence, Symbol, definition, main_source};
use super::prose_ids;
use crate::model::{Cx, Label, Mention, Source, TaskIndex, has_extension};
use crate::text::Span;
use crate::text::words::pattern;

/// The definition and every use. With `implied`, also the ranges and phrases that only include it.
pub fn occurrences(cx: &Cx, symbol: Symbol, implied: bool) -> Vec<Occurrence> {
    let mut found = match symbol {
        Symbol::Task(task) => uses_of_task(cx, task, implied),
        Symbol::Label(label) => uses_of_label(cx, label, implied),
    };
    if let Some(definition) = definition(cx, symbol) {
        found.push(definition);
    }
    // The definition may have been found as a use as well.
    found.sort_by_cached_key(|found| (found.source.path.clone(), found.span, Reverse(found.is_definition)));
    found.dedup_by(|a, b| a.source.path == b.source.path && a.span == b.span);
    found
}

/// The mentions in one file, in order.
pub struct Mentions<T> {
    pub source: Source,
    pub found: Vec<T>,
}

/// Every task id that is written in the plan, apart from each task's own.
pub fn written_ids(cx: &Cx) -> Vec<Mentions<Span>> {
    written_ids_where(cx, |_| true)
}

/// Judging a mention takes longer than finding it, so only the wanted ids are judged.
fn written_ids_where(cx: &Cx, is_wanted: impl Fn(&str) -> bool) -> Vec<Mentions<Span>> {
    let mut files = Vec::new();
    for source in plan_files(cx) {
        let is_main = source.path == cx.place.main;
        let mut found = if is_main { cx.behaviour.id_mentions(cx) } else { Vec::new() };
        let text = source.doc.as_str();
        let lookalikes = Lookalikes::new(cx, &source.doc);
        if source.is_markdown() {
            found.append(&mut prose_ids::find(cx, text));
        }
        found.retain(|&id| is_wanted(&text[id]));
        if source.is_markdown() {
            found.retain(|&id| !starts_longer_id(cx, text, id) && lookalikes.meaning(id) == Meaning::Own);
        }
        if is_main {
            let awaited = cx.plan.dependencies.iter().flat_map(|on| on.written_ids());
            found.extend(awaited.filter(|&id| is_wanted(&text[id])));
        }
        found.sort_unstable();
        found.dedup();
        files.push(Mentions { source, found });
    }
    files
}

/// `T001` in `T001-A` or `T001'`, where that is the id of a task too.
fn starts_longer_id(cx: &Cx, text: &str, id: Span) -> bool {
    let Some(suffix) = pattern!(r"^(?:-[0-9A-Za-z]+|\.[A-Za-z]+|['′]+)").find(&text[id.end..]) else {
        return false;
    };
    cx.plan.graph.find(&text[id.start..id.end + suffix.len()]).is_some()
}

/// Every label that is written in the plan.
pub fn written_labels(cx: &Cx) -> Vec<Mentions<Mention>> {
    let mut files = Vec::new();
    let requirements = cx.behaviour.requirements(cx);
    for source in plan_files(cx) {
        let lookalikes = Lookalikes::new(cx, &source.doc);
        let mut found = cx.behaviour.mentions(cx, &source.doc);
        // A bare number is a label only where the dialect knows it to be one.
        found.retain(|mention| {
            is_bare(&source, mention.span) || lookalikes.meaning(mention.span) == Meaning::Own
        });
        if source.path == cx.place.main {
            let cited = cx.plan.citations.iter().flat_map(|cited| cited.ends());
            found.extend(cited.filter(|end| !lookalikes.is_of_another_plan(end.span)));
        }
        if let Some(requirements) = &requirements
            && requirements.source.path == source.path
        {
            let defined = requirements.declared.iter().filter(|declared| declared.defined);
            found.extend(defined.map(|declared| declared.mention));
        }
        found.sort_by_key(|mention| mention.span);
        found.dedup_by_key(|mention| mention.span);
        files.push(Mentions { source, found });
    }
    files
}

/// A heading that spells out a label's kind, and the end of a range, may hold only the number.
pub fn is_bare(source: &Source, label: Span) -> bool {
    source.doc.as_str()[label].starts_with(|c: char| c.is_ascii_digit())
}

fn uses_of_task(cx: &Cx, task: TaskIndex, implied: bool) -> Vec<Occurrence> {
    let id = cx.task(task).id.as_str();
    let mut uses = Vec::new();
    for Mentions { source, found } in written_ids_where(cx, |written| written == id) {
        uses.extend(found.into_iter().map(|written| use_at(&source, written)));
    }
    let main = main_source(cx);
    for on in &cx.plan.dependencies {
        let is_written = on.written_ids().any(|written| &cx.text[written] == id);
        if implied && !is_written && on.named().is_none() && cx.plan.graph.includes(on, task) {
            uses.push(use_at(&main, on.span));
        }
    }
    uses
}

fn uses_of_label(cx: &Cx, label: Label, implied: bool) -> Vec<Occurrence> {
    let mut uses = Vec::new();
    for Mentions { source, found } in written_labels(cx) {
        for mention in found {
            if mention.label == label {
                uses.push(use_at(&source, mention.span));
            }
        }
    }
    let main = main_source(cx);
    for cited in &cx.plan.citations {
        if implied && cited.first.label < label && label < cited.last.label {
            uses.push(use_at(&main, cited.first.span.to(cited.last.span)));
        }
    }
    uses
}

fn use_at(source: &Source, span: Span) -> Occurrence {
    Occurrence { source: source.clone(), span, is_definition: false }
}

/// The Markdown files of the plan's folder, with its main file and its requirements wherever they lie.
pub fn plan_files(cx: &Cx) -> Vec<Source> {
    let files = cx.facts.files;
    let mut paths = Vec::new();
    if cx.place.root != cx.place.main {
        for entry in files.list(&cx.place.root) {
            if files.is_folder(&entry) {
                paths.append(&mut files.list(&entry));
            } else {
                paths.push(entry);
            }
        }
    }
    let mut sources = vec![main_source(cx)];
    for path in paths {
        if path != cx.place.main
            && has_extension(&path, "md")
            && let Some(doc) = files.read(&path)
        {
            sources.push(Source { path, doc });
        }
    }
    if let Some(requirements) = cx.behaviour.requirements(cx)
        && sources.iter().all(|source| source.path != requirements.source.path)
    {
        sources.push(requirements.source);
    }
    sources
}
