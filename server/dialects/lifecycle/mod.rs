//! `plans/<name>/tasks.md` with its `prd.md`, review and release checklist.

mod counters;
mod depends_on;
mod edits;
mod fields;
mod locate;
mod read;
mod requirements;
mod review;
mod rules;
pub mod scripts;
mod skeleton;
mod stage;
mod title;

pub use fields::Lifecycle;

use super::Registered;
use super::shared::{boxes, slug};

use crate::model::{
    Action, Cx, Dialect, DialectCx, Editing, Layout, Outcome, Presentation, Reader, RecognisedBy,
    Requirements, SkeletonRecipe, Status, Symbols, Tag, TaskIndex, Verb, VerbKind, Word, WordKind, Workflow,
};
use crate::text::Span;

inventory::submit!(Registered(&DIALECT));

pub static DIALECT: Dialect = Dialect {
    name: "lifecycle",
    layout: Layout {
        locate: locate::locate,
        recognised_by: RecognisedBy::Text,
        paths: &[
            "*tasks.md",
            "prd.md",
            "design.md",
            "decisions.md",
            "review.md",
            "release-checklist.md",
            "retro.md",
            "adr/*.md",
        ],
        hidden_folders: &["plans"],
        archive: Some(&["plans", "archive"]),
        ..Layout::PLAIN
    },
    markers: boxes::FIVE_STATES,
    labels: requirements::KINDS,
    vocabulary: WORDS,
    verbs: &[
        VerbKind::Claim,
        VerbKind::Release,
        VerbKind::Done,
        VerbKind::Block,
        VerbKind::Skip,
        VerbKind::Reopen,
        VerbKind::Priority,
        VerbKind::Set,
    ],
    skeleton: Some(SkeletonRecipe { slug: slug::plain_slug, build: skeleton::skeleton, is_unique: false }),
    rules: &[crate::rules::MARKERS, crate::rules::IDS, rules::SHARED],
    companion_rules: &[],
    reader: &READER,
};

pub static READER: Reader<Lifecycle> = Reader { read: |doc, _, _| read::read(doc), rules: &[rules::OWN] };

const WORDS: &[Word] = &[
    Word::new(WordKind::Tag, "`[P0]`", "must ship"),
    Word::new(WordKind::Tag, "`[P1]`", "should ship"),
    Word::new(WordKind::Tag, "`[P2]`", "nice to have"),
    Word::new(WordKind::Tag, "`[S]`", "small effort"),
    Word::new(WordKind::Tag, "`[M]`", "medium effort"),
    Word::new(WordKind::Tag, "`[L]`", "large effort"),
    Word::new(WordKind::Tag, "`[XL]`", "too large; split it"),
    Word::new(WordKind::Field, "Depends on", "tasks that must be finished first"),
    Word::new(WordKind::Field, "Requirements", "labels from prd.md"),
    Word::new(WordKind::Field, "Acceptance Criteria", "boxes that say when it is done"),
    Word::new(WordKind::Field, "Risk", "the risk that it mitigates"),
    Word::new(WordKind::Field, "Blocked", "why it can't go on"),
    Word::new(WordKind::Field, "Skipped", "why it is out of scope"),
    Word::new(WordKind::Field, "Notes", "anything else"),
    Word::new(WordKind::IdField, "Depends on", ""),
    Word::new(WordKind::IdField, "Dependencies", ""),
    Word::new(WordKind::LabelField, "Requirements", ""),
    Word::new(WordKind::LabelField, "Requirement", ""),
    Word::new(
        WordKind::Snippet,
        "- [ ] **${1:Title}** `[P1]` `[M]`\n  - **Depends on**: ${2:None}\n  - **Requirements**: ${3:FR-1}\n  \
         - **Acceptance Criteria**:\n    - [ ] ${4:Criterion}",
        "task",
    ),
];

pub type LifecycleCx<'a> = DialectCx<'a, Lifecycle>;

const ONLY_EFFORT: &str = "a lifecycle plan has only a task's `effort` to set; name the task with --item";

impl Workflow for Lifecycle {
    fn status(&self, cx: &Cx) -> Status {
        stage::status(&cx.with(self))
    }
}

impl Editing for Lifecycle {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        edits::apply(&cx.with(self), task, verb)
    }

    fn apply_to_plan(&self, _: &Cx, _: &Verb) -> Outcome {
        Err(ONLY_EFFORT.into())
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        edits::actions(&cx.with(self), offset)
    }
}

impl Symbols for Lifecycle {
    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        requirements::declared(&cx.with(self))
    }

    fn id_mentions(&self, cx: &Cx) -> Vec<Span> {
        depends_on::other_mentions(&cx.with(self))
    }
}

impl Presentation for Lifecycle {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        let note = fields::note(&cx.with(self), task).filter(|note| !note.is_empty());
        note.map(|note| format!("Reason: {}", crate::text::words::quoted(note))).into_iter().collect()
    }

    fn tags(&self, _: &Cx, task: TaskIndex) -> Vec<Tag> {
        let sheet = &self.sheets[task];
        [sheet.priority, sheet.effort]
            .into_iter()
            .flatten()
            .map(|span| Tag { span, is_claim: false })
            .collect()
    }
}
