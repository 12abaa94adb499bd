//! The `last full pipeline run` line above the first section.

use crate::dialects::tracker::{TrackerCx, item};
use crate::model::edits;
use crate::syntax::{Kind, Node};
use crate::text::words::pattern;
use crate::text::{Edit, Span, SpanOf};

/// Seconds since the last full run.
pub fn age(cx: &TrackerCx) -> Option<i64> {
    let last_run = item::leading_date(&cx.text[value(cx)?])?.at;
    Some(cx.facts.now.datetime().duration_since(last_run).as_secs())
}

pub fn stamp(cx: &TrackerCx, role: &str) -> Option<Edit> {
    let run = format!("{} ({role})", cx.timestamp());
    let Some(old) = value(cx) else { return add_line(cx, &run) };
    if cx.text[old] == run {
        return None;
    }
    let before = if cx.text[..old.start].ends_with(' ') { "" } else { " " };
    let touches_word = old.is_empty() && cx.text[old.end..].starts_with(|c: char| !c.is_whitespace());
    let after = if touches_word { " " } else { "" };
    Some(Edit::replace(old, format!("{before}{run}{after}")))
}

/// The line is added to a pinned quote, but no such quote is ever created.
fn add_line(cx: &TrackerCx, run: &str) -> Option<Edit> {
    let pinned = preamble(cx).find(|node| node.kind == Kind::Quote && node.depth == 0)?;
    Some(edits::insert_lines(cx.text, pinned.span().end, &format!("> last full pipeline run: {run}\n")))
}

fn preamble<'a>(cx: &TrackerCx<'a>) -> impl Iterator<Item = &'a Node> + use<'a> {
    cx.doc
        .nodes()
        .iter()
        .take_while(|node| !matches!(node.kind, Kind::Heading(2..)))
        .filter(|node| !matches!(node.kind, Kind::Fence { .. }))
}

/// The time and role on the line, or the place for them.
fn value(cx: &TrackerCx) -> Option<Span> {
    let line = pattern!(concat!(
        r"(?i-u)last full pipeline run[*_:]* *",
        r"(?<value>[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2})?( \((pm|deep|impl)\))?|never|\(none\)|)",
    ));
    let found = preamble(cx).find_map(|node| line.captures(&cx.text[node.span()]))?;
    Some(cx.text.span_of(found.name("value")?.as_str()))
}
