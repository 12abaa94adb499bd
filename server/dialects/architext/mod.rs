//! Architext's `roadmap.json`, with a `spec.md` and a `plan.json` for each task.

mod clauses;
mod edits;
mod evidence;
mod judge;
mod layout;
mod read;
pub mod reconcile;
mod rules;
mod schema;
mod stage;

pub use layout::project_above;

use super::Registered;
use crate::model::{
    Clause, Cx, Dialect, Layout, Order, Reader, State, Symbols, TaskIndex, VerbKind, Word, WordKind,
};
use crate::rules::IDS;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate: layout::locate,
        paths: &[
            "roadmap.json",
            "architext.json",
            "tasks/*/plan.json",
            "tasks/*_*/spec.md",
            ".architext/**/*.md",
        ],
        hidden_folders: &[".architext"],
        settings_files: &["architext.json"],
        main_is_json: true,
        shares_reading: true,
        ..Layout::PLAIN
    },
    markers: &[],
    order: Order::Independent,
    vocabulary: &[Word::new(WordKind::IdField, "deps", "the tasks that come first")],
    verbs: &[VerbKind::Claim, VerbKind::Release, VerbKind::Done, VerbKind::Block, VerbKind::Reopen],
    rules: &[IDS, rules::SCHEMA, rules::EVIDENCE],
    companion_rules: rules::SCHEMA,
    ..Dialect::plain("architext", &Reader { read: read::read, rules: &[] })
};

const STATUSES: [(&str, State); 4] =
    [("pending", State::Open), ("active", State::Active), ("done", State::Done), ("blocked", State::Blocked)];

fn status_name(state: State) -> &'static str {
    match STATUSES.iter().find(|(_, known)| *known == state) {
        Some((name, _)) => name,
        None => "unknown",
    }
}

struct Architext;

impl Symbols for Architext {
    fn clauses_in_json(&self, cx: &Cx) -> Vec<Clause> {
        clauses::of(&cx.viewed.doc)
    }

    fn viewed_task(&self, cx: &Cx) -> Option<TaskIndex> {
        layout::task_of_folder(cx, cx.viewed.path.parent()?)
    }
}
