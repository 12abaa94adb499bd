//! The answer to `planls/plans`.

use std::path::PathBuf;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types as lsp;

use super::Scope;
use super::board_rows::{AttentionRow, BoardTasks, WorkerRow};
use super::rows::Lists;
use crate::analysis::attention::AttentionKind;
use crate::analysis::glance::Glance;
use crate::analysis::listed::SavedTasks;
use crate::analysis::overview::Overview;
use crate::analysis::status::Summary;
use crate::analysis::step::Step;
use crate::commands::board::{Board, BoardPlan, Group};
use crate::lsp::indexer::Sources;
use crate::model::{Cx, has_extension};
use crate::text::words::{one_line, shell_word};
use crate::workspace::Opened;
use crate::workspace::watch::Observation;

const MOST_PLANS: usize = 200;
/// Each list above the plans has at most this many entries.
pub(super) const MOST_ENTRIES: usize = 200;
const USUAL_LIMIT: usize = 20;
const HIGHEST_LIMIT: usize = 1000;

#[derive(Deserialize)]
pub struct PlansParams {
    /// The most tasks in each list of a plan.
    limit: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlansAnswer {
    attention: Capped<AttentionRow>,
    at_work: Capped<WorkerRow>,
    plans: Vec<PlanRow>,
    /// `41 finished and 12 idle plans`: the title of the fold that holds the plans which are not current.
    folded: Option<String>,
    /// How many plans are left out.
    more: usize,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct Capped<T> {
    entries: Vec<T>,
    /// How many are left out.
    more: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanRow {
    /// No other plan has this name.
    name: String,
    path: String,
    /// The file to open. A plan that is only an empty folder has none.
    uri: Option<lsp::Url>,
    dialect: &'static str,
    stage: &'static str,
    reason: String,
    done: usize,
    total: usize,
    has_work: bool,
    group: Group,
    /// How many agents could each claim a task now.
    room: usize,
    /// How many of its tasks are being worked on.
    at_work: usize,
    needs: Vec<AttentionKind>,
    step: Option<StepJson>,
    next_task: Option<lsp::Location>,
    #[serde(flatten)]
    lists: Lists,
}

#[derive(Serialize)]
struct StepJson {
    title: String,
    /// The command is for a terminal or a coding agent.
    command: String,
}

/// What one file of tasks adds to its plan.
pub(super) struct Part {
    pub main: PathBuf,
    pub board_tasks: BoardTasks,
    is_open: bool,
    uri: Option<lsp::Url>,
    next_task: Option<lsp::Location>,
    lists: Lists,
    observations: Vec<Observation>,
    changes_at: Option<Timestamp>,
}

pub(super) fn work_out(scope: &Scope, params: &PlansParams) -> (PlansAnswer, Sources) {
    let limit = params.limit.unwrap_or(USUAL_LIMIT).min(HIGHEST_LIMIT);
    let prepare = |opened: &mut Opened| scope.add_incoming(opened);
    let board =
        Board::of(&scope.session.workspace, scope.plans(), prepare, |opened, overview, glance, summary| {
            Part::new(scope, opened, overview, glance, summary, limit)
        });
    let errors = board.errors.iter().take(MOST_PLANS).map(|error| format!("{error:#}")).collect();
    let mut board = board.answer;
    let sources = follow(scope, &mut board);
    let mut names = names(scope, &board);
    let attention =
        capped(board.attention(), |entry| AttentionRow::new(scope, entry, &names[&entry.plan.found_at]));
    let at_work = capped(board.at_work(), |entry| WorkerRow::new(entry, &names[&entry.plan.found_at]));
    let folded = board.folded();
    let more = board.plans.len().saturating_sub(MOST_PLANS);
    let mut plans = Vec::new();
    for plan in board.plans.into_iter().take(MOST_PLANS) {
        let name = names.remove(&plan.found_at).unwrap_or_default();
        plans.push(PlanRow::new(scope, plan, name, limit));
    }
    (PlansAnswer { attention, at_work, plans, folded, more, errors }, sources)
}

fn capped<Entry, Row>(all: Vec<Entry>, row: impl Fn(&Entry) -> Option<Row>) -> Capped<Row> {
    let entries: Vec<Row> = all.iter().take(MOST_ENTRIES).filter_map(row).collect();
    Capped { more: all.len() - entries.len(), entries }
}

/// Has the listed plans compared with other worktrees from time to time, and returns what the answer rests on.
fn follow(scope: &Scope, board: &mut Board<Part>) -> Sources {
    let mut sources = Sources::default();
    let mut followed = FxHashSet::default();
    for (position, plan) in board.plans.iter_mut().enumerate() {
        for (_, part) in &mut plan.parts {
            if part.is_open && position < MOST_PLANS {
                followed.insert(part.main.clone());
            }
            sources.observations.append(&mut part.observations);
            sources.changes_at = sources.changes_at.into_iter().chain(part.changes_at).min();
        }
    }
    scope.session.workspace.store.ledgers.set_listed(followed);
    sources
}

/// By `found_at`. Plans with one name go by their paths, and each starts with its folder where there are several.
fn names(scope: &Scope, board: &Board<Part>) -> FxHashMap<usize, String> {
    let mut uses: FxHashMap<_, usize> = FxHashMap::default();
    for plan in &board.plans {
        let root = &plan.summary.root;
        *uses.entry((scope.root_of(root), root.file_name())).or_default() += 1;
    }
    let mut names = FxHashMap::default();
    for plan in &board.plans {
        let root = &plan.summary.root;
        let name = match root.file_name() {
            Some(name) if uses[&(scope.root_of(root), Some(name))] == 1 => one_line(&name.to_string_lossy()),
            _ => one_line(&scope.relative(root)),
        };
        let name = match scope.folder_name(root) {
            Some(folder) => format!("{folder} › {name}"),
            None => name,
        };
        names.insert(plan.found_at, name);
    }
    names
}

impl Part {
    fn new(
        scope: &Scope,
        opened: &Opened,
        overview: &Overview,
        glance: &Glance,
        summary: &Summary,
        limit: usize,
    ) -> Self {
        let cx = overview.cx;
        let saved = SavedTasks::of(&cx);
        Self {
            main: cx.place.main.clone(),
            board_tasks: BoardTasks::of(scope, overview, &saved, glance),
            is_open: cx.plan.is_open(),
            uri: file_to_open(scope, &cx),
            next_task: overview.schedule.current_task().map(|task| scope.location(overview, task)),
            lists: Lists::of(scope, overview, &saved, summary.has_work(), limit),
            changes_at: cx.changes_at(),
            observations: opened.view.observations(),
        }
    }
}

/// The file of tasks, or while there is none a document of the plan.
fn file_to_open(scope: &Scope, cx: &Cx) -> Option<lsp::Url> {
    let files = cx.facts.files;
    if files.exists(&cx.place.main) {
        return Some(scope.session.convert().uri(&cx.place.main));
    }
    let document = files.list(&cx.place.root).into_iter().find(|path| has_extension(path, "md"))?;
    Some(scope.session.convert().uri(&document))
}

impl PlanRow {
    fn new(scope: &Scope, plan: BoardPlan<Part>, name: String, limit: usize) -> Self {
        let Summary { root, dialect, status, counts, .. } = &plan.summary;
        let (done, total) = counts.progress();
        let mut row = Self {
            name,
            path: scope.relative(root),
            uri: None,
            dialect,
            stage: status.stage,
            reason: status.reason.clone(),
            done,
            total,
            has_work: plan.summary.has_work(),
            group: plan.group,
            room: plan.free(),
            at_work: 0,
            needs: plan.needs(),
            step: plan.step().map(|step| StepJson::new(&step, &scope.argument(root))),
            next_task: None,
            lists: Lists::default(),
        };
        for (glance, part) in plan.parts {
            row.uri = row.uri.or(part.uri);
            row.next_task = row.next_task.or(part.next_task);
            row.lists.append(part.lists, limit);
            row.at_work += glance.at_work.len();
        }
        // Only the ranking can tell that an idle plan is taken for finished.
        if !row.has_work {
            row.next_task = None;
            row.lists.withdraw_offers();
        }
        row
    }
}

impl StepJson {
    fn new(step: &Step, path: &str) -> Self {
        let command = match step {
            Step::Named { command: Some(own), .. } => format!("{own} --file {}", shell_word(path)),
            Step::Named { name, .. } => name.clone(),
            Step::TakeTask => format!("planls claim --next --file {}", shell_word(path)),
        };
        Self { title: step.title().into(), command }
    }
}
