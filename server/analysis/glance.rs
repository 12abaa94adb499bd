//! What a lead wants to know of one file of tasks: what needs them, who works on what, and what can start.

use super::attention::{AttentionKind, Concern};
use super::overview::Overview;
use crate::model::{Holder, TaskIndex};

pub struct Glance {
    pub concerns: Vec<Concern>,
    pub at_work: Vec<Worker>,
    /// How many tasks a claim could take now.
    pub free: usize,
    /// Whether the user could start, go on with or tick any task now.
    pub can_go_on: bool,
}

pub struct Worker {
    pub task: TaskIndex,
    /// `T003 Call the bank`.
    pub label: String,
    /// `None` for a task that is only marked as in progress.
    pub holder: Option<Holder>,
    /// `2 h left`, for a claim that lapses.
    pub time_left: Option<String>,
}

impl Worker {
    /// `ann, on branch cart`.
    pub fn who(&self) -> String {
        let Some(holder) = &self.holder else { return "not claimed".into() };
        let mut parts = vec![holder.name()];
        parts.extend(holder.place());
        if holder.doubt.is_some() {
            parts.push("if it is the same task".into());
        }
        parts.join(", ")
    }
}

impl Glance {
    pub fn of(overview: &Overview) -> Self {
        let cx = &overview.cx;
        let mut at_work = Vec::new();
        for task in cx.plan.tasks.keys() {
            let holder = cx.holder(task);
            let is_at_work = match &holder {
                Some(holder) => !holder.is_settled() && !cx.is_blocked(task),
                None => cx.is_in_progress(task) && cx.last_holder(task).is_none(),
            };
            if is_at_work {
                let time_left = holder.as_ref().and_then(|holder| holder.time_left(cx));
                at_work.push(Worker { task, label: overview.label(task), holder, time_left });
            }
        }
        let startable = overview.schedule.startable().iter();
        Self {
            concerns: Concern::all(overview),
            at_work,
            free: startable.filter(|&&task| !cx.is_in_progress(task)).count(),
            can_go_on: overview.can_go_on(),
        }
    }

    /// Whether claims, other branches or an open merge show that people are at this plan now.
    pub fn is_busy(&self) -> bool {
        let is_recent =
            |concern: &Concern| !concern.is_only_written && concern.kind != AttentionKind::MaybeDone;
        self.at_work.iter().any(|worker| worker.holder.is_some()) || self.concerns.iter().any(is_recent)
    }
}
