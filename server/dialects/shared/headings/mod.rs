//! Reading plans whose tasks are headings. The boxes below such a heading are its criteria.

mod find;
mod sign;
mod title;

pub use find::{Heading, boxes_in, find};

use crate::model::{Hidden, Hider, Plan, Task};
use crate::syntax::Document;
use crate::text::line_at;

/// How a dialect writes the headings of its tasks.
#[derive(Clone, Copy)]
pub struct Style {
    /// The words in front of an id, such as `task`.
    pub labels: &'static [&'static str],
    /// A heading without such a word is a task too, if it has a box or an id such as `T001`.
    pub takes_unlabelled: bool,
    /// A heading such as `1. Title` is a task.
    pub takes_numbers: bool,
    /// A heading such as `Phase 1 Title`, with nothing to set off its id, is a task.
    pub takes_bare_titles: bool,
    /// A paragraph such as `**Step 1**: Title` stands for a heading.
    pub takes_bold_lines: bool,
    /// A line such as `**Status:** pending` outranks the boxes.
    pub has_status_lines: bool,
}

impl Style {
    pub const TASKS: Self = Self {
        labels: &["task", "任务", "任務"],
        takes_unlabelled: false,
        takes_numbers: false,
        takes_bare_titles: false,
        takes_bold_lines: false,
        has_status_lines: false,
    };
}

/// The plan of `headings`. `add` pushes each task, as for [`super::boxes::read_nested`].
pub fn read(doc: &Document, headings: Vec<Heading>, mut add: impl FnMut(&mut Plan, Task)) -> Plan {
    let text = doc.as_str();
    let mut plan = Plan::of(doc);
    let mut sections = doc.headings().peekable();
    for Heading { task, level } in headings {
        let mut group = None;
        while let Some((above, section)) = sections.next_if(|(_, next)| next.span().start < task.span.start) {
            if (2..level).contains(&above) && plan.enclosing(section.span().start).is_none() {
                group = Some(section);
            }
        }
        if let Some(section) = group {
            plan.open_group(section.body(), section.span().start, text);
        }
        add(&mut plan, task);
    }
    let mut hidden = std::mem::take(&mut plan.hidden);
    hidden.retain(|hidden| hides_work(text, &plan, hidden));
    plan.hidden = hidden;
    plan
}

/// The finished plan, for a dialect that has nothing to add.
pub fn read_plain(doc: &Document, headings: Vec<Heading>) -> Plan {
    let plan = read(doc, headings, |plan, task| {
        plan.push(task);
    });
    finish(doc, plan)
}

/// Finishes a plan whose parts may each count their tasks from 1.
pub fn finish(doc: &Document, plan: Plan) -> Plan {
    let mut plan = plan.finish(doc);
    for duplicate in std::mem::take(&mut plan.graph.duplicates) {
        let task = &plan.tasks[duplicate];
        if plan.graph.find(&task.id).is_some_and(|first| plan.tasks[first].group == task.group) {
            plan.graph.duplicates.push(duplicate);
        }
    }
    plan
}

/// Numbered lists and tables are a task's prose, and a box in its heading is read.
fn hides_work(text: &str, plan: &Plan, hidden: &Hidden) -> bool {
    if hidden.by != Hider::Style {
        return true;
    }
    let Some(task) = plan.task_at(hidden.first.start, text) else { return false };
    let is_in_heading = hidden.first.start < line_at(text, plan.tasks[task].title.start).next;
    hidden.open > 0 && !text[hidden.first].starts_with(char::is_alphanumeric) && !is_in_heading
}
