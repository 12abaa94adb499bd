//! A new task's first line.

use regex::Regex;

use super::spot::Spot;
use crate::model::{Cx, DependencyForm, SignKind, Task, TaskIndex};
use crate::syntax::{Mark, inline};
use crate::text::words::{pattern, strip_word};
use crate::text::{Edit, apply};

const BOLD: &str = "**";

pub fn write(cx: &Cx, spot: &Spot, id: Option<&str>, title: &str, dependencies: &[&str]) -> String {
    let lead = match spot.neighbour {
        Some(neighbour) => lead_like(cx, spot, neighbour, id, title),
        None => cx.place.dialect.form.first_lead.to_owned(),
    };
    let mut line = spot.prefix.clone();
    let neighbour_has_box = spot.neighbour.is_some_and(|task| matches!(cx.node(task).mark, Mark::Box(_)));
    let has_box_behind_id = spot.neighbour.and_then(|task| box_is_behind_id(cx.task(task)));
    if !spot.is_heading() || neighbour_has_box || has_box_behind_id == Some(false) {
        line += "[ ] ";
    }
    line += &lead;
    if has_box_behind_id == Some(true) {
        line += "[ ] ";
    }
    let leaves_bold_open = lead.matches(BOLD).count() % 2 == 1;
    if leaves_bold_open {
        line += &escape_stars(title);
        line += BOLD;
    } else {
        line += title;
    }
    if let Some(neighbour) = spot.neighbour {
        line += &closing_tags(cx, neighbour);
    }
    if !dependencies.is_empty()
        && matches!(cx.place.dialect.form.dependencies, Some(DependencyForm::BehindTitle))
    {
        line += &format!(" (depends on {})", dependencies.join(", "));
    }
    line + "\n"
}

/// What stands between the box and the title, such as `**Step 4**: `.
fn lead_like(cx: &Cx, spot: &Spot, neighbour: TaskIndex, id: Option<&str>, title: &str) -> String {
    let task = cx.task(neighbour);
    if let Some(label) = label_of(cx, neighbour) {
        return label.to_owned();
    }
    let (Some(id), Some(written)) = (id, task.id_span) else {
        let bold = if has_bold_title(cx, neighbour) { BOLD } else { "" };
        return match id {
            Some(id) => format!("{bold}{id} "),
            None => bold.to_owned(),
        };
    };
    let before = &cx.text[cx.node(neighbour).body().start..written.start];
    let behind = &cx.text[written.end..task.title.start.max(written.end)];
    // In `**Step 4**: `, these are `**Step ` and `**:`.
    let opening = matched(pattern!(r"(?:\*\*)?[`\[]?(?:\p{L}+ ?#?)?$"), before);
    let mut closing = matched(pattern!(r"^[`\]]?[*.:)：]*(?: [-–—])?"), behind);
    // `1. Parent`, but `1.1 Child`.
    if id.contains('.') && !task.id.contains('.') {
        closing = closing.trim_start_matches('.');
    }
    if spot.is_heading() && closing.is_empty() && needs_colon(&cx.text[task.title], title) {
        closing = ":";
    }
    // A full-width colon has its own space.
    let gap = if closing.contains('：') && !behind.contains(' ') { "" } else { " " };
    let mut lead = format!("{opening}{id}{closing}{gap}");
    let tagged = if spot.is_first_child { spot.parent.unwrap_or(neighbour) } else { neighbour };
    for tag in inherited_tags(cx, tagged) {
        lead += tag;
        lead.push(' ');
    }
    lead
}

/// `Phase 2 (optional)` and `阶段 2 准备` are tasks for how their titles start, which the new title may lack.
fn needs_colon(neighbours_title: &str, title: &str) -> bool {
    let is_foreign = |title: &str| title.starts_with(|c: char| !c.is_ascii() && c.is_alphabetic());
    neighbours_title.starts_with(['(', '（', '、']) || (is_foreign(neighbours_title) && !is_foreign(title))
}

/// `None` for a task that is no heading with a box.
fn box_is_behind_id(task: &Task) -> Option<bool> {
    let sign = task.heading.as_ref()?.sign(SignKind::Box)?;
    Some(task.id_span.is_some_and(|id| id.start < sign.span.start))
}

/// The first match, or else nothing.
fn matched<'a>(pattern: &Regex, text: &'a str) -> &'a str {
    match pattern.find(text) {
        Some(found) => found.as_str(),
        None => "",
    }
}

/// The `Task: ` or `**Task: ` in front of a title, where the dialect writes that and no id.
fn label_of<'a>(cx: &Cx<'a>, task: TaskIndex) -> Option<&'a str> {
    let name = cx.place.dialect.form.first_lead.strip_suffix(": ")?;
    let lead = &cx.text[cx.node(task).text().start..cx.task(task).title.start];
    if cx.task(task).id.is_empty() && lead.contains(name) { Some(lead) } else { None }
}

fn has_bold_title(cx: &Cx, task: TaskIndex) -> bool {
    let title = cx.task(task).title;
    let whole = &cx.text[title];
    cx.text[..title.start].ends_with(BOLD) || (whole.starts_with(BOLD) && whole.ends_with(BOLD))
}

fn inherited_tags<'a>(cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a str> {
    let lead = &cx.text[cx.task(task).span.start..cx.task(task).title.start];
    let inherited = cx.place.dialect.form.inherited_tags;
    let mut tags = Vec::new();
    for tag in pattern!(r"\[[^\[\]]+\]").find_iter(lead) {
        if inherited.iter().any(|start| strip_word(tag.as_str(), start).is_some()) {
            tags.push(tag.as_str());
        }
    }
    tags
}

/// The neighbour's tags, such as its priority, each in backticks if it has them there.
fn closing_tags(cx: &Cx, neighbour: TaskIndex) -> String {
    let mut written = String::new();
    for tag in cx.behaviour.tags(cx, neighbour).iter().filter(|tag| !tag.is_claim) {
        let quote = if cx.text[..tag.span.start].ends_with('`') { "`" } else { "" };
        written += &format!(" {quote}{}{quote}", &cx.text[tag.span]);
    }
    written
}

/// A star or a last backslash would end the bold title early, or keep it open.
fn escape_stars(title: &str) -> String {
    let mut edits: Vec<Edit> = inline::bare_matches(title, "*").map(|at| Edit::insert(at, "\\")).collect();
    if title.ends_with('\\') {
        edits.push(Edit::insert(title.len(), "\\"));
    }
    apply(title, edits)
}
