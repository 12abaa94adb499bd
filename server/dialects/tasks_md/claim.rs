//! The `(@name)` at the end of a task's line. It has no time, and so never lapses.

use crate::model::{Cx, Outcome, TaskIndex};
use crate::syntax::Node;
use crate::text::words::pattern;
use crate::text::{Edit, Span, SpanOf};

pub struct Claim<'a> {
    pub owner: &'a str,
    pub tag: Span,
}

impl<'a> Claim<'a> {
    pub fn read(text: &'a str, item: &Node) -> Option<Self> {
        let tag = pattern!(r"\(@([^\s()]+)(?:\s+[-–—]\s+in\s+progress)?\)$");
        let (written, [owner]) = tag.captures(&text[item.text()])?.extract();
        Some(Self { owner, tag: text.span_of(written) })
    }

    pub fn of(cx: &Cx<'a>, task: TaskIndex) -> Option<Self> {
        Self::read(cx.text, cx.node(task))
    }
}

pub fn claim(cx: &Cx, task: TaskIndex) -> Outcome {
    let name = cx.name(task);
    if cx.task(task).state.is_finished() {
        return Err(format!("{name} is already {}", cx.task(task).state.name()));
    }
    let tag = format!("(@{})", cx.facts.owner);
    match Claim::of(cx, task) {
        None => Ok(vec![Edit::insert(cx.node(task).text().end, format!(" {tag}"))]),
        Some(held) if held.owner == cx.facts.owner => Ok(Vec::new()),
        Some(held) if cx.facts.take_from == Some(held.owner) => Ok(vec![Edit::replace(held.tag, tag)]),
        Some(held) => Err(format!("{name} is claimed by {}", held.owner)),
    }
}

pub fn remove(cx: &Cx, task: TaskIndex) -> Vec<Edit> {
    let Some(claim) = Claim::of(cx, task) else { return Vec::new() };
    let before = &cx.text[..claim.tag.start];
    let start = before.strip_suffix(' ').unwrap_or(before).len();
    vec![Edit::delete(Span::new(start, claim.tag.end))]
}
