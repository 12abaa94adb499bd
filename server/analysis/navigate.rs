//! Task ids and requirement labels as symbols.

use std::path::{Path, PathBuf};

use crate::model::{Cx, Label, Mention, Source};
use crate::text::{Span, words::pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Task(usize),
    Label(Label),
}

pub struct Occurrence {
    pub source: Source,
    pub span: Span,
    pub is_definition: bool,
}

/// The symbol that is written at `offset`.
pub fn symbol_at(cx: &Cx, offset: usize) -> Option<(Span, Symbol)> {
    let as_task = |span: Span| Some((span, Symbol::Task(cx.plan.graph.find(&cx.text[span])?)));
    let as_label = |mention: Mention| (mention.span, Symbol::Label(mention.label));
    if let Some(task) = cx.plan.task_at(offset, cx.text).filter(|_| cx.views_main()) {
        let own =
            cx.task(task).id_span.filter(|span| span.touches(offset)).map(|span| (span, Symbol::Task(task)));
        let on = cx.plan.dependencies_of(task).iter().find(|on| on.span.touches(offset));
        let named = on.and_then(|on| on.written_ids().find(|id| offset <= id.end)).and_then(as_task);
        if let Some(found) = own.or(named) {
            return Some(found);
        }
    }
    // Only a word with a digit can be an id or a label, and the scans below read the whole file.
    let text = cx.viewed.doc.as_str();
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b".-".contains(byte);
    let (before, after) = text.as_bytes().split_at(offset);
    if !before
        .iter()
        .rev()
        .take_while(is_part)
        .take(20)
        .chain(after.iter().take_while(is_part).take(20))
        .any(u8::is_ascii_digit)
    {
        return None;
    }
    let cited = cx
        .plan
        .citations
        .iter()
        .flat_map(|cited| cited.ends())
        .filter(|_| cx.views_main())
        .find(|mention| mention.span.touches(offset));
    let declared = || {
        let requirements =
            cx.behaviour.requirements(cx).filter(|found| found.source.path == cx.viewed.path)?;
        requirements.declared.iter().map(|found| found.mention).find(|mention| mention.span.touches(offset))
    };
    let mentioned =
        || cx.behaviour.mentions(cx, &cx.viewed.doc).into_iter().find(|mention| mention.span.touches(offset));
    let in_prose = || {
        cx.views_main().then(|| cx.behaviour.id_mentions(cx))?.into_iter().find(|span| span.touches(offset))
    };
    cited.or_else(declared).or_else(mentioned).map(as_label).or_else(|| as_task(in_prose()?))
}

/// Also a task without a written id, from anywhere on its first line.
pub fn symbol_or_task_at(cx: &Cx, offset: usize) -> Option<Symbol> {
    let task = || {
        cx.plan.task_at(offset, cx.text).filter(|&task| {
            cx.views_main()
                && !cx.task(task).id.is_empty()
                && cx.line(offset) == cx.line(cx.task(task).title.start)
        })
    };
    symbol_at(cx, offset).map(|(_, symbol)| symbol).or_else(|| task().map(Symbol::Task))
}

fn main_source(cx: &Cx) -> Source {
    Source { path: cx.place.main.clone(), doc: cx.doc.clone() }
}

pub fn definition(cx: &Cx, symbol: Symbol) -> Option<Occurrence> {
    let (source, span) = match symbol {
        Symbol::Task(task) => (main_source(cx), cx.task(task).name_span()),
        Symbol::Label(label) => {
            let requirements = cx.behaviour.requirements(cx)?;
            (requirements.source.clone(), requirements.find(label)?.mention.span)
        }
    };
    Some(Occurrence { source, span, is_definition: true })
}

/// The definition and every use. With `implied`, also the ranges and phrases that only include it.
pub fn occurrences(cx: &Cx, symbol: Symbol, implied: bool) -> Vec<Occurrence> {
    let mut found: Vec<Occurrence> = definition(cx, symbol).into_iter().collect();
    let mut add =
        |source: &Source, span| found.push(Occurrence { source: source.clone(), span, is_definition: false });
    let main = main_source(cx);
    match symbol {
        Symbol::Task(task) => {
            let is_it = |span: &Span| cx.text[*span] == *cx.task(task).id;
            for on in &cx.plan.dependencies {
                let includes = || implied && on.named().is_none() && cx.plan.graph.includes(on, task);
                on.written_ids()
                    .find(is_it)
                    .or_else(|| includes().then_some(on.span))
                    .into_iter()
                    .for_each(|span| add(&main, span));
            }
            cx.behaviour.id_mentions(cx).into_iter().filter(is_it).for_each(|span| add(&main, span));
            for source in plan_files(cx).iter().filter(|source| source.is_markdown()) {
                let named = pattern!(
                    r"(?-u:\b)(?i-u:task|step) ([0-9][0-9a-z]*(?:\.[0-9][0-9a-z]*)*)|(?-u:\b)(T[0-9]{3,}[a-z]?(?:\.[0-9]+)?)"
                );
                let ids = named
                    .captures_iter(source.doc.as_str())
                    .filter_map(|found| found.get(1).or(found.get(2)));
                ids.filter(|id| id.as_str() == cx.task(task).id)
                    .for_each(|id| add(source, Span::new(id.start(), id.end())));
            }
        }
        Symbol::Label(label) => {
            for source in plan_files(cx) {
                cx.behaviour
                    .mentions(cx, &source.doc)
                    .iter()
                    .filter(|mention| mention.label == label)
                    .for_each(|mention| add(&source, mention.span));
            }
            for cited in &cx.plan.citations {
                let inside = (implied && cited.first.label < label && label < cited.last.label)
                    .then(|| cited.first.span.to(cited.last.span));
                cited
                    .ends()
                    .find(|end| end.label == label)
                    .map(|end| end.span)
                    .or(inside)
                    .into_iter()
                    .for_each(|span| add(&main, span));
            }
        }
    }
    found.sort_by(|a, b| {
        (&a.source.path, a.span, b.is_definition).cmp(&(&b.source.path, b.span, a.is_definition))
    });
    found.dedup_by(|a, b| a.source.path == b.source.path && a.span == b.span);
    found
}

/// The Markdown files of the plan's folder, with its requirements wherever they lie.
fn plan_files(cx: &Cx) -> Vec<Source> {
    let is_markdown = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("md"));
    let folder =
        if cx.place.root == cx.place.main { Vec::new() } else { cx.facts.files.list(&cx.place.root) };
    let with_inner =
        |path: PathBuf| if cx.facts.files.is_folder(&path) { cx.facts.files.list(&path) } else { vec![path] };
    let siblings = folder
        .into_iter()
        .flat_map(with_inner)
        .filter(|path| is_markdown(path))
        .filter_map(|path| Some(Source { doc: cx.facts.files.read(&path)?, path }));
    siblings.chain([main_source(cx)]).chain(cx.behaviour.requirements(cx).map(|found| found.source)).collect()
}
