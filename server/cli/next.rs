//! `next`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::Exit;
use super::arguments::{Format, NextArgs};
use super::output::{self, DIM};
use crate::analysis::status::{self, Summary};
use crate::model::{Cx, ImpliedOrder, Schedule, Standing};
use crate::text::words::printable;
use crate::workspace::{ItemSummary, PlanKind, Workspace, serialize_relative, shown};

/// Of each plan, on a terminal.
const FEW: usize = 5;
const MOST_WAITING_PLANS: usize = 10;

#[derive(Serialize)]
struct Item {
    #[serde(flatten)]
    summary: ItemSummary,
    /// The plan says that it may run beside its other items of which this is true.
    parallel: bool,
    moved_past: bool,
}

/// What one plan offers.
#[derive(Default)]
struct Work {
    items: Vec<Item>,
    /// How many further items can start.
    more: usize,
    to_tick: Vec<ItemSummary>,
}

#[derive(Default, Serialize)]
struct NextJson<'a> {
    items: Vec<&'a Item>,
    more: usize,
    to_tick: Vec<&'a ItemSummary>,
    waiting: Vec<WaitingPlan<'a>>,
}

#[derive(Serialize)]
struct WaitingPlan<'a> {
    #[serde(serialize_with = "serialize_relative")]
    path: PathBuf,
    reason: &'a str,
}

pub fn implied_order(all: bool) -> ImpliedOrder {
    if all { ImpliedOrder::Ignore } else { ImpliedOrder::Follow }
}

pub fn run(workspace: &Workspace, options: &NextArgs) -> Result<Exit> {
    let most_of_plan = match options.limit {
        Some(limit) => limit.get(),
        None if options.format == Format::Text && std::io::stdout().is_terminal() => FEW,
        None => usize::MAX,
    };
    let work_of = |cx: &Cx| Work::of(cx, implied_order(options.all), most_of_plan);
    let (plans, exit) = match &options.file {
        Some(file) => {
            let opened = workspace.open_plan(&workspace.one_plan(Some(file), PlanKind::Any)?)?;
            (vec![(Summary::of_stage(&opened.cx()), work_of(&opened.cx()))], Exit::Clean)
        }
        None => {
            let survey = workspace.survey(&options.paths, false, |cx, summary| (summary, work_of(cx)));
            (survey.answer, output::complain_of(&survey.errors))
        }
    };
    let mut plans = best_first(plans);
    if let Some(limit) = options.limit {
        keep_first(&mut plans, limit.get());
    }
    match options.format {
        Format::Json => output::json(&as_json(&plans, options), false)?,
        Format::Text => output::print(&as_text(&plans, options))?,
    };
    Ok(exit)
}

impl Work {
    fn of(cx: &Cx, implied: ImpliedOrder, most: usize) -> Self {
        let schedule = Schedule::of(cx, implied);
        let mut items = Vec::new();
        for &task in schedule.startable().iter().take(most) {
            items.push(Item {
                summary: ItemSummary::new(cx, task),
                parallel: schedule.is_parallel(task),
                moved_past: schedule.standing(task) == Standing::MovedPast,
            });
        }
        let to_tick = schedule.ready_to_tick().take(most).map(|task| ItemSummary::new(cx, task)).collect();
        Self { more: schedule.startable().len() - items.len(), items, to_tick }
    }

    fn can_start(&self) -> bool {
        !self.items.is_empty() || self.more > 0
    }
}

/// Leaves out the plans that are not recommended.
fn best_first(plans: Vec<(Summary, Work)>) -> Vec<(Summary, Work)> {
    let (summaries, mut work): (Vec<Summary>, Vec<Work>) = plans.into_iter().unzip();
    let mut ranked = Vec::new();
    for position in status::ranked(&summaries) {
        ranked.push((summaries[position].clone(), std::mem::take(&mut work[position])));
    }
    ranked
}

fn keep_first(plans: &mut [(Summary, Work)], limit: usize) {
    let mut room_for_items = limit;
    let mut room_for_parents = limit;
    for (_, work) in plans {
        work.more += work.items.len().saturating_sub(room_for_items);
        work.items.truncate(room_for_items);
        room_for_items -= work.items.len();
        work.to_tick.truncate(room_for_parents);
        room_for_parents -= work.to_tick.len();
    }
}

fn as_json<'a>(plans: &'a [(Summary, Work)], options: &NextArgs) -> NextJson<'a> {
    let mut json = NextJson::default();
    for (summary, work) in plans {
        json.items.extend(&work.items);
        json.more += work.more;
        json.to_tick.extend(&work.to_tick);
        if !work.can_start() {
            json.waiting.push(WaitingPlan { path: summary.root.clone(), reason: &summary.status.reason });
        }
    }
    if let Some(limit) = options.limit {
        json.waiting.truncate(limit.get().saturating_sub(json.items.len()));
    }
    json
}

fn as_text(plans: &[(Summary, Work)], options: &NextArgs) -> String {
    if !plans.iter().any(|(_, work)| work.can_start()) {
        return why_nothing_starts(plans, options);
    }
    let mut text = String::new();
    for (summary, work) in plans {
        for item in &work.items {
            text += &format!("{}\n", output::item_line(&item.summary));
        }
        if work.more > 0 && options.limit.is_none() {
            text += &format!("{DIM}and {} more in {}{DIM:#}\n", work.more, shown(&summary.root));
        }
    }
    for parent in plans.iter().flat_map(|(_, work)| &work.to_tick) {
        text += &format!("{DIM}To tick, as no sub-task is open:{DIM:#} {}\n", output::item_line(parent));
    }
    text
}

fn why_nothing_starts(plans: &[(Summary, Work)], options: &NextArgs) -> String {
    if plans.is_empty() {
        return "Nothing can start now. `planls status` says why.\n".into();
    }
    let most = match options.limit {
        Some(limit) => limit.get(),
        None => MOST_WAITING_PLANS,
    };
    let mut text = String::from("Nothing can start now.\n");
    for (summary, _) in plans.iter().take(most) {
        text += &format!("  {}: {}\n", shown(&summary.root), printable(&summary.status.reason));
    }
    if plans.len() > most {
        text += "  `planls status` lists the other plans.\n";
    }
    text
}
