//! The two lists above the plans in the answer to `planls/plans`: what needs a person, and who works on what.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tower_lsp::lsp_types as lsp;

use super::Scope;
use super::answer::{MOST_ENTRIES, Part};
use super::rows::RowJson;
use crate::analysis::attention::{AttentionKind, Concern, Remedy};
use crate::analysis::glance::{Glance, Worker};
use crate::analysis::listed::SavedTasks;
use crate::analysis::overview::{Overview, TaskList};
use crate::commands::board::Entry;
use crate::model::TaskIndex;
use crate::model::item_state::ItemState;

#[derive(Serialize)]
pub struct AttentionRow {
    kind: AttentionKind,
    /// The plan's name.
    plan: String,
    /// A whole sentence.
    message: String,
    /// Words that follow "is", such as `blocked (no key)`.
    state: String,
    /// How many further tasks the command settles.
    others: usize,
    /// The words that lead up to the command.
    advice: &'static str,
    command: String,
    /// The verb of `planls/edit` that does what the command does.
    verb: Option<&'static str>,
    location: lsp::Location,
    task: Option<RowJson>,
}

#[derive(Serialize)]
pub struct WorkerRow {
    plan: String,
    /// `ann, on branch cart`.
    who: String,
    task: RowJson,
}

/// The rows and places of one file that the two lists may show.
pub(super) struct BoardTasks {
    rows: FxHashMap<TaskIndex, (RowJson, lsp::Location)>,
    first_conflict: Option<lsp::Location>,
}

impl BoardTasks {
    pub fn of(scope: &Scope, overview: &Overview, saved: &SavedTasks, glance: &Glance) -> Self {
        let mut concerns = Vec::from_iter(&glance.concerns);
        concerns.sort_by_key(|concern| concern.kind);
        let concerned = concerns.iter().filter_map(|concern| Some(concern.tasks.first()?.task));
        let at_work = glance.at_work.iter().map(|worker| worker.task);
        let mut rows = FxHashMap::default();
        for task in concerned.take(MOST_ENTRIES).chain(at_work.take(MOST_ENTRIES)) {
            let list = TaskList::InState(ItemState::of(&overview.cx, task));
            rows.insert(
                task,
                (RowJson::new(scope, overview, saved, task, list), scope.location(overview, task)),
            );
        }
        let cx = if overview.buffer.plan.conflicts.is_empty() { &overview.cx } else { &overview.buffer };
        let convert = scope.session.convert();
        let location = |&span| lsp::Location::new(convert.uri(&cx.place.main), convert.range(cx.doc, span));
        Self { rows, first_conflict: cx.plan.conflicts.first().map(location) }
    }
}

impl AttentionRow {
    pub(super) fn new(scope: &Scope, entry: &Entry<Part, Concern>, plan: &str) -> Option<Self> {
        let (concern, known) = (entry.what, &entry.part.board_tasks);
        let (task, location) = match concern.tasks.first() {
            Some(first) => {
                known.rows.get(&first.task).cloned().map(|(row, location)| (Some(row), location))?
            }
            None => (None, known.first_conflict.clone()?),
        };
        Some(Self {
            kind: concern.kind,
            plan: plan.into(),
            message: format!("{} {}", concern.subject(), concern.predicate()),
            state: concern.state.clone(),
            others: concern.tasks.len().saturating_sub(1),
            advice: concern.advice,
            command: concern.remedy.command(&scope.aim(&entry.part.main)),
            verb: match concern.remedy {
                Remedy::Edit { verb: verb @ ("unblock" | "release" | "done"), .. } => Some(verb),
                _ => None,
            },
            location,
            task,
        })
    }
}

impl WorkerRow {
    pub(super) fn new(entry: &Entry<Part, Worker>, plan: &str) -> Option<Self> {
        let (task, _) = entry.part.board_tasks.rows.get(&entry.what.task)?.clone();
        Some(Self { plan: plan.into(), who: entry.what.who(), task })
    }
}
