//! `fix_plan.md`, in the schema (`fix-plan`) or as plain boxes (`ralph`).

pub mod edits;
mod flowchart;
mod item;
mod pointer;
mod ralph_loop;
mod read;
mod repeat;
mod rules;
mod section;
mod stage;
pub mod tidy;
pub mod triage;

use std::path::{Path, PathBuf};

pub use item::is_owner;
use jiff::Timestamp;
pub use read::Tracker;

use super::Registered;
use super::shared::locate::is_named;
use super::shared::slug;
use crate::model::{
    Action, Cx, Dialect, DialectCx, Editing, Files, Layout, Marker, Outcome, Place, Plan, Presentation,
    Queued, Reader, RecognisedBy, Remark, Skeleton, SkeletonRecipe, State, Status, Symbols, Tag, TaskIndex,
    Verb, VerbKind, Word, WordKind, Workflow,
};
use crate::syntax::Document;
use crate::text::Edit;

inventory::submit!(Registered(&FIX_PLAN));

static FIX_PLAN: Dialect = Dialect {
    name: "fix-plan",
    layout: Layout {
        locate: locate_fix_plan,
        recognised_by: RecognisedBy::FileName,
        paths: SCHEMA_NAMES,
        hidden_files: SCHEMA_NAMES,
        ..Layout::PLAIN
    },
    markers: MARKERS,
    labels: &[],
    vocabulary: WORDS,
    verbs: VERBS,
    skeleton: Some(SkeletonRecipe { slug: slug::plain_slug, build: skeleton, is_unique: true }),
    rules: &[crate::rules::MARKERS],
    companion_rules: &[],
    reader: &FIX_PLAN_READER,
};

inventory::submit!(Registered(&RALPH));

static RALPH: Dialect = Dialect {
    name: "ralph",
    layout: Layout {
        locate: locate_ralph,
        recognised_by: RecognisedBy::FileName,
        paths: NAMES,
        hidden_folders: &[".ralph"],
        hidden_files: NAMES,
        ..Layout::PLAIN
    },
    markers: MARKERS,
    labels: &[],
    vocabulary: WORDS.split_at(FIRST_PLAIN_WORD).1,
    verbs: VERBS,
    skeleton: None,
    rules: &[crate::rules::MARKERS],
    companion_rules: &[],
    reader: &RALPH_READER,
};

const VERBS: &[VerbKind] = &[
    VerbKind::Claim,
    VerbKind::Release,
    VerbKind::Done,
    VerbKind::Block,
    VerbKind::Skip,
    VerbKind::Reopen,
    VerbKind::Priority,
    VerbKind::Add,
    VerbKind::Defer,
    VerbKind::Tidy,
];

const NAMES: &[&str] = &["fix_plan.md", "@fix_plan.md"];
/// A `checklist.md` is a tracker only if it follows the schema.
const SCHEMA_NAMES: &[&str] = &["fix_plan.md", "@fix_plan.md", "checklist.md"];

const MARKERS: &[Marker] = &[Marker::OPEN, Marker::DONE, Marker { sign: '-', state: State::Skipped }];

const WORDS: &[Word] = &[
    Word::new(
        WordKind::Snippet,
        "- [ ] ${1:Title}\n  - **Why**: ${2:Reason}\n  - **How to apply**: ${3:Steps}",
        "item",
    ),
    Word::new(WordKind::Field, "Why", "what goes wrong without it"),
    Word::new(WordKind::Field, "How to apply", "the steps to take"),
    Word::new(WordKind::Field, "Defer reason", "why a draft waits"),
    Word::new(WordKind::Field, "Resume trigger", "what ends the wait"),
    Word::new(WordKind::Field, "Expected deliverable", "research, plan or checklist"),
    Word::new(WordKind::Value("Expected deliverable"), "research", ""),
    Word::new(WordKind::Value("Expected deliverable"), "plan", ""),
    Word::new(WordKind::Value("Expected deliverable"), "checklist", ""),
    Word::new(WordKind::Marker, "[REPEAT]", "a recurring chore"),
    Word::new(WordKind::Marker, "[BLOCKED:P0:selfable]", "can be done now"),
    Word::new(WordKind::Marker, "[BLOCKED:P1:selfable]", "can be done now"),
    Word::new(WordKind::Marker, "[BLOCKED:P2:selfable]", "can be done now"),
    Word::new(WordKind::Marker, "[BLOCKED:P3:selfable]", "can be done now"),
    Word::new(WordKind::Marker, "[BLOCKED:P0:external]", "waits on someone else"),
    Word::new(WordKind::Marker, "[BLOCKED:P1:external]", "waits on someone else"),
    Word::new(WordKind::Marker, "[BLOCKED:P2:external]", "waits on someone else"),
    Word::new(WordKind::Marker, "[BLOCKED:P3:external]", "waits on someone else"),
    Word::new(WordKind::Snippet, "- [ ] ${1:Title}", "box"),
];
/// The words from here on leave a `ralph` file in its style.
const FIRST_PLAIN_WORD: usize = 10;

