//! planning-with-files: a `task_plan.md`, whose tasks are phases with a status line.

use std::path::Path;

use super::Registered;
use super::shared::headings::{self, Style};
use super::shared::locate::is_named;
use super::shared::{boxes, tracking};
use crate::model::{
    Cx, Dialect, Editing, Files, Layout, Order, Place, Plan, Presentation, Reader, RecognisedBy, Status,
    Symbols, TaskForm, VerbKind, Word, WordKind, Workflow,
};
use crate::rules::{MARKERS, PROGRESS};
use crate::syntax::Document;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    name: "planning-with-files",
    layout: Layout {
        locate,
        recognised_by: RecognisedBy::FileName,
        paths: &[FILE],
        hidden_folders: &[FOLDER],
        hidden_files: &[FILE],
        ..Layout::PLAIN
    },
    markers: boxes::FIVE_STATES,
    order: Order::InTurn,
    labels: &[],
    vocabulary: &[
        Word::new(WordKind::Field, "Status", "decides the phase's state"),
        Word::new(WordKind::Value("Status"), "pending", ""),
        Word::new(WordKind::Value("Status"), "in_progress", ""),
        Word::new(WordKind::Value("Status"), "complete", ""),
    ],
    verbs: VerbKind::WITH_CLAIM,
    form: TaskForm::HEADINGS,
    skeleton: None,
    rules: &[MARKERS, PROGRESS],
    companion_rules: &[],
    reader: &Reader { read, rules: &[] },
};

const FILE: &str = "task_plan.md";
const FOLDER: &str = ".planning";
const STYLE: Style = Style { labels: &["phase", "阶段", "階段"], has_status_lines: true, ..Style::TASKS };

struct PlanningWithFiles;

fn locate(path: &Path, _: &dyn Files) -> Option<Place> {
    if is_named(path, FILE) { Some(Place::file(&DIALECT, path)) } else { None }
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, PlanningWithFiles) {
    let mut phases = headings::find(doc, &STYLE, DIALECT.markers);
    // A note on a phase has its heading at another level than the phases, and no state.
    if let Some(level) = phases.iter().find(|phase| phase.task.records_state()).map(|phase| phase.level) {
        phases.retain(|phase| phase.level == level || phase.task.records_state());
    }
    let has_boxes = doc.nodes().iter().any(|node| node.mark.is_open() || node.mark.is_ticked());
    if phases.iter().any(|phase| phase.task.records_state()) || (!phases.is_empty() && !has_boxes) {
        return (headings::read_plain(doc, phases), PlanningWithFiles);
    }
    let mut plan = boxes::read_nested(doc, DIALECT.markers, |plan, task| {
        plan.push(task);
    });
    // Its numbered lists are questions and notes.
    plan.hidden.retain(|hidden| hidden.open > 0);
    (plan.finish(doc.as_str()), PlanningWithFiles)
}

/// Whether `.planning/.active_plan` names the plan's folder.
fn is_active(cx: &Cx) -> bool {
    let Some(all) = cx.place.home().parent() else { return false };
    let Some(active) = cx.facts.files.read(&all.join(".active_plan")) else { return false };
    is_named(all, FOLDER) && is_named(cx.place.home(), active.as_str().trim())
}

impl Workflow for PlanningWithFiles {
    fn status(&self, cx: &Cx) -> Status {
        if tracking::has_nowhere_to_tick(cx) {
            return tracking::untracked(cx, tracking::is_recent(cx));
        }
        Status { precedence: Some(i64::from(is_active(cx))), ..tracking::tracked(cx) }
    }
}

impl Editing for PlanningWithFiles {}
impl Symbols for PlanningWithFiles {}
impl Presentation for PlanningWithFiles {}
