//! Kiro: `.kiro/specs/<name>/`, with requirements, a design and tasks.

mod read;
mod references;
mod requirements;
mod rules;
mod waves;

use std::path::Path;

pub use read::read_tasks;
pub use references::mentions;
pub use requirements::of_feature as requirements_of;

use super::Registered;
use super::shared::locate::entry_of;
use super::shared::spec_driven::{self, Commands, SpecifyingStep};
use crate::model::{
    Cx, DependencyForm, Dialect, Editing, Files, FirstStep, Layout, Marker, Mention, Numbering, Order, Place,
    Presentation, Reader, Requirements, State, Status, Symbols, TaskForm, VerbKind, Word, WordKind, Workflow,
};
use crate::rules::{IDS, MARKERS, PROGRESS, unreferenced_requirement};
use crate::syntax::Document;
use crate::text::Span;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate,
        paths: &[".kiro/specs/**/*.md"],
        hidden_folders: &[".kiro"],
        first_steps: &[FirstStep { sign: ".kiro", command: "/spec new <name>" }],
        ..Layout::PLAIN
    },
    markers: BOXES,
    order: Order::Waves(waves::tasks),
    vocabulary: WORDS,
    verbs: VerbKind::WITH_CLAIM,
    form: FORM,
    rules: &[
        MARKERS,
        IDS,
        PROGRESS,
        spec_driven::RULES,
        &[&unreferenced_requirement::RULE, &rules::invalid_field::RULE],
    ],
    ..Dialect::plain("kiro", &Reader { read: |doc, _, _| (read_tasks(doc, BOXES, &[]), Kiro), rules: &[] })
};

pub const FORM: TaskForm = TaskForm {
    first_lead: "1. ",
    numbering: Numbering::ByParent,
    dependencies: Some(DependencyForm::Bullet { opening: "_Depends: ", closing: "_" }),
    ..TaskForm::PLAIN
};

/// `[~]` is queued, which is not begun.
const BOXES: &[Marker] = &[
    Marker::OPEN,
    Marker { sign: '-', state: State::Active },
    Marker::DONE,
    Marker { sign: '~', state: State::Open },
];

pub const WORDS: &[Word] = &[
    Word::new(WordKind::LabelField, "Requirements", ""),
    Word::new(WordKind::IdField, "Depends", ""),
    Word::new(WordKind::Snippet, "- [ ] ${1:1.1} ${2:Title}\n  - _Requirements: ${3:1.1}_", "task"),
];

struct Kiro;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    spec_driven::place(&DIALECT, entry_of(path, &[".kiro", "specs"])?, path, files)
}

impl Workflow for Kiro {
    fn status(&self, cx: &Cx) -> Status {
        let slug = cx.place.slug();
        let commands = Commands { build: format!("/spec run {slug}"), finish: None };
        let specifying =
            || SpecifyingStep { command: format!("/spec {slug}"), reason: next_document(cx).into() };
        spec_driven::status(cx, commands, specifying)
    }
}

pub fn next_document(cx: &Cx) -> &'static str {
    if !cx.has("requirements.md") && !cx.has("bugfix.md") {
        "the requirements are not written yet"
    } else if !cx.has("design.md") {
        "the design is not written yet"
    } else {
        "the tasks are not written yet"
    }
}

impl Symbols for Kiro {
    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        requirements::of_feature(cx)
    }

    fn mentions(&self, _: &Cx, doc: &Document) -> Vec<Mention> {
        mentions(doc, &[])
    }

    fn id_mentions(&self, cx: &Cx) -> Vec<Span> {
        waves::task_ids(cx)
    }
}

impl Editing for Kiro {}
impl Presentation for Kiro {}
