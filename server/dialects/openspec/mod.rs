//! OpenSpec: `openspec/changes/<name>/`, with a proposal, specs and tasks.

mod read;
mod rules;
mod settings;
mod stage;

use std::path::Path;

use super::Registered;
use super::shared::locate::entry_of;
use super::shared::spec_driven;
use crate::model::{
    Cx, Dialect, Editing, Files, FirstStep, Layout, Marker, Place, Presentation, Reader, Status, Symbols,
    VerbKind, Word, WordKind, Workflow,
};
use crate::rules::{IDS, MARKERS};
use crate::syntax::SyntaxError;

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
    rules: &[MARKERS, IDS, spec_driven::RULES, &[&rules::misplaced_task_id::RULE]],
    companion_rules: &[],
    reader: &Reader { read: read::read, rules: &[] },
};

const WORDS: &[Word] = &[Word::new(WordKind::Snippet, "- [ ] ${1:1.1} ${2:Title}", "task")];

struct OpenSpec;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let archived = entry_of(path, &["openspec", "changes", "archive"]);
    let change = archived.or_else(|| entry_of(path, &["openspec", "changes"]))?;
    spec_driven::place(&DIALECT, change, path, files)
}

impl Workflow for OpenSpec {
    fn status(&self, cx: &Cx) -> Status {
        stage::status(cx)
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        settings::syntax_error(cx.viewed)
    }
}

impl Editing for OpenSpec {}
impl Symbols for OpenSpec {}
impl Presentation for OpenSpec {}
