//! `status`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::Exit;
use super::arguments::Format;
use super::fetch::FetchFlag;
use super::output::{self, BOLD, DIM, GREEN, YELLOW};
use crate::commands::attention::{Attention, AttentionKind};
use crate::commands::status::{PlanStatus, StatusReport};
use crate::commands::{self, TaskRow};
use crate::model::{Counts, Status};
use crate::text::words::{excerpt, printable};
use crate::workspace::Workspace;

const HEADINGS: [&str; 5] = ["Plan", "Dialect", "Stage", "Progress", "Next"];
const BAR_WIDTH: usize = 10;
/// The table shows this many of each plan's active items, and as many of its blocked ones.
const MOST_ITEMS: usize = 8;
const MOST_ATTENTION: usize = 5;

type Row = [String; HEADINGS.len()];

#[derive(Args)]
pub struct StatusArgs {
    /// Files, folders or the slug of a plan [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A review was done and left no review.md
    #[arg(long)]
    reviewed: bool,
    #[command(flatten)]
    fetch: FetchFlag,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: &StatusArgs) -> Result<Exit> {
    options.fetch.run(workspace, &options.paths);
    let status = commands::status(workspace, &options.paths, options.reviewed);
    let exit = output::complain_of(&status.errors);
    output::report(options.format, &status.answer, || as_text(&status.answer))?;
    Ok(exit)
}

fn as_text(report: &StatusReport) -> String {
    if report.plans.is_empty() {
        how_to_start(report) + &passed_over(&report.passed_over)
    } else {
        table(&report.plans) + &attention(&report.attention) + &recommendations(report)
    }
}

fn how_to_start(report: &StatusReport) -> String {
    let way = match report.first_step {
        Some(step) => format!("Start one with {step} in your coding agent"),
        None => "Write a line such as `- [ ] First task` in tasks.md".into(),
    };
    format!("No plan or tracker here. {way}, or run `planls new TOPIC --dialect lifecycle`.\n")
}

fn passed_over(files: &[String]) -> String {
    if files.is_empty() {
        return String::new();
    }
    let mut text =
        String::from("\nThese files have boxes. To work from one, name it, as in `planls next FILE`:\n");
    for file in files.iter().take(MOST_ITEMS) {
        text += &format!("  {}\n", printable(file));
    }
    if files.len() > MOST_ITEMS {
        text += &format!("  {DIM}and {} more; `--format json` lists all{DIM:#}\n", files.len() - MOST_ITEMS);
    }
    text
}

fn table(plans: &[PlanStatus]) -> String {
    let headings = HEADINGS.map(String::from);
    let rows: Vec<Row> = plans.iter().map(row).collect();
    let mut widths = HEADINGS.map(str::len);
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    let mut text = format!("{BOLD}{}{BOLD:#}\n", aligned(&headings, &widths));
    for (plan, row) in plans.iter().zip(&rows) {
        text += &format!("{}\n{}", aligned(row, &widths), details(plan));
    }
    text
}

fn row(plan: &PlanStatus) -> Row {
    let progress = bar(plan.progress);
    [printable(&plan.path).into(), plan.dialect.into(), plan.stage.into(), progress, next_step(plan)]
}

fn next_step(plan: &PlanStatus) -> String {
    if let (Some(skill), Some(meaning)) = (&plan.next, plan.next_meaning) {
        return format!("{meaning} ({skill})");
    }
    match plan.command.as_ref().or(plan.next.as_ref()) {
        Some(command) => printable(command).into(),
        None => "-".into(),
    }
}

fn aligned(row: &Row, widths: &[usize]) -> String {
    let mut line = String::new();
    for (cell, width) in row.iter().zip(widths) {
        line += &format!("{cell}{}  ", " ".repeat(width - cell.width()));
    }
    line.trim_end().to_owned()
}

fn bar(counts: Counts) -> String {
    let (done, all) = counts.progress();
    if all == 0 {
        return "-".into();
    }
    let filled = done * BAR_WIDTH / all;
    format!("{}{} {done}/{all}", "█".repeat(filled), "░".repeat(BAR_WIDTH - filled))
}

fn details(plan: &PlanStatus) -> String {
    let mut text = String::new();
    for step in &plan.before {
        text += &format!("  {YELLOW}first:{YELLOW:#} {}\n", printable(step));
    }
    text += &items("active", &plan.active);
    text += &items("blocked", &plan.blocked);
    for note in &plan.notes {
        text += &format!("  {DIM}note:{DIM:#} {}\n", printable(note));
    }
    text
}

fn items(state: &str, items: &[TaskRow]) -> String {
    let mut text = String::new();
    for item in items.iter().take(MOST_ITEMS) {
        let short = TaskRow { title: excerpt(&item.title), ..item.clone() };
        text += &format!("  {DIM}{state}:{DIM:#} {}", output::item_line(&short));
        if let Some(remark) = output::remark(item) {
            text += &format!("  ({remark})");
        }
        text += "\n";
    }
    if items.len() > MOST_ITEMS {
        let more = items.len() - MOST_ITEMS;
        text += &format!("  {DIM}and {more} more; `planls list --state {state}` shows all{DIM:#}\n");
    }
    text
}

fn attention(entries: &[Attention]) -> String {
    let mut lines = Vec::new();
    for entry in entries.iter().take(MOST_ATTENTION) {
        let condition = match entry.kind {
            AttentionKind::MaybeDone => "If it is done",
        };
        lines.push(entry.message.clone());
        lines.push(format!("  {condition}, run `{}`", entry.command));
    }
    if entries.len() > MOST_ATTENTION {
        lines.push(format!("and {} more; `--format json` lists all", entries.len() - MOST_ATTENTION));
    }
    output::section("Needs attention", lines)
}

fn recommendations(report: &StatusReport) -> String {
    let mut text = String::new();
    for (lead, path) in [("Continue", &report.recommended), ("Meanwhile", &report.meanwhile)] {
        if let Some(plan) = report.plans.iter().find(|plan| Some(&plan.path) == path.as_ref()) {
            text += &advice(lead, plan);
        }
    }
    if text.is_empty() { "\nNo plan is known to have work left.\n".into() } else { text }
}

fn advice(lead: &str, plan: &PlanStatus) -> String {
    let mut text = format!("\n{BOLD}{lead}:{BOLD:#} {}", printable(&plan.path));
    if let Some(meaning) = plan.next_meaning
        && plan.command.is_none()
    {
        text += &format!(", and {GREEN}{meaning}{GREEN:#}");
    } else if let Some(command) = plan.command.as_ref().or(plan.next.as_ref()) {
        text += &format!(" with {GREEN}{}{GREEN:#}", printable(command));
    }
    text += &format!("\n  {}\n", printable(&plan.reason));
    if let (Some(name), Some(meaning)) = (&plan.next, plan.next_meaning) {
        text += &format!("  {DIM}{}{DIM:#}\n", Status::explain_skill(name, meaning));
    }
    text
}
