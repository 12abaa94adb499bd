//! New items and drafts. Their text comes from arguments, and stays text.

use super::notes::{RESERVED_TAGS, escape, field};
use super::relocation::{Destination, Relocation, work_section};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{DEFAULT_PRIORITY, blocked_tag};
use crate::dialects::tracker::section::{self, Purpose};
use crate::identity::is_same_title;
use crate::model::{
    FieldContent, FieldForm, NewTask, Numbering, Outcome, Relation, TaskForm, TaskIndex, WaitsOn, edits,
};
use crate::text::line_ending;

pub const DRAFT_FIELDS: [&str; 3] = ["Defer reason", "Resume trigger", "Expected deliverable"];
pub const DELIVERABLES: [&str; 3] = ["research", "plan", "checklist"];

pub const PLAIN_FORM: TaskForm =
    TaskForm { numbering: Numbering::Named, reserved_tags: RESERVED_TAGS, ..TaskForm::PLAIN };
pub const SCHEMA_FORM: TaskForm = TaskForm {
    fields: &[FieldForm::new("Why", FieldContent::Why), FieldForm::new("How to apply", FieldContent::How)],
    ..PLAIN_FORM
};

/// Without an `anchor` the item goes to the section that takes new work.
pub fn item(cx: &TrackerCx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
    if !new.depends_on.is_empty() {
        let advice = cx.advice("order the item with --after", "add the item below the one that it needs");
        return Err(format!("a tracker's items have no ids to depend on; {advice}"));
    }
    let is_part = anchor.is_some_and(|task| new.relation == Relation::Under || cx.node(task).depth > 0);
    if cx.data.schema && !is_part && !new.is_unwritten && (new.why.is_none() || new.how.is_none()) {
        let advice = cx.advice("pass --why and --how", "give both");
        return Err(format!("each item of this tracker says why it matters and how to do it; {advice}"));
    }
    let Some(anchor) = anchor else {
        let how_name = if cx.data.schema { "How to apply" } else { "How" };
        let fields = [("Why", new.why.as_deref()), (how_name, new.how.as_deref())];
        let given = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        if !new.is_unwritten {
            require_new_title(cx, &escape(&new.title))?;
        }
        let destination = chosen_section(cx, new.relation).unwrap_or_else(|| work_section(cx));
        return insert(cx, destination, "[ ]", &new.title, given);
    };
    if !section::of(cx, anchor).purpose.holds_unfinished_work() {
        return Err(format!(
            "{} is not in a section for open work; name another item, or none",
            cx.name(anchor)
        ));
    }
    if !is_part && !new.is_unwritten {
        require_new_title(cx, &escape(&new.title))?;
    }
    edits::add_task(cx, Some(anchor), new)
}

/// The section at an editor's cursor, if it is one for open work.
fn chosen_section(cx: &TrackerCx, relation: Relation) -> Option<Destination> {
    let Relation::At(offset) = relation else { return None };
    let group = cx.plan.groups.rposition(|group| group.span.start <= offset)?;
    let section = section::all(cx)[group];
    if section.purpose.holds_unfinished_work() && !section.is_title() {
        Some(Destination::Section(group))
    } else {
        None
    }
}

/// `values` are those of [`DRAFT_FIELDS`].
pub fn draft(cx: &TrackerCx, title: &str, values: [&str; 3]) -> Outcome {
    if !cx.data.schema {
        return Err("a draft needs a `## Plan Drafts` section, with which this plain tracker would get the \
            stricter fix-plan rules; use `planls add`, or write that heading yourself"
            .into());
    }
    require_new_title(cx, &escape(title))?;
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

fn require_new_title(cx: &TrackerCx, title: &str) -> Result<(), String> {
    for task in &cx.plan.tasks {
        if task.holds_open() && task.parent.is_none() && is_same_title(&cx.text[task.title], title) {
            return Err(format!(
                "an open item with this title is already on line {}",
                cx.line(task.span.start)
            ));
        }
    }
    Ok(())
}

/// The bullet of the first item, unless a loop reads the file, which counts only `-`.
fn usual_bullet(cx: &TrackerCx) -> char {
    let Some(first) = cx.plan.tasks.first() else { return '-' };
    match cx.text[first.span].trim_start().chars().next() {
        Some(bullet @ ('*' | '+')) if !cx.data.ralph_loop.reads_it => bullet,
        _ => '-',
    }
}
