//! superpowers: one file for each plan, whose tasks are headings and whose progress is in a ledger.

mod files;
mod ledger;
mod placeholder;

use std::path::Path;

use super::shared::headings::{self, Style};
use super::shared::locate::{ends_in, has_extension};
use super::shared::{boxes, stage, tracking};
use super::{Registered, is_archived, ralphex};
use crate::model::{
    Cx, Dialect, Editing, Files, FirstStep, Layout, Offered, Order, Outcome, Place, Plan, Presentation, Rank,
    Reader, RecognisedBy, State, Status, Symbols, Task, TaskForm, TaskIndex, Verb, VerbKind, Word, WordKind,
    Workflow, edits,
};
use crate::rules::{MARKERS, PROGRESS, duplicate_task_id, wrong_total};
use crate::syntax::Document;
use crate::text::lines;
use ledger::ProgressLog;

inventory::submit!(Registered(&DIALECT));

pub static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate,
        recognised_by: RecognisedBy::Folder,
        paths: &["docs/superpowers/plans/*.md"],
        hidden_folders: &["superpowers"],
        outer_folders: &["docs"],
        first_steps: &[FirstStep { sign: "docs/superpowers", command: "superpowers:writing-plans" }],
        ..Layout::PLAIN
    },
    order: Order::InTurn,
    vocabulary: &[Word::new(WordKind::Snippet, "- [ ] **Step ${1:1}: ${2:Title}**", "step")],
    verbs: VerbKind::WITHOUT_CLAIM,
    form: TaskForm::HEADINGS,
    rules: &[MARKERS, PROGRESS, &[&duplicate_task_id::RULE, &placeholder::RULE, &wrong_total::RULE]],
    ..Dialect::plain("superpowers", &Reader { read, rules: &[] })
};

/// The first is the default.
const BUILDING_SKILLS: [&str; 2] = ["superpowers:subagent-driven-development", "superpowers:executing-plans"];
const HEADER_LINES: usize = 20;

struct Superpowers {
    ledger: Option<ProgressLog>,
}

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let is_in_own_folder = has_extension(path, "md") && ends_in(path.parent()?, &["superpowers", "plans"]);
    if is_in_own_folder {
        return Some(Place::file(&DIALECT, path));
    }
    let doc = ralphex::document_in_plans(path, files)?;
    if has_written(&doc) { Some(Place::file(&DIALECT, path)) } else { None }
}

/// Whether superpowers wrote a file that lies outside its own folder.
pub fn has_written(doc: &Document) -> bool {
    let names_skill = header(doc.as_str()).any(|line| line.contains("superpowers:"));
    names_skill && !headings::find(doc, &Style::TASKS, DIALECT.markers).is_empty()
}

fn header(text: &str) -> impl Iterator<Item = &str> {
    lines(text).take(HEADER_LINES).map(|line| line.text)
}

fn read(doc: &Document, place: &Place, files: &dyn Files) -> (Plan, Superpowers) {
    let ledger = ProgressLog::of(place, files);
    let add = |plan: &mut Plan, mut task: Task| {
        if task.state != State::Done
            && let Some(state) = ledger.as_ref().and_then(|ledger| ledger.state_of(&task.id))
        {
            task.state = state;
            if let Some(heading) = &mut task.heading {
                heading.is_logged = true;
            }
        }
        plan.push(task);
    };
    let found = headings::find(doc, &Style::TASKS, DIALECT.markers);
    let plan = if found.is_empty() {
        let mut plan = boxes::read_nested(doc, DIALECT.markers, add);
        plan.hidden.retain(|hidden| hidden.open > 0);
        plan
    } else {
        headings::read(doc, found, add)
    };
    (headings::finish(doc, plan), Superpowers { ledger })
}

/// The skill that the plan names first.
fn building_skill(text: &str) -> &'static str {
    for line in header(text) {
        let named = BUILDING_SKILLS.into_iter().filter(|skill| line.contains(skill));
        if let Some(skill) = named.min_by_key(|skill| line.find(skill)) {
            return skill;
        }
    }
    BUILDING_SKILLS[0]
}

impl Workflow for Superpowers {
    fn status(&self, cx: &Cx) -> Status {
        if is_archived(&cx.place.main) {
            return stage::archived();
        }
        if cx.plan.tasks.is_empty() {
            return tracking::tracked(cx);
        }
        if !tracking::has_begun(cx) && self.ledger.is_none() {
            let status = if ledger::may_be_deleted(cx.place, cx.facts.files) {
                tracking::perhaps_finished()
            } else {
                tracking::untracked_in_series(cx)
            };
            return status.with_next(building_skill(cx.text));
        }
        let mut status = tracking::tracked(cx);
        if cx.plan.is_open() {
            return status.with_next(building_skill(cx.text));
        }
        // Plans are kept for good, so only the latest can still have its branch.
        if tracking::is_newest(cx) {
            status.rank = Rank::Closing;
            status.offered = Offered::WhileLatest;
        }
        status.with_next("superpowers:finishing-a-development-branch")
    }
}

impl Editing for Superpowers {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        if let (Verb::Reopen, Some(ledger)) = (verb, &self.ledger)
            && let Some(sentence) = ledger.describe(&cx.task(task).id)
        {
            return Err(format!("{sentence}; change it there"));
        }
        edits::apply_to_box(cx, task, verb)
    }
}

impl Symbols for Superpowers {}

impl Presentation for Superpowers {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        let mut sentences = files::describe(cx, task);
        // A task that is ticked, claimed or set aside may have left the ledger behind.
        if let Some(ledger) = &self.ledger
            && ledger.state_of(&cx.task(task).id) == Some(cx.state(task))
        {
            sentences.extend(ledger.describe(&cx.task(task).id));
        }
        sentences
    }
}
