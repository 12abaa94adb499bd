//! A `tasks.md` of no known system: its boxes are counted, and it needs no field or id. A file that is
//! named like a tracker is a checklist too, if its tasks are headings.

mod status_headings;

use std::path::Path;

use super::shared::headings::Heading;
use super::shared::locate::is_named;
use super::shared::{boxes, list, stage, tracking};
use super::{Registered, spec_kit, tracker};
use crate::model::{
    Cx, Dialect, Editing, Files, Layout, Order, Place, Plan, Presentation, Rank, Reader, RecognisedBy, State,
    Status, Symbols, Task, VerbKind, Workflow,
};
use crate::rules::{MARKERS, PROGRESS, wrong_total};
use crate::syntax::Document;

inventory::submit!(Registered(&DIALECT));

pub static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate,
        recognised_by: RecognisedBy::Elimination,
        paths: &["tasks.md"],
        outer_folders: &[".claude"],
        ..Layout::PLAIN
    },
    markers: boxes::FIVE_STATES,
    order: Order::Ranking,
    verbs: VerbKind::WITH_CLAIM,
    rules: &[MARKERS, PROGRESS, &[&wrong_total::RULE]],
    ..Dialect::plain("checklist", &Reader { read, rules: &[] })
};

struct Checklist;

fn locate(path: &Path, _: &dyn Files) -> Option<Place> {
    if (is_named(path, "tasks.md") && !spec_kit::is_tooling(path)) || tracker::has_own_name(path) {
        Some(Place::file(&DIALECT, path))
    } else {
        None
    }
}

/// Whether the file has a task with a box. `- [1] A source` is none.
pub fn has_boxes(doc: &Document) -> bool {
    let has_box = |task: &Task| doc.as_str()[task.marker].starts_with('[') || task.criteria > 0;
    read_tasks(doc).tasks.iter().any(|task| has_box(task) && task.state != State::Unknown)
}

/// Whether the tasks are headings, and at least half of them have a box or a status of their own.
pub fn has_marked_headings(doc: &Document) -> bool {
    let found = task_headings(doc);
    let marked = found.iter().filter(|heading| heading.task.has_own_marker()).count();
    marked > 0 && 2 * marked >= found.len()
}

fn task_headings(doc: &Document) -> Vec<Heading> {
    let found = list::task_headings(doc, DIALECT.markers);
    if found.is_empty() { status_headings::find(doc, DIALECT.markers) } else { found }
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, Checklist) {
    (read_tasks(doc).finish(doc), Checklist)
}

fn read_tasks(doc: &Document) -> Plan {
    list::read_found(doc, task_headings(doc), DIALECT.markers, |plan, task| {
        plan.push(task);
    })
}

impl Workflow for Checklist {
    fn status(&self, cx: &Cx) -> Status {
        let status = if tracking::has_nowhere_to_tick(cx) {
            tracking::untracked(cx)
        } else if cx.plan.has_work_left() {
            Status::new("In progress", Rank::Ready, cx.schedule().outlook())
        } else if cx.plan.tasks.is_empty() {
            Status::new("No tasks", Rank::Idle, stage::why_no_tasks(cx))
        } else {
            Status::new("Done", Rank::Idle, "every task is ticked or skipped")
        };
        status.noting(tracking::uncounted_note(cx))
    }

    fn deletes_finished_tasks(&self, cx: &Cx) -> bool {
        is_named(&cx.place.main, tracker::PLAYBOOK)
    }
}

impl Editing for Checklist {}
impl Symbols for Checklist {}
impl Presentation for Checklist {}
