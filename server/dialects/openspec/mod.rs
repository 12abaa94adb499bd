//! OpenSpec: `openspec/changes/<name>/`, with a proposal, specs and tasks.

mod change;
mod command;
mod context;
mod likeness;
mod own_count;
mod read;
mod rules;
mod settings;
mod stage;

use super::Registered;
use super::shared::spec_driven;
use crate::model::{
    Cx, DependencyForm, Dialect, Editing, Files, FirstStep, Layout, Numbering, Order, OwnArchiveCommand,
    Passage, Place, Plan, Presentation, Reader, Symbols, TaskForm, TaskIndex, VerbKind, Word, WordKind,
};
use crate::rules::{IDS, MARKERS, PROGRESS, other_plans};
use crate::syntax::Document;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate: change::locate,
        paths: &["openspec/changes/**/*.md", ".openspec.yaml"],
        archive: Some(&["changes", "archive"]),
        archive_is_dated: true,
        own_archive_command: Some(OwnArchiveCommand {
            command: "openspec archive NAME",
            also: "merges the change's specs into openspec/specs",
            needed_for: Some("specs"),
            leaves: None,
        }),
        hidden_folders: &["openspec"],
        first_steps: &[
            FirstStep { sign: ".claude/commands/opsx", command: "/opsx:propose" },
            FirstStep { sign: ".cursor/commands/opsx-propose.md", command: "/opsx-propose" },
            FirstStep { sign: ".github/prompts/opsx-propose.prompt.md", command: "/opsx-propose" },
            FirstStep { sign: ".opencode/commands/opsx-propose.md", command: "/opsx-propose" },
            FirstStep { sign: ".agents/skills/openspec-propose", command: "$openspec-propose" },
            FirstStep { sign: "openspec", command: "/opsx:propose" },
        ],
        ..Layout::PLAIN
    },
    order: Order::Groups,
    vocabulary: WORDS,
    verbs: VerbKind::WITHOUT_CLAIM,
    form: TaskForm {
        first_lead: "1.1 ",
        numbering: Numbering::ByGroup,
        dependencies: Some(DependencyForm::BehindTitle),
        ..TaskForm::PLAIN
    },
    rules: &[
        MARKERS,
        IDS,
        PROGRESS,
        spec_driven::RULES,
        &[&rules::misplaced_task_id::RULE, &rules::archived_with_open_tasks::RULE],
    ],
    companion_rules: other_plans::RULES,
    ..Dialect::plain("openspec", &Reader { read: read_change, rules: &[] })
};

fn read_change(doc: &Document, place: &Place, files: &dyn Files) -> (Plan, OpenSpec) {
    let mut plan = read::plan(doc);
    plan.links = settings::links(place, files);
    (plan, OpenSpec)
}

const WORDS: &[Word] = &[Word::new(WordKind::Snippet, "- [ ] ${1:1.1} ${2:Title}", "task")];

struct OpenSpec;

impl Editing for OpenSpec {}
impl Symbols for OpenSpec {}

impl Presentation for OpenSpec {
    fn context(&self, cx: &Cx, task: TaskIndex) -> Vec<Passage> {
        context::of_task(cx, task)
    }
}
