//! `plans/<name>/tasks.md` with its `prd.md`, review and release checklist.

mod counters;
mod coverage;
mod depends_on;
mod edits;
mod fields;
mod id_mentions;
mod locate;
mod phases;
mod read;
mod reasons;
mod requirements;
mod review;
mod rules;
pub mod scripts;
mod skeleton;
mod stage;
mod tags;
mod verdict;
mod written;

pub use fields::Lifecycle;
pub use locate::plan_in;

use super::Registered;
use super::shared::{boxes, slug};
use crate::model::{
    Cx, DependencyForm, Dialect, DialectCx, FieldContent, FieldForm, Label, Layout, NestedBoxes, Numbering,
    Order, OwnArchiveCommand, Presentation, Reader, RecognisedBy, Requirements, SkeletonRecipe, Symbols, Tag,
    TaskForm, TaskIndex, VerbKind, Word, WordKind,
};
use crate::rules::{IDS, MARKERS, PROGRESS};
use crate::text::Span;

inventory::submit!(Registered(&DIALECT));

pub static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate: locate::locate,
        recognised_by: RecognisedBy::Text,
        paths: &[
            "*tasks.md",
            "prd.md",
            "plans/*/design.md",
            "plans/*/decisions.md",
            "plans/*/review.md",
            "plans/*/release-checklist.md",
            "plans/*/retro.md",
            "plans/*/adr/*.md",
        ],
        possible_paths: &[
            "design.md",
            "decisions.md",
            "review.md",
            "release-checklist.md",
            "retro.md",
            "adr/*.md",
        ],
        hidden_folders: &["plans"],
        archive: Some(&["plans", "archive"]),
        own_archive_command: Some(OwnArchiveCommand {
            command: "the agent skill `plan-retrospective`",
            also: "writes retro.md",
            needed_for: None,
            leaves: Some("retro.md"),
        }),
        ..Layout::PLAIN
    },
    markers: boxes::FIVE_STATES,
    order: Order::Independent,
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
        VerbKind::Add,
    ],
    form: FORM,
    skeleton: Some(SkeletonRecipe { slug: slug::plain_slug, build: skeleton::skeleton, is_unique: false }),
    rules: &[MARKERS, IDS, PROGRESS, rules::SHARED],
    companion_rules: &[&rules::placeholder::RULE],
    ..Dialect::plain("lifecycle", &READER)
};

pub static READER: Reader<Lifecycle> = Reader { read: |doc, _, _| read::read(doc), rules: &[rules::OWN] };

const FORM: TaskForm = TaskForm {
    first_lead: "**1.1 ",
    numbering: Numbering::ByGroup,
    nested_boxes: NestedBoxes::Criteria,
    dependencies: Some(DependencyForm::Field),
    fields: &[
        FieldForm::new("Depends on", FieldContent::Dependencies),
        FieldForm::new("Requirements", FieldContent::Inherited),
        FieldForm::new("Acceptance Criteria", FieldContent::Criterion),
    ],
    reserved_tags: &["[P0]", "[P1]", "[P2]", "[P3]", "[S]", "[M]", "[L]", "[XL]"],
    ..TaskForm::PLAIN
};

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
    Word::new(WordKind::Field, "Acceptance Criteria", "checkboxes that say when it is done"),
    Word::new(WordKind::Field, "Risk", "the risk that it mitigates"),
    Word::new(WordKind::Field, "Blocked", "why it can't go on"),
    Word::new(WordKind::Field, "Skipped", "why it is out of scope"),
    Word::new(WordKind::Field, "Notes", "anything else"),
    Word::new(WordKind::IdField, "Depends on", ""),
    Word::new(WordKind::IdField, "Dependencies", ""),
    Word::new(WordKind::LabelField, "Requirements", ""),
    Word::new(WordKind::LabelField, "Requirement", ""),
    Word::new(WordKind::Snippet, TASK_SNIPPET, "task"),
];

const TASK_SNIPPET: &str = "\
- [ ] **${1:Title}** `[P1]` `[M]`
  - **Depends on**: ${2:None}
  - **Requirements**: ${3:FR-1}
  - **Acceptance Criteria**:
    - [ ] ${4:Criterion}";

pub type LifecycleCx<'a> = DialectCx<'a, Lifecycle>;

/// A task outside any numbered phase goes by its line, as `L12`.
fn is_line_id(id: &str) -> bool {
    id.starts_with('L')
}

impl Symbols for Lifecycle {
    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        requirements::declared(&cx.with(self), requirements::prd(cx))
    }

    fn needs_declaring(&self, label: Label) -> bool {
        label.kind != requirements::RISK
    }

    fn id_mentions(&self, cx: &Cx) -> Vec<Span> {
        id_mentions::find(&cx.with(self))
    }
}

impl Presentation for Lifecycle {
    fn tags(&self, _: &Cx, task: TaskIndex) -> Vec<Tag> {
        let tags = self.tasks[task].tags;
        [tags.priority, tags.effort].into_iter().flatten().map(|span| Tag { span, is_claim: false }).collect()
    }
}
