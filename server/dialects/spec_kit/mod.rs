//! Spec Kit: `specs/<number>-<name>/`, with a spec, a plan and tasks.

mod command;
mod context;
mod depends_on;
mod id;
mod locate;
mod notes;
mod read;
mod requirements;
mod stage;
mod stories;
mod story_words;

pub use locate::is_tooling;

use super::Registered;
use super::shared::spec_driven;
use crate::model::{
    Cx, DependencyForm, Dialect, Editing, FirstStep, Label, Layout, Marker, Mention, Order, Passage,
    Presentation, Reader, RecognisedBy, Requirements, State, Symbols, TaskForm, TaskIndex, VerbKind, Word,
    WordKind,
};
use crate::rules::{IDS, MARKERS, PROGRESS, unreferenced_requirement};
use crate::syntax::Document;
use crate::text::Span;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate: locate::locate,
        recognised_by: RecognisedBy::FolderContents,
        paths: &["specs/*/spec.md", "specs/*/*/spec.md", "specs/*/plan.md", "specs/*/checklists/*.md"],
        possible_paths: &["specs/*/**/*.md"],
        hidden_folders: &[".specify", "specs"],
        first_steps: &[
            FirstStep { sign: ".claude/skills/speckit-specify", command: "/speckit-specify" },
            FirstStep { sign: ".github/skills/speckit-specify", command: "/speckit-specify" },
            FirstStep { sign: ".cursor/skills/speckit-specify", command: "/speckit-specify" },
            FirstStep { sign: ".agents/skills/speckit-specify", command: "$speckit-specify" },
            FirstStep { sign: ".specify/memory/constitution.md", command: "/speckit.specify" },
            FirstStep { sign: ".specify", command: "/speckit.constitution" },
        ],
        ..Layout::PLAIN
    },
    markers: &[Marker::OPEN, Marker { sign: 'X', state: State::Done }],
    order: Order::Phases(stories::order),
    labels: LABELS,
    vocabulary: WORDS,
    verbs: VerbKind::WITHOUT_CLAIM,
    form: TaskForm {
        first_lead: "T001 ",
        dependencies: Some(DependencyForm::BehindTitle),
        inherited_tags: &["[US"],
        reserved_tags: &["[P]", "[US"],
        ..TaskForm::PLAIN
    },
    rules: &[MARKERS, IDS, PROGRESS, spec_driven::RULES, &[&unreferenced_requirement::RULE]],
    ..Dialect::plain("spec-kit", &Reader { read: read::read, rules: &[] })
};

const WORDS: &[Word] = &[
    Word::new(WordKind::Tag, "[P]", "can run beside other tasks"),
    Word::new(WordKind::IdField, "depends on", ""),
    Word::new(WordKind::Snippet, "- [ ] T${1:001} ${2:Title}", "task"),
];

const LABELS: &[&str] = &["FR", "NFR", "SC", Label::STORY];

struct SpecKit {
    /// Open boxes that have no id, and so are no tasks.
    open_checks: usize,
}

impl Symbols for SpecKit {
    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        requirements::of_feature(cx)
    }

    fn mentions(&self, _: &Cx, doc: &Document) -> Vec<Mention> {
        requirements::mentions(doc)
    }

    fn id_mentions(&self, cx: &Cx) -> Vec<Span> {
        id::mentions(cx)
    }
}

impl Editing for SpecKit {}

impl Presentation for SpecKit {
    fn context(&self, cx: &Cx, task: TaskIndex) -> Vec<Passage> {
        context::of_task(cx, task)
    }
}
