//! New items and drafts. Their text comes from arguments, and stays text.

use super::notes::{escape, field};
use super::relocation::{Destination, Relocation, work_section};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{DEFAULT_PRIORITY, blocked_tag};
use crate::dialects::tracker::section::Purpose;
use crate::model::{Outcome, WaitsOn};
use crate::text::line_ending;

pub const DRAFT_FIELDS: [&str; 3] = ["Defer reason", "Resume trigger", "Expected deliverable"];
pub const DELIVERABLES: [&str; 3] = ["research", "plan", "checklist"];

pub fn item(cx: &TrackerCx, title: &str, why: &str, how: &str) -> Outcome {
    let how_name = if cx.data.schema { "How to apply" } else { "How" };
    insert(cx, work_section(cx), "[ ]", title, [("Why", why), (how_name, how)])
}

/// `values` are those of [`DRAFT_FIELDS`].
pub fn draft(cx: &TrackerCx, title: &str, values: [&str; 3]) -> Outcome {
    if !cx.data.schema {
        return Err("a `## Plan Drafts` section would turn this plain tracker into a schema one; \
                    use `add`, or write that heading yourself"
            .into());
    }
    let marker = blocked_tag(DEFAULT_PRIORITY, WaitsOn::Nobody);
    insert(cx, Destination::Purpose(Purpose::Drafts), &marker, title, DRAFT_FIELDS.into_iter().zip(values))
}

fn insert<'a>(
    cx: &TrackerCx,
    destination: Destination,
    marker: &str,
    title: &str,
    fields: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Outcome {
    let title = escape(title);
    if title.is_empty() {
        return Err("the title is empty".into());
    }
    for task in &cx.plan.tasks {
        if task.holds_open() && task.parent.is_none() && cx.text[task.title] == title {
            return Err(format!("an open item with this title is on line {}", cx.line(task.span.start)));
        }
    }

    let ending = line_ending(cx.text);
    let bullet = usual_bullet(cx);
    let mut lines = format!("{bullet} {marker} {title}{ending}");
    for (name, value) in fields {
        let value = escape(value);
        if value.is_empty() {
            return Err(format!("the text for `{name}` is empty"));
        }
        lines += &format!("  {bullet} {}{ending}", field(cx, name, &value));
    }
    let mut relocation = Relocation::new(cx);
    relocation.put(destination, lines);
    relocation.finish()
}

/// The bullet of the first item, unless a loop reads the file, which counts only `-`.
fn usual_bullet(cx: &TrackerCx) -> char {
    let Some(first) = cx.plan.tasks.first() else { return '-' };
    match cx.text[first.span].trim_start().chars().next() {
        Some(bullet @ ('*' | '+')) if !cx.data.ralph_loop.reads_it => bullet,
        _ => '-',
    }
}