pub type TrackerCx<'a> = DialectCx<'a, Tracker>;

static FIX_PLAN_READER: Reader<Tracker> = Reader { read, rules: &[rules::ANY_STYLE, rules::SCHEMA] };
static RALPH_READER: Reader<Tracker> = Reader { read, rules: &[rules::ANY_STYLE] };

fn locate_fix_plan(path: &Path, files: &dyn Files) -> Option<Place> {
    if !SCHEMA_NAMES.iter().any(|name| is_named(path, name)) {
        return None;
    }
    let place = place(path, files);
    if place.dialect == &FIX_PLAN { Some(place) } else { None }
}

fn locate_ralph(path: &Path, _: &dyn Files) -> Option<Place> {
    if NAMES.iter().any(|name| is_named(path, name)) { Some(Place::file(&RALPH, path)) } else { None }
}

/// The tracker at `path`, whatever its name.
pub fn place(path: &Path, files: &dyn Files) -> Place {
    Place::file(
        if files.read(path).is_some_and(|doc| read::is_schema(&doc)) { &FIX_PLAN } else { &RALPH },
        path,
    )
}

/// `None` for a plan that is no tracker.
pub fn reader_of(place: &Place) -> Option<&'static Reader<Tracker>> {
    if place.dialect == &FIX_PLAN {
        Some(&FIX_PLAN_READER)
    } else if place.dialect == &RALPH {
        Some(&RALPH_READER)
    } else {
        None
    }
}

pub fn is_tracker(place: &Place) -> bool {
    reader_of(place).is_some()
}

fn skeleton(_slug: &str, title: &str, _: &jiff::ZonedDateTime) -> Skeleton {
    Skeleton::file("fix_plan.md", format!("# Fix Plan: {title}\n\n## Progress\n\n(none)\n\n## Completed\n"))
}

fn read(doc: &Document, place: &Place, files: &dyn Files) -> (Plan, Tracker) {
    read::read(doc, place.dialect == &FIX_PLAN, ralph_loop::Loop::of(&place.main, files))
}

impl Workflow for Tracker {
    fn status(&self, cx: &Cx) -> Status {
        stage::status(&cx.with(self))
    }

    fn startable(&self, cx: &Cx) -> Vec<TaskIndex> {
        triage::startable(&cx.with(self))
    }

    fn pointer(&self, cx: &Cx) -> Option<PathBuf> {
        let path = pointer::path(&cx.with(self)).filter(|path| !path.contains("://"))?;
        Some(cx.facts.files.resolve(&cx.place.main, path).unwrap_or_else(|| cx.place.home().join(path)))
    }

    fn changes_at(&self, cx: &Cx) -> Option<Timestamp> {
        let cx = &cx.with(self);
        let tasks = cx.plan.tasks.keys();
        let moments = tasks.filter_map(|task| {
            item::lease(cx, task).map(|lease| lease.until).or_else(|| repeat::due_at(cx, task))
        });
        moments.filter(|&moment| moment > cx.facts.now.timestamp()).min()
    }
}

impl Editing for Tracker {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        edits::apply(&cx.with(self), task, verb)
    }

    fn apply_to_plan(&self, cx: &Cx, verb: &Verb) -> Outcome {
        let cx = &cx.with(self);
        match verb {
            Verb::Add { title, why, how } => edits::add::item(cx, title, why, how),
            Verb::Defer { title, reason, trigger, deliverable } => {
                edits::add::draft(cx, title, [reason, trigger, deliverable])
            }
            _ => Err(cx.unsupported(verb)),
        }
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        cx.plan.task_at(offset, cx.text).map_or_else(Vec::new, |task| edits::actions(&cx.with(self), task))
    }

    fn caution(&self, cx: &Cx, edits: &[Edit]) -> Option<String> {
        ralph_loop::caution(&cx.with(self), edits)
    }
}

impl Symbols for Tracker {}

impl Presentation for Tracker {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        stage::describe(&cx.with(self), task)
    }

    fn tags(&self, _: &Cx, task: TaskIndex) -> Vec<Tag> {
        self.items[task].claims.iter().map(|claim| Tag { span: claim.span, is_claim: true }).collect()
    }

    fn remark(&self, cx: &Cx, task: TaskIndex) -> Option<Remark> {
        let cx = &cx.with(self);
        let lease = item::lease(cx, task)?;
        let left =
            if lease.is_fresh(cx) { format!("({} left)", lease.distance(cx)) } else { "(lapsed)".into() };
        Some(Remark { offset: lease.span.end, text: left })
    }

    fn shows_group_progress(&self) -> bool {
        !self.schema
    }

    fn queue(&self, cx: &Cx) -> Option<Vec<Queued>> {
        let cx = &cx.with(self);
        let queued =
            |task| Queued { task, label: triage::label(cx, task), state: triage::shown_state(cx, task) };
        Some(triage::unfinished(cx).into_iter().map(queued).collect())
    }
}
