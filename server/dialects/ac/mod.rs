//! `.ac/plans/<slug>/plan.md`, in any version of `/ac:plan`.

mod checkpoint;
mod edits;
mod fields;
mod flat;
mod read;
mod rules;
mod skeleton;
mod slug;
mod stage;
mod waves;

use std::path::Path;

use super::Registered;
use super::shared::locate::{entry_of, has_extension, is_named, lower_name};
use crate::model::{
    Cx, Dialect, DialectCx, Files, FirstStep, Layout, Order, Place, Plan, Presentation, Reader,
    SkeletonRecipe, Status, Symbols, TaskIndex, VerbKind, Word, WordKind, Workflow,
};
use crate::rules::{MARKERS, duplicate_task_id, statistics_drift};
use crate::syntax::{Document, SyntaxError, json};
use crate::text::words::excerpt;
use fields::{TIERS, TYPES};
use flat::is_flat;
use read::Ac;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate,
        paths: &[".ac/plans/**/*.md", ".ac/plans/*/checkpoint.json"],
        hidden_folders: &[".ac"],
        first_steps: &[FirstStep { sign: ".ac", command: "/ac:plan" }],
        ..Layout::PLAIN
    },
    task_noun: "step",
    order: Order::Waves(waves::steps),
    vocabulary: WORDS,
    verbs: &[VerbKind::Release, VerbKind::Done, VerbKind::Reopen, VerbKind::Set, VerbKind::Add],
    form: edits::FORM,
    skeleton: Some(SkeletonRecipe { slug: slug::slug, build: skeleton::skeleton, is_unique: false }),
    rules: &[MARKERS, &[&duplicate_task_id::RULE, &statistics_drift::RULE]],
    ..Dialect::plain("ac", &Reader { read, rules: &[rules::OWN] })
};

const WORDS: &[Word] = &[
    Word::new(WordKind::Field, "Type", "code, infra or verification").with_values(&TYPES),
    Word::new(WordKind::Field, "Tier", "who runs the step").with_values(&TIERS),
    Word::new(WordKind::Field, "Why this tier", ""),
    Word::new(WordKind::Field, "Files", "what the step changes"),
    Word::new(WordKind::Field, "Description", ""),
    Word::new(WordKind::Field, "References", "path:line"),
    Word::new(WordKind::Field, "Done when", ""),
    Word::new(WordKind::Field, "QA", ""),
    Word::new(WordKind::Field, "Must NOT", ""),
    Word::new(WordKind::Field, "Commands", "for a verification step"),
    Word::new(WordKind::Field, "Evidence", "for a verification step"),
    Word::new(WordKind::Snippet, STEP_SNIPPET, "step"),
];

const STEP_SNIPPET: &str = "\
- [ ] **Step ${1:1}**: ${2:Title}
    - **Type**: code
    - **Tier**: junior
    - **Why this tier**: $3
    - **Files**: $4
    - **Description**: $5
    - **References**: $6
    - **Done when**: $7
    - **QA**: $8
    - **Must NOT**: $9";

type AcCx<'a> = DialectCx<'a, Ac>;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let entry = entry_of(path, &[".ac", "plans"])?;
    if entry != path || files.is_folder(path) {
        return Some(Place::folder(&DIALECT, &entry, "plan.md", files));
    }
    if has_extension(path, "md") && !lower_name(path).ends_with(".wisdom.md") {
        return Some(Place::file(&DIALECT, path));
    }
    None
}

fn read(doc: &Document, place: &Place, _: &dyn Files) -> (Plan, Ac) {
    if is_flat(place) { flat::read(doc) } else { read::read(doc) }
}

impl Workflow for Ac {
    fn status(&self, cx: &Cx) -> Status {
        if is_flat(cx.place) { flat::status(cx) } else { stage::status(&cx.with(self)) }
    }

    fn offers(&self, cx: &Cx, mut ready: Vec<TaskIndex>) -> Vec<TaskIndex> {
        if cx.has("abandoned.md") || cx.has("checkpoint.json") {
            return Vec::new();
        }
        ready.retain(|&step| !read::is_unwritten(cx, step));
        ready
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        if !is_named(&cx.viewed.path, "checkpoint.json") {
            return None;
        }
        json::parse(cx.viewed.doc.as_str()).err()
    }
}

impl Symbols for Ac {}

impl Presentation for Ac {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        let Some(step) = self.steps.get(task) else { return Vec::new() };
        let mut parts = Vec::new();
        if let Some(wave) = step.wave {
            parts.push(cx.text[wave].to_owned());
        }
        if let Some(tier) = step.fields.get("Tier") {
            parts.push(format!("tier {}", excerpt(tier.word(cx.text))));
        }
        if parts.is_empty() { Vec::new() } else { vec![parts.join(", ")] }
    }
}
