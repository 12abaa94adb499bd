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

use super::Skeleton;
use super::locate::lower_name;
use crate::model::{
    Action, Cx, Dialect, Files, Marker, Outcome, Place, Plan, Rule, State, Status, Verb, Word, WordKind,
};
use crate::syntax::Document;
use crate::text::{Edit, Span};

const MARKERS: &[Marker] = &[Marker::OPEN, Marker::DONE, Marker { sign: '-', state: State::Skipped }];

const WORDS: &[Word] = &[
    (
        WordKind::Skeleton,
        "- [ ] ${1:Title}\n  - **Why**: ${2:Reason}\n  - **How to apply**: ${3:Steps}",
        "item",
    ),
    (WordKind::Field, "Why", "what goes wrong without it"),
    (WordKind::Field, "How to apply", "the steps to take"),
    (WordKind::Field, "Defer reason", "why a draft waits"),
    (WordKind::Field, "Resume trigger", "what ends the wait"),
    (WordKind::Field, "Expected deliverable", "research, plan or checklist"),
    (WordKind::Value("Expected deliverable"), "research", ""),
    (WordKind::Value("Expected deliverable"), "plan", ""),
    (WordKind::Value("Expected deliverable"), "checklist", ""),
    (WordKind::Marker, "[REPEAT]", "a recurring chore"),
    (WordKind::Marker, "[BLOCKED:P0:selfable]", "can be done now"),
    (WordKind::Marker, "[BLOCKED:P1:selfable]", "can be done now"),
    (WordKind::Marker, "[BLOCKED:P2:selfable]", "can be done now"),
    (WordKind::Marker, "[BLOCKED:P3:selfable]", "can be done now"),
    (WordKind::Marker, "[BLOCKED:P0:external]", "waits on someone else"),
    (WordKind::Marker, "[BLOCKED:P1:external]", "waits on someone else"),
    (WordKind::Marker, "[BLOCKED:P2:external]", "waits on someone else"),
    (WordKind::Marker, "[BLOCKED:P3:external]", "waits on someone else"),
    (WordKind::Skeleton, "- [ ] ${1:Title}", "box"),
];
/// The words from here on leave a `ralph` file in its style.
const FIRST_PLAIN_WORD: usize = 10;

pub struct Tracker {
    schema: bool,
}

pub static FIX_PLAN: Tracker = Tracker { schema: true };
pub static RALPH: Tracker = Tracker { schema: false };

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let name = lower_name(path);
    let is_tracker = matches!(name.as_str(), "fix_plan.md" | "@fix_plan.md");
    (is_tracker || name == "checklist.md")
        .then(|| place(path, files))
        .filter(|place| is_tracker || place.dialect.name() == FIX_PLAN.name())
}

/// The tracker at `path`, whatever its name.
pub fn place(path: &Path, files: &dyn Files) -> Place {
    Place::file(
        if files.read(path).is_some_and(|doc| read::is_schema(&doc)) { &FIX_PLAN } else { &RALPH },
        path,
    )
}

pub fn is_tracker(place: &Place) -> bool {
    [FIX_PLAN.name(), RALPH.name()].contains(&place.dialect.name())
}

pub(super) fn skeleton(title: &str) -> Skeleton {
    Skeleton::file("fix_plan.md", format!("# Fix Plan: {title}\n\n## Progress\n\n(none)\n\n## Completed\n"))
}

impl Dialect for Tracker {
    fn name(&self) -> &'static str {
        if self.schema { "fix-plan" } else { "ralph" }
    }

    fn markers(&self) -> &'static [Marker] {
        MARKERS
    }

    fn read(&self, doc: &Document, place: &Place, files: &dyn Files) -> Plan {
        read::read(doc, self.schema, ralph_loop::Loop::of(&place.main, files))
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [crate::rules::MARKERS, rules::ANY_STYLE, if self.schema { rules::SCHEMA } else { &[] }].concat()
    }

    fn status(&self, cx: &Cx) -> Status {
        stage::status(cx)
    }

    fn startable(&self, cx: &Cx) -> Vec<usize> {
        triage::startable(cx)
    }

    fn apply(&self, cx: &Cx, task: usize, verb: &Verb) -> Outcome {
        edits::apply(cx, task, verb)
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        cx.plan.task_at(offset, cx.text).map_or_else(Vec::new, |task| edits::actions(cx, task))
    }

    fn caution(&self, cx: &Cx, edits: &[Edit]) -> Option<String> {
        ralph_loop::caution(cx, edits)
    }

    fn describe(&self, cx: &Cx, task: usize) -> Vec<String> {
        stage::describe(cx, task)
    }

    fn tags(&self, cx: &Cx, task: usize) -> Vec<(Span, bool)> {
        item::of(cx, task).claims.iter().map(|claim| (claim.span, true)).collect()
    }

    fn hint(&self, cx: &Cx, task: usize) -> Option<(usize, String)> {
        let lease = item::lease(cx, task)?;
        let left =
            if lease.is_fresh(cx) { format!("({} left)", lease.distance(cx)) } else { "(lapsed)".into() };
        Some((lease.span.end, left))
    }

    fn words(&self) -> &'static [Word] {
        if self.schema { WORDS } else { &WORDS[FIRST_PLAIN_WORD..] }
    }

    fn pointer(&self, cx: &Cx) -> Option<PathBuf> {
        let path = pointer::path(cx).filter(|path| !path.contains("://"))?;
        Some(cx.facts.files.resolve(&cx.place.main, path).unwrap_or_else(|| cx.place.home().join(path)))
    }

    fn changes_at(&self, cx: &Cx) -> Option<Timestamp> {
        let tasks = 0..cx.plan.tasks.len();
        let moments = tasks.filter_map(|task| {
            item::lease(cx, task).map(|lease| lease.until).or_else(|| repeat::due_at(cx, task))
        });
        moments.filter(|&moment| moment > cx.facts.now.timestamp()).min()
    }
}
