//! `next`: the work that can start now, best first.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::plans::map_plans;
use super::ranking::best_first;
use super::{Partial, TaskRow};
use crate::analysis::status::Summary;
use crate::claims::{mark_unticked_work, open_with_claims};
use crate::disk::serialize_relative;
use crate::model::{Cx, Schedule, Standing, Wanted};
use crate::workspace::{PlanKind, Workspace};

pub struct NextQuery<'a> {
    /// Files, folders or slugs.
    pub paths: &'a [PathBuf],
    /// One plan, in place of `paths`.
    pub file: Option<&'a Path>,
    pub wanted: &'a Wanted,
    pub most_of_plan: usize,
    /// The most items of all plans together.
    pub limit: Option<usize>,
}

/// What one plan offers.
pub struct PlanWork {
    pub summary: Summary,
    pub items: Vec<OfferedRow>,
    /// How many further items can start.
    pub more: usize,
    pub to_tick: Vec<TaskRow>,
}

/// A row, with the two keys that only `next` adds.
#[derive(Serialize)]
pub struct OfferedRow {
    #[serde(flatten)]
    pub row: TaskRow,
    /// The plan says that it may run beside its other items of which this is true.
    parallel: bool,
    moved_past: bool,
}

#[derive(Default, Serialize)]
pub struct NextReport<'a> {
    items: Vec<&'a OfferedRow>,
    more: usize,
    to_tick: Vec<&'a TaskRow>,
    waiting: Vec<WaitingPlan<'a>>,
}

#[derive(Serialize)]
struct WaitingPlan<'a> {
    #[serde(serialize_with = "serialize_relative")]
    path: PathBuf,
    reason: &'a str,
}

pub fn next(workspace: &Workspace, query: &NextQuery) -> Result<Partial<Vec<PlanWork>>> {
    let work_of = |cx: &Cx, summary| {
        mark_unticked_work(workspace, cx);
        PlanWork::new(cx, summary, query)
    };
    let mapped = match query.file {
        Some(file) => {
            let opened = open_with_claims(workspace, &workspace.one_plan(Some(file), PlanKind::Any)?)?;
            let work = work_of(&opened.cx(), Summary::of_stage(&opened.cx()));
            Partial { answer: vec![work], errors: Vec::new() }
        }
        None => map_plans(workspace, query.paths, work_of),
    };
    let mut plans = best_first(workspace, mapped.answer, |work| &work.summary);
    if let Some(limit) = query.limit {
        keep_first(&mut plans, limit);
    }
    Ok(Partial { answer: plans, errors: mapped.errors })
}

impl PlanWork {
    fn new(cx: &Cx, mut summary: Summary, query: &NextQuery) -> Self {
        let most = query.most_of_plan;
        let schedule = Schedule::of(cx, query.wanted.implied);
        let startable = query.wanted.among(cx, schedule.startable().iter().copied());
        let mut items = Vec::new();
        for &task in startable.iter().take(most) {
            items.push(OfferedRow {
                row: TaskRow::new(cx, task),
                parallel: schedule.is_parallel(task),
                moved_past: schedule.standing(task) == Standing::MovedPast,
            });
        }
        if startable.is_empty() && !schedule.startable().is_empty() {
            summary.status.reason =
                "some tasks can start, but none of them matches the text that you asked for".into();
        }
        let to_tick = query
            .wanted
            .among(cx, schedule.ready_to_tick())
            .into_iter()
            .take(most)
            .map(|task| TaskRow::new(cx, task))
            .collect();
        Self { summary, more: startable.len() - items.len(), items, to_tick }
    }

    pub fn can_start(&self) -> bool {
        !self.items.is_empty() || self.more > 0
    }
}

fn keep_first(plans: &mut [PlanWork], limit: usize) {
    let mut room_for_items = limit;
    let mut room_for_parents = limit;
    for work in plans {
        work.more += work.items.len().saturating_sub(room_for_items);
        work.items.truncate(room_for_items);
        room_for_items -= work.items.len();
        work.to_tick.truncate(room_for_parents);
        room_for_parents -= work.to_tick.len();
    }
}

impl<'a> NextReport<'a> {
    pub fn new(plans: &'a [PlanWork], limit: Option<usize>) -> Self {
        let mut report = Self::default();
        for work in plans {
            report.items.extend(&work.items);
            report.more += work.more;
            report.to_tick.extend(&work.to_tick);
            if !work.can_start() {
                let Summary { root, status, .. } = &work.summary;
                report.waiting.push(WaitingPlan { path: root.clone(), reason: &status.reason });
            }
        }
        if let Some(limit) = limit {
            report.waiting.truncate(limit.saturating_sub(report.items.len()));
        }
        report
    }
}
