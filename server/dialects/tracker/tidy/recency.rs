//! The `last full pipeline run` line above the first section.

use crate::dialects::tracker::{TrackerCx, item};
use crate::model::edits;
use crate::syntax::{Kind, Node};
use crate::text::words::pattern;
use crate::text::{Edit, Span, SpanOf};

fn preamble<'a>(cx: &TrackerCx<'a>) -> impl Iterator<Item = &'a Node> + use<'a> {
    cx.doc
        .nodes()
        .iter()
        .take_while(|node| !matches!(node.kind, Kind::Heading(2..)))
        .filter(|node| !matches!(node.kind, Kind::Fence { .. }))
}

/// The time and role on the line, or the place for them.
fn value(cx: &TrackerCx) -> Option<Span> {
    let line = pattern!(
        r"(?i-u)last full pipeline run[*_:]* *([0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2})?( \((pm|deep|impl)\))?|never|\(none\)|)"
    );
    preamble(cx)
        .find_map(|node| Some(cx.text.span_of(line.captures(&cx.text[node.span()])?.get(1)?.as_str())))
}

/// Seconds since the last full run.
pub fn age(cx: &TrackerCx) -> Option<i64> {
    let (at, ..) = item::date_time(&cx.text[value(cx)?])?;
    Some(cx.facts.now.datetime().duration_since(at).as_secs())
}

/// The line is added to a pinned quote, but no such quote is ever created.
pub fn stamp(cx: &TrackerCx, role: &str) -> Option<Edit> {
    let run = format!("{} ({role})", cx.timestamp());
    let Some(span) = value(cx) else {
        let pinned = preamble(cx).find(|node| node.kind == Kind::Quote && node.depth == 0)?;
        return Some(edits::insert_lines(
            cx.text,
            pinned.span().end,
            &format!("> last full pipeline run: {run}\n"),
        ));
    };
    let before = if cx.text[..span.start].ends_with(' ') { "" } else { " " };
    let after = if span.is_empty() && cx.text[span.end..].starts_with(|c: char| !c.is_whitespace()) {
        " "
    } else {
        ""
    };
    (cx.text[span] != run).then(|| Edit::replace(span, format!("{before}{run}{after}")))
}
