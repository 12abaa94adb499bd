//! Where a task or a label is used, in all files of its plan.

use std::cmp::Reverse;

use super::navigate::{Occurrence, Symbol, definition, main_source};
use crate::model::{Cx, Label, Source, TaskIndex};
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

fn uses_of_task(cx: &Cx, task: TaskIndex, implied: bool) -> Vec<Occurrence> {
    let id = cx.task(task).id.as_str();
    let main = main_source(cx);
    let mut uses = Vec::new();
    for on in &cx.plan.dependencies {
        if let Some(written) = on.written_ids().find(|&written| &cx.text[written] == id) {
            uses.push(use_at(&main, written));
        } else if implied && on.named().is_none() && cx.plan.graph.includes(on, task) {
            uses.push(use_at(&main, on.span));
        }
    }
    for mention in cx.behaviour.id_mentions(cx) {
        if &cx.text[mention] == id {
            uses.push(use_at(&main, mention));
        }
    }
    for source in plan_files(cx).iter().filter(|source| source.is_markdown()) {
        let text = source.doc.as_str();
        for mention in ids_in_prose(text) {
            if &text[mention] == id {
                uses.push(use_at(source, mention));
            }
        }
    }
    uses
}

/// A number behind "task" or "step", and a long one behind a capital.
fn ids_in_prose(text: &str) -> Vec<Span> {
    let behind_word = pattern!(r"(?-u:\b)(?i-u:task|step) ([0-9][0-9a-z]*(?:\.[0-9][0-9a-z]*)*)");
    let behind_capital = pattern!(r"(?-u:\b)([A-Z][0-9]{3,}[a-z]?(?:\.[0-9]+)?)");
    let found = behind_word.captures_iter(text).chain(behind_capital.captures_iter(text));
    found.filter_map(|found| found.get(1)).map(|id| Span::new(id.start(), id.end())).collect()
}

fn uses_of_label(cx: &Cx, label: Label, implied: bool) -> Vec<Occurrence> {
    let mut uses = Vec::new();
    for source in plan_files(cx) {
        for mention in cx.behaviour.mentions(cx, &source.doc) {
            if mention.label == label {
                uses.push(use_at(&source, mention.span));
            }
        }
    }
    let main = main_source(cx);
    for cited in &cx.plan.citations {
        if let Some(end) = cited.ends().find(|end| end.label == label) {
            uses.push(use_at(&main, end.span));
        } else if implied && cited.covers(label) {
            uses.push(use_at(&main, cited.first.span.to(cited.last.span)));
        }
    }
    uses
}

fn use_at(source: &Source, span: Span) -> Occurrence {
    Occurrence { source: source.clone(), span, is_definition: false }
}

/// The Markdown files of the plan's folder, with its main file and its requirements wherever they lie.
fn plan_files(cx: &Cx) -> Vec<Source> {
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
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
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
