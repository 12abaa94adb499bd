//! Task ids and requirement labels as symbols.

pub use super::references::occurrences;
use crate::model::{Cx, Label, Mention, Source, TaskIndex};
use crate::text::Span;

/// No id or label has its digits more bytes than this from any of its letters.
const LONGEST_SYMBOL: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Task(TaskIndex),
    Label(Label),
}

pub struct Occurrence {
    pub source: Source,
    pub span: Span,
    pub is_definition: bool,
}

/// The symbol that is written at `offset`.
pub fn symbol_at(cx: &Cx, offset: usize) -> Option<(Span, Symbol)> {
    if cx.views_main()
        && let Some(found) = own_id_or_dependency_at(cx, offset)
    {
        return Some(found);
    }
    // The scans below read the whole file.
    if !is_on_word_with_digit(cx.viewed.doc.as_str(), offset) {
        return None;
    }
    if let Some(mention) = label_at(cx, offset) {
        return Some((mention.span, Symbol::Label(mention.label)));
    }
    if !cx.views_main() {
        return None;
    }
    let id = cx.behaviour.id_mentions(cx).into_iter().find(|id| id.touches(offset))?;
    task_named(cx, id)
}

/// The symbol at `offset`, or else the task on whose first line `offset` lies.
pub fn symbol_or_task_at(cx: &Cx, offset: usize) -> Option<Symbol> {
    if let Some((_, symbol)) = symbol_at(cx, offset) {
        return Some(symbol);
    }
    if !cx.views_main() {
        return None;
    }
    let task = cx.plan.task_at(offset, cx.text)?;
    if cx.task(task).id.is_empty() || cx.line(offset) != cx.line(cx.task(task).title.start) {
        return None;
    }
    Some(Symbol::Task(task))
}

pub fn definition(cx: &Cx, symbol: Symbol) -> Option<Occurrence> {
    match symbol {
        Symbol::Task(task) => {
            Some(Occurrence { source: main_source(cx), span: cx.task(task).name_span(), is_definition: true })
        }
        Symbol::Label(label) => {
            let requirements = cx.behaviour.requirements(cx)?;
            let span = requirements.find(label)?.mention.span;
            Some(Occurrence { source: requirements.source, span, is_definition: true })
        }
    }
}

pub(super) fn main_source(cx: &Cx) -> Source {
    Source { path: cx.place.main.clone(), doc: cx.doc.clone() }
}

fn own_id_or_dependency_at(cx: &Cx, offset: usize) -> Option<(Span, Symbol)> {
    let task = cx.plan.task_at(offset, cx.text)?;
    if let Some(id) = cx.task(task).id_span
        && id.touches(offset)
    {
        return Some((id, Symbol::Task(task)));
    }
    let on = cx.plan.dependencies_of(task).iter().find(|on| on.span.touches(offset))?;
    let id = on.written_ids().find(|id| offset <= id.end)?;
    task_named(cx, id)
}

fn task_named(cx: &Cx, id: Span) -> Option<(Span, Symbol)> {
    let task = cx.plan.graph.find(&cx.text[id])?;
    Some((id, Symbol::Task(task)))
}

fn is_on_word_with_digit(text: &str, offset: usize) -> bool {
    let (before, after) = text.as_bytes().split_at(offset);
    reaches_digit(before.iter().rev()) || reaches_digit(after.iter())
}

fn reaches_digit<'a>(bytes: impl Iterator<Item = &'a u8>) -> bool {
    let word = bytes.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-'));
    word.take(LONGEST_SYMBOL).any(u8::is_ascii_digit)
}

/// A label that a task cites, that the viewed file declares, or that it just mentions.
fn label_at(cx: &Cx, offset: usize) -> Option<Mention> {
    let is_here = |mention: &Mention| mention.span.touches(offset);
    if cx.views_main()
        && let Some(cited) = cx.plan.citations.iter().flat_map(|cited| cited.ends()).find(is_here)
    {
        return Some(cited);
    }
    if let Some(requirements) = cx.behaviour.requirements(cx)
        && requirements.source.path == cx.viewed.path
        && let Some(declared) = requirements.declared.iter().map(|found| found.mention).find(is_here)
    {
        return Some(declared);
    }
    cx.behaviour.mentions(cx, &cx.viewed.doc).into_iter().find(is_here)
}
