//! A `tasks.md` of no known system: boxes are counted, and no field or id is asked of it.

use std::path::Path;

use super::shared::locate::is_named;
use super::shared::{boxes, list, stage, tracking};
use super::{Registered, spec_kit};
use crate::model::{
    Cx, Dialect, Editing, Files, Layout, Order, Place, Plan, Presentation, Rank, Reader, RecognisedBy, State,
    Status, Symbols, VerbKind, Workflow,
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
    if is_named(path, "tasks.md") && !spec_kit::is_tooling(path) {
        Some(Place::file(&DIALECT, path))
    } else {
        None
    }
}

/// Whether the file has a task that can be ticked. `- [1] A source` is none.
pub fn has_tasks(doc: &Document) -> bool {
    read_tasks(doc).tasks.iter().any(|task| task.records_state() && task.state != State::Unknown)
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, Checklist) {
    (read_tasks(doc).finish(doc), Checklist)
}

fn read_tasks(doc: &Document) -> Plan {
    list::read(doc, DIALECT.markers, |plan, task| {
        plan.push(task);
    })
}

impl Workflow for Checklist {
    fn status(&self, cx: &Cx) -> Status {
        if tracking::has_nowhere_to_tick(cx) {
            tracking::untracked(cx)
        } else if cx.plan.is_open() {
            Status::new("In progress", Rank::Ready, stage::next_up(cx))
        } else if cx.plan.tasks.is_empty() {
            let reason = stage::unread_list(cx).unwrap_or_else(|| "the file holds no boxes".into());
            Status::new("No tasks", Rank::Idle, reason)
        } else {
            Status::new("Done", Rank::Idle, "every box is ticked or skipped")
        }
    }
}

impl Editing for Checklist {}
impl Symbols for Checklist {}
impl Presentation for Checklist {}
