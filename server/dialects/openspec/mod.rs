//! OpenSpec: `openspec/changes/<name>/`, with a proposal, specs and tasks.

mod rules;

use std::path::Path;

use super::Registered;
use super::shared::spec_driven::{self, Commands, split_id};
use crate::dialects::shared::boxes;
use crate::dialects::shared::locate::{entry_of, is_named};
use crate::model::{
    Cx, Dialect, Editing, Files, FirstStep, Layout, Marker, Place, Plan, Presentation, Reader, Status,
    Symbols, VerbKind, Word, WordKind, Workflow,
};
use crate::syntax::{Document, SyntaxError, yaml};
use crate::text::{BOM, Span, SpanOf};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    name: "openspec",
    layout: Layout {
        locate,
        paths: &["openspec/changes/**/*.md", ".openspec.yaml"],
        archive: Some(&["changes", "archive"]),
        first_steps: &[FirstStep { sign: "openspec", command: "/opsx:propose" }],
        ..Layout::PLAIN
    },
    markers: &[Marker::OPEN, Marker::DONE],
    labels: &[],
    vocabulary: WORDS,
    verbs: &[VerbKind::Release, VerbKind::Done, VerbKind::Reopen],
    skeleton: None,
    rules: &[
        crate::rules::MARKERS,
        crate::rules::IDS,
        spec_driven::RULES,
        &[&rules::misplaced_task_id::RULE],
    ],
    companion_rules: &[],
    reader: &Reader { read, rules: &[] },
};

const WORDS: &[Word] = &[Word::new(WordKind::Snippet, "- [ ] ${1:1.1} ${2:Title}", "task")];

struct OpenSpec;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let archived = entry_of(path, &["openspec", "changes", "archive"]);
    let change = archived.or_else(|| entry_of(path, &["openspec", "changes"]))?;
    spec_driven::place(&DIALECT, change, path, files)
}

fn settings(text: &str) -> Result<Vec<yaml::Entry>, SyntaxError> {
    yaml::parse(text, Span::new(text.len() - text.trim_start_matches(BOM).len(), text.len()))
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, OpenSpec) {
    let text = doc.as_str();
    let plan = boxes::read_nested(doc, DIALECT.markers, |_, task| {
        if let Some((id, title)) = split_id(&text[task.title]).filter(|(id, _)| id.contains('.')) {
            (task.id, task.id_span, task.title) = (id.into(), Some(text.span_of(id)), text.span_of(title));
        }
        true
    });
    (plan.finish(text), OpenSpec)
}

impl Workflow for OpenSpec {
    fn status(&self, cx: &Cx) -> Status {
        let commands = Commands {
            build: "/opsx:apply".into(),
            before_building: "",
            finish: Some("/opsx:archive"),
            after_building: "; /opsx:verify and /opsx:sync are optional first",
        };
        let skips_specs = || {
            let entries = cx
                .beside(".openspec.yaml")
                .and_then(|file| settings(file.doc.as_str()).ok())
                .unwrap_or_default();
            entries.iter().any(|entry| {
                entry.key.text == "skip_specs" && entry.values.iter().any(|value| value.text == "true")
            })
        };
        spec_driven::status(cx, commands, || {
            let reason = match () {
                () if cx.has("tasks.md") => "tasks.md holds no task with a box",
                () if !cx.has("proposal.md") => {
                    "proposal.md is missing; in the default profile use /opsx:propose"
                }
                () if !cx.has("specs") && !skips_specs() => {
                    "the specs are missing; in the default profile use /opsx:propose"
                }
                () => "tasks.md is missing; in the default profile use /opsx:propose",
            };
            ("/opsx:continue".into(), reason)
        })
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        is_named(&cx.viewed.path, ".openspec.yaml").then(|| settings(cx.viewed.doc.as_str()).err())?
    }
}

impl Editing for OpenSpec {}

impl Symbols for OpenSpec {}

impl Presentation for OpenSpec {}
