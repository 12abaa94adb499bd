//! tasks.md: a `TASKS.md` with sections `P0` to `P3`, from which finished tasks are deleted.

mod claim;
mod read;

use std::path::Path;

use super::Registered;
use super::shared::locate::is_named;
use super::shared::stage;
use crate::model::{
    Cx, DependencyForm, Dialect, Editing, Files, Hold, Holder, Layout, Numbering, Order, Outcome, Place,
    Presentation, Rank, Reader, RecognisedBy, State, Status, Symbols, Tag, TaskForm, TaskIndex, Verb,
    VerbKind, Word, WordKind, Workflow, edits,
};
use crate::rules::{IDS, MARKERS, PROGRESS};
use crate::text::Edit;
use claim::Claim;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout { locate, recognised_by: RecognisedBy::Text, paths: &["tasks.md"], ..Layout::PLAIN },
    order: Order::Independent,
    vocabulary: &[
        Word::new(WordKind::Field, "ID", "the name that other tasks give under Blocked by"),
        Word::new(WordKind::IdField, "Blocked by", "the tasks that it waits for"),
        Word::new(WordKind::Field, BLOCKED, "what it waits for, other than a task"),
        Word::new(WordKind::Field, "Details", ""),
        Word::new(WordKind::Field, "Files", ""),
        Word::new(WordKind::Field, "Acceptance", ""),
        Word::new(WordKind::Field, "Tags", ""),
    ],
    verbs: VerbKind::WITH_CLAIM,
    form: TaskForm {
        numbering: Numbering::Named,
        dependencies: Some(DependencyForm::Bullet { opening: "**Blocked by**: ", closing: "" }),
        ..TaskForm::PLAIN
    },
    rules: &[MARKERS, IDS, PROGRESS],
    ..Dialect::plain("tasks-md", &Reader { read: read::read, rules: &[] })
};

/// The field that says what a task waits for, where that is no other task.
const BLOCKED: &str = "Blocked";

struct TasksMd;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    if !is_named(path, "tasks.md") {
        return None;
    }
    let doc = files.read(path)?;
    if doc.nodes().iter().any(|node| read::priority_of(doc.as_str(), node).is_some()) {
        return Some(Place::file(&DIALECT, path));
    }
    None
}

impl Workflow for TasksMd {
    fn status(&self, cx: &Cx) -> Status {
        if cx.plan.is_open() {
            Status::new("Working", Rank::Tracking, cx.schedule().outlook()).with_next("/next-task")
        } else if cx.plan.tasks.is_empty() {
            Status::new("Empty", Rank::Idle, stage::why_no_tasks(cx))
        } else {
            Status::new("Done", Rank::Idle, "every task is ticked and can now be deleted from the file")
        }
    }

    fn written_holder(&self, cx: &Cx, task: TaskIndex) -> Option<Holder> {
        Some(Holder::written(Some(Claim::of(cx, task)?.owner), Hold::Undated))
    }

    fn deletes_finished_tasks(&self, _: &Cx) -> bool {
        true
    }
}

impl Editing for TasksMd {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        let state = cx.task(task).state;
        match verb {
            Verb::Claim => claim::claim(cx, task),
            Verb::Release if state.is_finished() => Ok(Vec::new()),
            Verb::Release => Ok(claim::remove(cx, task)),
            Verb::Block { .. } if state.is_finished() || state == State::Blocked => {
                Err(format!("{} is already {}", cx.name(task), state.name()))
            }
            Verb::Block { note, .. } => {
                let Some(note) = note else {
                    return Err(cx
                        .advice("say what it waits for, with --note", "say what it waits for")
                        .into());
                };
                let line = format!("**{BLOCKED}**: {}", edits::escape_argument(note, &[]));
                let mut changes = claim::remove(cx, task);
                changes.push(edits::append_children(cx, task, &[line]));
                Ok(changes)
            }
            Verb::Reopen => reopen(cx, task),
            _ => edits::apply_to_box(cx, task, verb),
        }
    }
}

/// A reason that no longer holds stays, as `Was Blocked`.
fn reopen(cx: &Cx, task: TaskIndex) -> Outcome {
    let mut changes = claim::remove(cx, task);
    if let Some(name) = edits::field(cx, task, &[BLOCKED]).and_then(|field| field.field_name()) {
        changes.push(Edit::insert(name.start, "Was "));
    }
    if matches!(cx.task(task).state, State::Done | State::Unknown) {
        changes.extend(edits::set_states(cx, &[task], State::Open)?);
    }
    if changes.is_empty() { edits::unpark(cx, task) } else { Ok(changes) }
}

impl Symbols for TasksMd {}

impl Presentation for TasksMd {
    fn tags(&self, cx: &Cx, task: TaskIndex) -> Vec<Tag> {
        Vec::from_iter(Claim::of(cx, task).map(|claim| Tag { span: claim.tag, is_claim: true }))
    }

    fn shows_group_progress(&self) -> bool {
        false
    }
}
