//! `status`: where each plan stands, who holds what, and which plan to continue.

use std::path::PathBuf;

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};

use super::attention::Attention;
use super::plans::map_plans;
use super::ranking::{self, IdleNotes};
use super::{Partial, TaskRow};
use crate::analysis::status::{self, Summary};
use crate::claims::mark_unticked_work;
use crate::dialects;
use crate::dialects::lifecycle::scripts::StateCounts;
use crate::disk::{current_folder, relative};
use crate::model::{Counts, Cx, Files, Rank, State};
use crate::text::words::shell_word;
use crate::workspace::scope::repository_root;
use crate::workspace::{View, Workspace};

#[derive(Serialize)]
pub struct StatusReport {
    pub plans: Vec<PlanStatus>,
    /// The path of the plan to continue.
    pub recommended: Option<String>,
    /// The best plan that is not blocked, where the recommended one is.
    pub meanwhile: Option<String>,
    /// What a person should look at, the current plan's first.
    pub attention: Vec<Attention>,
    /// Where there is no plan: how the plan system that the project has set up starts one.
    pub first_step: Option<&'static str>,
    /// Where there is no plan: the files with boxes, each of which is one where it is named.
    pub passed_over: Vec<String>,
}

#[derive(Serialize)]
pub struct PlanStatus {
    pub path: String,
    pub dialect: &'static str,
    pub stage: &'static str,
    /// The step as the plan's own system names it.
    pub next: Option<String>,
    /// What `next` does, where it is the name of an agent's skill.
    pub next_meaning: Option<&'static str>,
    /// A planls command for the step.
    pub command: Option<String>,
    pub reason: String,
    pub before: Vec<String>,
    pub notes: Vec<String>,
    /// The tasks by their state, as `list` gives it.
    #[serde(serialize_with = "serialize_counts")]
    counts: Counts,
    /// The tasks by their markers, which is how progress is measured.
    #[serde(skip)]
    pub progress: Counts,
    pub active: Vec<TaskRow>,
    pub blocked: Vec<TaskRow>,
}

#[derive(Serialize)]
struct PlanCounts {
    #[serde(flatten)]
    known: StateCounts,
    unknown: usize,
}

fn serialize_counts<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    PlanCounts { known: StateCounts::new(*counts), unknown: counts.of(State::Unknown) }.serialize(serializer)
}

/// `given` are files, folders or slugs. `reviewed` stands for a review that left no file.
pub fn status(workspace: &Workspace, given: &[PathBuf], reviewed: bool) -> Partial<StatusReport> {
    let mapped = map_plans(workspace, given, reviewed, |cx, mut summary| {
        summary.add_checks(cx, None);
        mark_unticked_work(workspace, cx);
        (PlanStatus::new(cx, &summary), (summary, Attention::of_plan(cx)))
    });
    let (parts, (mut summaries, attention)): (Vec<PlanStatus>, (Vec<Summary>, Vec<_>)) =
        mapped.answer.into_iter().unzip();
    let order = ranking::order(workspace, &mut summaries, IdleNotes::Needed);
    let mut plans: Vec<PlanStatus> = Vec::new();
    let mut roots = FxHashSet::default();
    for (plan, summary) in parts.into_iter().zip(&summaries) {
        if roots.insert(&summary.root) {
            // Ranking has added to the notes.
            plans.push(PlanStatus { notes: summary.status.notes.clone(), ..plan });
        } else if let Some(whole) = plans.iter_mut().rfind(|known| known.path == plan.path) {
            // The task files of one plan have one row.
            whole.counts = whole.counts.changed_like(plan.progress, plan.counts);
            whole.active.extend(plan.active);
            whole.blocked.extend(plan.blocked);
        }
    }
    let mut attention = current_first(attention, &order);
    if plans.len() > 1 || !given.is_empty() {
        for plan in &mut plans {
            plan.aim_command();
        }
        for entry in &mut attention {
            entry.aim_command();
        }
    }
    let best = order.first();
    let best_unblocked = order.iter().find(|&&plan| summaries[plan].status.rank != Rank::Blocked);
    let path_of = |&plan: &usize| relative(&summaries[plan].root);
    let report = StatusReport {
        recommended: best.map(path_of),
        meanwhile: if best_unblocked == best { None } else { best_unblocked.map(path_of) },
        first_step: if plans.is_empty() { first_step(&workspace.view()) } else { None },
        passed_over: if plans.is_empty() { passed_over(workspace, given) } else { Vec::new() },
        attention,
        plans,
    };
    Partial { answer: report, errors: mapped.errors }
}

/// `order` lacks the plans that are not recommended, so those come last.
fn current_first(mut by_plan: Vec<Vec<Attention>>, order: &[usize]) -> Vec<Attention> {
    let mut all = Vec::new();
    for position in order.iter().copied().chain(0..by_plan.len()) {
        all.append(&mut by_plan[position]);
    }
    all
}

impl PlanStatus {
    fn new(cx: &Cx, summary: &Summary) -> Self {
        let status = summary.status.clone();
        let command = status::step_command(cx, &status);
        let mut plan = Self {
            path: relative(&summary.root),
            dialect: summary.dialect,
            stage: status.stage,
            next: status.next,
            next_meaning: status.next_meaning,
            command: command.map(str::to_owned),
            reason: status.reason,
            before: status.before,
            notes: status.notes,
            counts: cx.recount(summary.counts, cx.plan.tasks.keys()),
            progress: summary.counts,
            active: Vec::new(),
            blocked: Vec::new(),
        };
        for task in cx.plan.tasks.keys() {
            match cx.state(task) {
                State::Active => plan.active.push(TaskRow::new(cx, task)),
                State::Blocked => plan.blocked.push(TaskRow::new(cx, task)),
                _ => {}
            }
        }
        plan
    }

    /// Makes the command name this plan.
    fn aim_command(&mut self) {
        if let Some(command) = &mut self.command {
            *command += &format!(" --file {}", shell_word(&self.path));
        }
    }
}

fn passed_over(workspace: &Workspace, given: &[PathBuf]) -> Vec<String> {
    let searched = workspace.plans_in(given).searched;
    workspace.passed_over(&searched).iter().map(|path| relative(path)).collect()
}

fn first_step(view: &View) -> Option<&'static str> {
    let folders = [Some(current_folder()), repository_root()];
    for step in dialects::all().iter().flat_map(|dialect| dialect.layout.first_steps) {
        if folders.iter().flatten().any(|folder| view.exists(&folder.join(step.sign))) {
            return Some(step.command);
        }
    }
    None
}
