//! `status`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::Exit;
use super::arguments::{self, Format};
use super::output::{self, BOLD, DIM, GREEN, YELLOW};
use crate::analysis::status::{self, Summary};
use crate::dialects::lifecycle::scripts;
use crate::model::{Counts, Place, Rank, State};
use crate::text::words::printable;
use crate::workspace::{Opened, Workspace, relative, shown};

/// Opens each plan once, through its pointers, and reports those that can't be read.
pub fn each_plan<T: Send>(
    workspace: &Workspace,
    given: &[PathBuf],
    reviewed: bool,
    map: impl Fn(&Opened) -> T + Sync,
) -> (Vec<(Summary, T)>, Exit) {
    let found = workspace.plans_in(given);
    let open = |place: &Place| {
        let mut opened = workspace.follow(workspace.open_plan(place)?)?;
        opened.reviewed = reviewed;
        Ok(opened)
    };
    let results = workspace.map_settled(&found.plans(), open, |opened| {
        let mut summary = status::summary(&opened.cx(), None);
        summary.demote_if_sample(&found.searched);
        (opened.subject.place.main.clone(), (summary, map(opened)))
    });
    let exit = output::complain_of(
        found.errors.iter().chain(results.iter().filter_map(|result| result.as_ref().err())),
    );
    let mut seen = FxHashSet::default();
    let mut plans = Vec::new();
    for (main, plan) in results.into_iter().flatten() {
        if seen.insert(main) {
            plans.push(plan);
        }
    }
    (plans, exit)
}

pub fn status(workspace: &Workspace, options: &arguments::StatusArgs) -> Result<Exit> {
    let (plans, exit) = each_plan(workspace, &options.paths, options.reviewed, |_| ());
    let mut plans: Vec<Summary> = plans.into_iter().map(|(summary, ())| summary).collect();
    // The task files of one plan have one summary.
    let mut roots = FxHashSet::default();
    plans.retain(|plan| roots.insert(plan.root.clone()));
    let ranked = status::ranked(&plans);
    let best = ranked.first().map(|&plan| &plans[plan]);
    let is_blocked = |plan: &&Summary| plan.status.rank == Rank::Blocked;
    let meanwhile = best
        .filter(is_blocked)
        .and_then(|_| ranked.iter().map(|&plan| &plans[plan]).find(|plan| !is_blocked(plan)));
    if options.format == Format::Json {
        let path = |plan: Option<&Summary>| plan.map(|plan| relative(&plan.root));
        output::json(
            &json!({ "plans": plans.iter().map(as_json).collect::<Value>(), "recommended": path(best), "meanwhile": path(meanwhile) }),
            false,
        )?;
    } else if plans.is_empty() {
        let mut steps = crate::dialects::all().iter().flat_map(|dialect| dialect.layout.first_steps);
        let skill = match steps.find(|step| std::path::Path::new(step.sign).exists()) {
            Some(step) => step.command,
            None => "/turboplan or idea-to-prd",
        };
        output::print(&format!(
            "No plan or tracker here. Start one with {skill}, or with `planls new TOPIC --dialect NAME`.\n"
        ))?;
    } else {
        let advice = [("Continue", best), ("Meanwhile", meanwhile)]
            .into_iter()
            .filter_map(|(lead, plan)| Some(advice(lead, plan?)));
        output::print(
            &(table(&plans)
                + &advice.reduce(|a, b| a + &b).unwrap_or("\nNo plan is known to have work left.\n".into())),
        )?;
    }
    Ok(exit)
}

fn as_json(plan: &Summary) -> Value {
    let (status, mut counts) = (&plan.status, scripts::tally(plan.counts));
    counts["unknown"] = plan.counts.of(State::Unknown).into();
    json!({
        "path": relative(&plan.root), "dialect": plan.dialect, "stage": status.stage, "next": status.next,
        "reason": status.reason, "before": status.before, "notes": status.notes, "counts": counts,
    })
}

fn bar(counts: Counts) -> String {
    const WIDTH: usize = 10;
    let (done, all) = counts.progress();
    let Some(filled) = (done * WIDTH).checked_div(all) else { return "-".into() };
    format!("{}{} {done}/{all}", "█".repeat(filled), "░".repeat(WIDTH - filled))
}

fn table(plans: &[Summary]) -> String {
    let row = |plan: &Summary| {
        [
            shown(&plan.root),
            plan.dialect.into(),
            plan.status.stage.into(),
            bar(plan.counts),
            plan.status.next.clone().unwrap_or("-".into()),
        ]
    };
    let rows: Vec<[String; 5]> = [["Plan", "Dialect", "Stage", "Progress", "Next"].map(String::from)]
        .into_iter()
        .chain(plans.iter().map(row))
        .collect();
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; 5]| {
        row.iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width())))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    let mut text = format!("{BOLD}{}{BOLD:#}\n", line(&rows[0]));
    for (plan, row) in plans.iter().zip(&rows[1..]) {
        _ = writeln!(text, "{}", line(row));
        plan.status
            .before
            .iter()
            .for_each(|step| _ = writeln!(text, "  {YELLOW}first:{YELLOW:#} {}", printable(step)));
        plan.status
            .notes
            .iter()
            .for_each(|note| _ = writeln!(text, "  {DIM}note:{DIM:#} {}", printable(note)));
    }
    text
}

fn advice(lead: &str, plan: &Summary) -> String {
    let next =
        plan.status.next.as_ref().map(|next| format!(" with {GREEN}{next}{GREEN:#}")).unwrap_or_default();
    format!("\n{BOLD}{lead}:{BOLD:#} {}{next}\n  {}\n", shown(&plan.root), printable(&plan.status.reason))
}
