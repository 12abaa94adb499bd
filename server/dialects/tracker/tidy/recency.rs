//! The `last full pipeline run` line above the first section.

use crate::dialects::tracker::{TrackerCx, item};
use crate::model::edits;
use crate::syntax::{Kind, Mark, Node};
use crate::text::words::pattern;
use crate::text::{BOM, Edit, Span, SpanOf, lines};

enum RunLine {
    /// The time and role, or what keeps their place.
    Own(Span),
    /// The label, with someone's words behind it.
    Foreign(Span),
}

/// Seconds since the last full run.
pub fn age(cx: &TrackerCx) -> Option<i64> {
    let RunLine::Own(value) = find(cx)? else { return None };
    let last_run = item::leading_date(&cx.text[value])?.at;
    Some(cx.facts.now.local().datetime().duration_since(last_run).as_secs())
}

pub fn stamp(cx: &TrackerCx, role: &str) -> Result<Option<Edit>, String> {
    let run = format!("{} ({role})", cx.timestamp());
    match find(cx) {
        None => Ok(add_line(cx, &run)),
        Some(RunLine::Own(value)) if cx.text[value] == run => Ok(None),
        Some(RunLine::Own(value)) => {
            let follows_gap = cx.text[..value.start].ends_with([' ', '\t', '`']);
            let before = if follows_gap { "" } else { " " };
            let after = if value.is_empty() && cx.text[value.end..].starts_with("-->") { " " } else { "" };
            Ok(Some(Edit::replace(value, format!("{before}{run}{after}"))))
        }
        Some(RunLine::Foreign(line)) => Err(format!(
            "the time of this run was not written on line {}, since that line holds more than a time and a \
                role",
            cx.line(line.start)
        )),
    }
}

/// The line is added to a pinned quote, but no such quote is ever created.
fn add_line(cx: &TrackerCx, run: &str) -> Option<Edit> {
    let mut above_items = preamble(cx).take_while(|node| !is_task(cx, node));
    let pinned = above_items.find(|node| node.kind == Kind::Quote)?;
    let quote = &cx.text[pinned.span()];
    if lines(quote).filter(|line| is_fence(line.text)).count() % 2 == 1 {
        return None;
    }
    let gap = if ends_in_paragraph(quote) { "" } else { ">\n" };
    Some(edits::insert_lines(cx.text, pinned.span().end, &format!("{gap}> last full pipeline run: {run}\n")))
}

/// A list item, an inner quote, a table or HTML would take the next line for its own.
fn ends_in_paragraph(quote: &str) -> bool {
    let mut is_paragraph = true;
    for line in lines(quote) {
        let content = line.text.trim_start_matches(BOM).trim_start();
        let content = content.strip_prefix('>').unwrap_or(content).trim();
        if content.is_empty() {
            is_paragraph = true;
        } else if pattern!(r"^([-*+] |[0-9]+[.)] |[>|<])").is_match(content) {
            is_paragraph = false;
        }
    }
    is_paragraph
}

/// The top-level blocks between the title and the next heading.
fn preamble<'a>(cx: &TrackerCx<'a>) -> impl Iterator<Item = &'a Node> + use<'a> {
    let mut has_title = false;
    let top_level = cx.doc.nodes().iter().filter(|node| node.depth == 0);
    top_level.take_while(move |node| match node.kind {
        Kind::Heading(1) if !has_title => {
            has_title = true;
            true
        }
        Kind::Heading(_) => false,
        _ => true,
    })
}

fn is_task(cx: &TrackerCx, node: &Node) -> bool {
    node.is_item() && cx.plan.task_at(node.span().start, cx.text).is_some()
}

fn is_fence(line: &str) -> bool {
    let content = line.trim_start_matches(['>', ' ', '\t']);
    content.starts_with("```") || content.starts_with("~~~")
}

fn find(cx: &TrackerCx) -> Option<RunLine> {
    let mut first_foreign = None;
    for node in preamble(cx) {
        let text = match node.kind {
            Kind::Quote | Kind::Prose | Kind::Comment { closed: true } => &cx.text[node.span()],
            Kind::Item if node.mark == Mark::None => &cx.text[node.body()],
            _ => continue,
        };
        let mut is_in_fence = false;
        for line in lines(text) {
            if is_fence(line.text) {
                is_in_fence = !is_in_fence;
            }
            match read_line(cx, line.text) {
                _ if is_in_fence => {}
                Some(own @ RunLine::Own(_)) => return Some(own),
                foreign => first_foreign = first_foreign.or(foreign),
            }
        }
    }
    first_foreign
}

/// Only signs may stand before the label. In a sentence, the same words are the writer's.
fn read_line(cx: &TrackerCx, line: &str) -> Option<RunLine> {
    let label = pattern!(concat!(
        r#"^[^\p{L}\p{N}`"'“‘\[]*"#,
        r"(?i-u:last full pipeline run)(?<colon>[*_]*:[*_]*|[*_]*)[ \t]*`?",
    ));
    let is_code = line.starts_with("    ") || line.starts_with('\t');
    if is_code {
        return None;
    }
    let found = label.captures(line)?;
    let has_colon = found["colon"].contains(':');
    let value = own_value(&line[found[0].len()..]);
    match value {
        Some(value) if has_colon || item::leading_date(value).is_some() => {
            Some(RunLine::Own(cx.text.span_of(value)))
        }
        _ if has_colon => Some(RunLine::Foreign(cx.text.span_of(line))),
        _ => None,
    }
}

/// A time with a role is a stamp whatever follows it. Anything else must end its line.
fn own_value(behind_label: &str) -> Option<&str> {
    let with_role = pattern!(r"(?i-u)^[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2})? \((pm|deep|impl)\)");
    if let Some(stamp) = with_role.find(behind_label) {
        return Some(stamp.as_str());
    }
    let alone = pattern!(concat!(
        r"(?i)^(?<value>[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2})?|never|none|\(none\)|tbd|n/a|[-–—]|)",
        r"[`*_.]*\s*(-->)?\s*$",
    ));
    Some(alone.captures(behind_label)?.name("value")?.as_str())
}
