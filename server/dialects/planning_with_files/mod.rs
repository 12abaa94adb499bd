//! planning-with-files: a `task_plan.md`, whose tasks are phases with a status line.

use std::path::Path;

use super::Registered;
use super::shared::headings::{self, Heading, Style};
use super::shared::locate::is_named;
use super::shared::{boxes, tracking};
use crate::model::{
    Cx, Dialect, Editing, Files, Layout, Marker, Order, Outcome, Place, Plan, Pointer, Presentation, Reader,
    RecognisedBy, Sign, Status, Symbols, TaskForm, TaskIndex, Verb, VerbKind, Word, WordKind, Workflow,
    edits,
};
use crate::rules::{MARKERS, PROGRESS};
use crate::syntax::{self, Document, Mark};
use crate::text::Span;
use crate::text::words::pattern;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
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
    vocabulary: &[Word::new(WordKind::Field, "Status", "decides the phase's state").with_values(&[
        "pending",
        "in_progress",
        "complete",
    ])],
    verbs: VerbKind::WITH_CLAIM,
    form: TaskForm::HEADINGS,
    rules: &[MARKERS, PROGRESS],
    ..Dialect::plain("planning-with-files", &Reader { read, rules: &[] })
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
    let plan =
        if are_the_tasks(doc, &phases) { headings::read_plain(doc, phases) } else { read_checklist(doc) };
    (plan, PlanningWithFiles)
}

/// Some files list their phases as boxes, and have a heading only for the present one.
fn are_the_tasks(doc: &Document, phases: &[Heading]) -> bool {
    let text = doc.as_str();
    let all_boxes = headings::boxes_in(doc, Span::new(0, text.len()));
    let is_phase = |title: &str| pattern!(r"^\**(?:Phase|阶段) ?[0-9]").is_match(title);
    let boxed_phases = all_boxes.iter().filter(|item| is_phase(&text[item.text()])).count();
    let have_states = phases.iter().any(|phase| phase.task.records_state());
    !phases.is_empty() && phases.len() >= boxed_phases && (have_states || all_boxes.is_empty())
}

/// `[pending]` may stand in place of a box.
fn read_checklist(doc: &Document) -> Plan {
    let text = doc.as_str();
    let mut plan = boxes::read_nested(doc, DIALECT.markers, |plan, mut task| {
        task.state = Sign::state_of_word(&text[task.marker]).unwrap_or(task.state);
        plan.push(task);
    });
    // Such a file's numbered lists are questions and notes.
    plan.hidden.retain(|hidden| hidden.open > 0);
    plan.finish(doc)
}

/// `.planning/.active_plan`, if it names the plan's folder.
fn pointer(cx: &Cx) -> Option<Pointer> {
    let all = cx.place.home().parent()?;
    let file = all.join(".active_plan");
    let active = cx.facts.files.read(&file)?;
    let is_active = is_named(all, FOLDER) && is_named(cx.place.home(), active.as_str().trim());
    if is_active { Some(Pointer::File(file)) } else { None }
}

impl Workflow for PlanningWithFiles {
    fn status(&self, cx: &Cx) -> Status {
        if tracking::has_nowhere_to_tick(cx) {
            return tracking::untracked(cx);
        }
        Status { pointer: pointer(cx), ..tracking::tracked(cx) }
    }
}

impl Editing for PlanningWithFiles {
    /// A word in place of a box stays a word.
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        let mut changes = edits::apply_to_box(cx, task, verb)?;
        for change in &mut changes {
            let Some(word) = cx.text[change.span].strip_prefix('[') else { continue };
            if matches!(syntax::marker(&cx.text[change.span]), Some((Mark::Tag, _)))
                && let Some((mark, _)) = syntax::marker(&change.text)
                && let Some(state) = Marker::state_of(DIALECT.markers, mark)
            {
                let gap = if cx.text[..change.span.start].ends_with([' ', '\t']) { "" } else { " " };
                change.text = format!("{gap}[{}]", Sign::word_like(word, state));
            }
        }
        Ok(changes)
    }
}

impl Symbols for PlanningWithFiles {}
impl Presentation for PlanningWithFiles {}
