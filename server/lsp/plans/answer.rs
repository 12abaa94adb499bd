//! The answer to `planls/plans`.

use std::path::PathBuf;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types as lsp;

use super::Scope;
use super::rows::Lists;
use crate::analysis::overview::Overview;
use crate::analysis::status::{self, Summary};
use crate::commands::ranking::RankedPlan;
use crate::lsp::indexer::Sources;
use crate::model::{Cx, Rank, has_extension};
use crate::text::words::{one_line, shell_word};
use crate::workspace::Opened;
use crate::workspace::watch::Observation;

const MOST_PLANS: usize = 200;
/// So many files of the best plans are compared with other worktrees' copies from time to time.
const MOST_FOLLOWED_FILES: usize = 20;
const USUAL_LIMIT: usize = 20;
const HIGHEST_LIMIT: usize = 1000;

#[derive(Deserialize)]
pub struct PlansParams {
    /// The most tasks in each list of a plan.
    limit: Option<usize>,
}

#[derive(Serialize)]
pub struct PlansAnswer {
    plans: Vec<PlanRow>,
    /// How many plans are left out.
    more: usize,
    errors: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanRow {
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
    step: Option<Step>,
    next_task: Option<lsp::Location>,
    #[serde(flatten)]
    lists: Lists,
}

#[derive(Serialize)]
struct Step {
    title: String,
    /// The command is for a terminal or a coding agent.
    command: String,
}

/// What one file of tasks adds to its plan.
struct Part {
    main: PathBuf,
    uri: Option<lsp::Url>,
    command: Option<&'static str>,
    next_task: Option<lsp::Location>,
    lists: Lists,
    observations: Vec<Observation>,
    changes_at: Option<Timestamp>,
}

pub(super) fn work_out(scope: &Scope, params: &PlansParams) -> (PlansAnswer, Sources) {
    let limit = params.limit.unwrap_or(USUAL_LIMIT).min(HIGHEST_LIMIT);
    let ranking = scope.ranking(|opened, summary| part(scope, opened, summary, limit));
    let mut sources = Sources::default();
    let mut followed = Vec::new();
    let mut plans = Vec::new();
    for mut plan in ranking.answer {
        for part in &mut plan.parts {
            if plan.has_work && followed.len() < MOST_FOLLOWED_FILES {
                followed.push(part.main.clone());
            }
            sources.observations.append(&mut part.observations);
            sources.changes_at = sources.changes_at.into_iter().chain(part.changes_at).min();
        }
        plans.push(PlanRow::new(scope, plan, limit));
    }
    scope.session.workspace.store.ledgers.set_listed(followed);
    let more = plans.len().saturating_sub(MOST_PLANS);
    plans.truncate(MOST_PLANS);
    name_twins_by_path(&mut plans);
    let errors = ranking.errors.iter().take(MOST_PLANS).map(|error| format!("{error:#}")).collect();
    (PlansAnswer { plans, more, errors }, sources)
}

fn part(scope: &Scope, opened: &Opened, summary: &Summary, limit: usize) -> Part {
    let overview = Overview::of(&opened.cx());
    let cx = overview.cx;
    let has_work = summary.status.rank != Rank::Idle;
    let mut next_task = None;
    if has_work && let Some(task) = overview.schedule.current_task() {
        next_task = Some(scope.location(&overview, task));
    }
    Part {
        main: cx.place.main.clone(),
        uri: file_to_open(scope, &cx),
        command: status::step_command(&cx, &summary.status),
        next_task,
        lists: Lists::of(scope, &overview, has_work, limit),
        changes_at: cx.changes_at(),
        observations: opened.view.observations(),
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
    fn new(scope: &Scope, plan: RankedPlan<Part>, limit: usize) -> Self {
        let Summary { root, dialect, status, counts, .. } = &plan.summary;
        let path = scope.relative(root);
        let (done, total) = counts.progress();
        let mut row = Self {
            name: one_line(&root.file_name().unwrap_or_default().to_string_lossy()),
            uri: None,
            dialect,
            stage: status.stage,
            reason: status.reason.clone(),
            done,
            total,
            has_work: plan.has_work,
            step: step(&plan.summary, plan.parts.iter().find_map(|part| part.command), &path),
            next_task: None,
            lists: Lists::default(),
            path,
        };
        for part in plan.parts {
            row.uri = row.uri.or(part.uri);
            row.next_task = row.next_task.or(part.next_task);
            row.lists.append(part.lists, limit);
        }
        // Only the ranking can tell that an idle plan is taken for finished.
        if !row.has_work {
            row.next_task = None;
            row.lists.withdraw_offers();
        }
        row
    }
}

/// The next step, as `status` words it.
fn step(summary: &Summary, own_command: Option<&str>, path: &str) -> Option<Step> {
    let status = &summary.status;
    let (title, command) = match (own_command, &status.next) {
        (Some(own), _) => (own, format!("{own} --file {}", shell_word(path))),
        (None, Some(next)) => (next.as_str(), next.clone()),
        (None, None) => return None,
    };
    Some(Step { title: status.next_meaning.unwrap_or(title).into(), command })
}

fn name_twins_by_path(plans: &mut [PlanRow]) {
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    for plan in plans.iter() {
        *uses.entry(plan.name.clone()).or_default() += 1;
    }
    for plan in plans {
        if uses[&plan.name] > 1 {
            plan.name = one_line(&plan.path);
        }
    }
}
