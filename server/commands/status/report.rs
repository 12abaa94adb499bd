//! The JSON of `status`.

use serde::Serialize;

use super::{FileStatus, Status, notes};
use crate::analysis::attention::AttentionKind;
use crate::commands::TaskRow;
use crate::commands::board::{BoardPlan, Group};
use crate::dialects::lifecycle::scripts::StateCounts;
use crate::disk::relative;
use crate::model::State;

#[derive(Serialize)]
pub struct StatusReport<'a> {
    /// In the order of their paths.
    plans: Vec<PlanStatus<'a>>,
    recommended: Option<String>,
    meanwhile: Option<String>,
    pub attention: Vec<Attention<'a>>,
    first_step: Option<&'static str>,
    passed_over: &'a [String],
}

#[derive(Serialize)]
struct PlanStatus<'a> {
    path: String,
    dialect: &'static str,
    stage: &'static str,
    group: Group,
    /// The step as the plan's own system names it.
    next: Option<&'a str>,
    /// What `next` does, where it is the name of an agent's skill.
    next_meaning: Option<&'static str>,
    /// A planls command for the step.
    command: Option<String>,
    reason: &'a str,
    before: &'a [String],
    notes: Vec<String>,
    /// The tasks by their state, as `list` gives it.
    counts: PlanCounts,
    /// How many agents could each claim a task now.
    room: usize,
    active: Vec<&'a TaskRow>,
    blocked: Vec<&'a TaskRow>,
}

#[derive(Serialize)]
struct PlanCounts {
    #[serde(flatten)]
    known: StateCounts,
    unknown: usize,
}

#[derive(Serialize)]
pub struct Attention<'a> {
    kind: AttentionKind,
    /// The file that holds the task.
    path: String,
    id: Option<&'a str>,
    message: String,
    /// The command that settles it, once the person agrees.
    command: String,
}

impl Status {
    pub fn report(&self) -> StatusReport<'_> {
        let mut plans = Vec::from_iter(&self.board.plans);
        plans.sort_by_key(|plan| plan.found_at);
        StatusReport {
            plans: plans.into_iter().map(|plan| self.plan_status(plan)).collect(),
            recommended: self.recommended().map(|plan| relative(&plan.summary.root)),
            meanwhile: self.meanwhile().map(|plan| relative(&plan.summary.root)),
            attention: self.attention(),
            first_step: self.first_step,
            passed_over: &self.passed_over,
        }
    }

    /// Each task has an entry of its own, also where one command settles several.
    fn attention(&self) -> Vec<Attention<'_>> {
        let mut all = Vec::new();
        for entry in self.board.attention() {
            let (concern, main) = (entry.what, &entry.part.main);
            let command = concern.remedy.command(&self.aim(main));
            let about = |id, name: &str| Attention {
                kind: concern.kind,
                path: relative(main),
                id,
                message: format!("{name} is {}", concern.state),
                command: command.clone(),
            };
            if concern.tasks.is_empty() {
                all.push(about(None, concern.subject()));
            }
            all.extend(concern.tasks.iter().map(|task| about(task.id.as_deref(), &task.name)));
        }
        all
    }

    fn plan_status<'a>(&self, plan: &'a BoardPlan<FileStatus>) -> PlanStatus<'a> {
        let (summary, status) = (&plan.summary, &plan.summary.status);
        let files = || plan.parts.iter().map(|(_, file)| file);
        let mut counts = summary.counts;
        for file in files() {
            counts = counts.changed_like(file.marked, file.by_state);
        }
        let has_offers = summary.has_work() && plan.can_go_on();
        let command = status.command.or(if has_offers { Some("planls next") } else { None });
        PlanStatus {
            path: relative(&summary.root),
            dialect: summary.dialect,
            stage: status.stage,
            group: plan.group,
            next: status.next.as_deref(),
            next_meaning: status.next_meaning,
            command: command.map(|command| self.aim(&summary.root).with_file(command)),
            reason: &status.reason,
            before: &status.before,
            notes: notes(plan),
            counts: PlanCounts { known: StateCounts::new(counts), unknown: counts.of(State::Unknown) },
            room: plan.free(),
            active: files().flat_map(|file| &file.active).collect(),
            blocked: files().flat_map(|file| &file.blocked).collect(),
        }
    }
}
