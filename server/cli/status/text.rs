//! The text of `status`: what needs a person, who is at work, the plans, and the one to continue.

use unicode_width::UnicodeWidthStr;

use super::screen::Layout;
use super::table::{self, plan_name};
use crate::analysis::attention::{AttentionKind, Concern};
use crate::analysis::step::Step;
use crate::cli::output::{BOLD, DIM, GREEN, YELLOW};
use crate::commands::board::{BoardPlan, Entry};
use crate::commands::status::{FileStatus, Status};
use crate::model::Rank;
use crate::text::words::printable;

/// A task's name keeps this many columns, however long the rest of its line is.
const SHORTEST_NAME: usize = 20;
/// Below each kind of thing that needs a person, twice as many workers fit in as many rows.
const WORKERS_PER_ENTRY: usize = 2;

pub fn of(status: &Status, layout: Layout) -> String {
    if status.board.plans.is_empty() {
        return how_to_start(status) + &passed_over(&status.passed_over, layout);
    }
    let plans = table::of(status, layout);
    let mut sections =
        vec![attention(status, layout), at_work(status, layout), plans, advice(status, layout)];
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn how_to_start(status: &Status) -> String {
    let way = match status.first_step {
        Some(step) => format!("Start one with {step} in your coding agent"),
        None => "Write a line such as `- [ ] First task` in tasks.md".into(),
    };
    format!("No plan or tracker here. {way}, or run `planls new TOPIC --dialect lifecycle`.\n")
}

fn passed_over(files: &[String], layout: Layout) -> String {
    if files.is_empty() {
        return String::new();
    }
    let mut text = String::from(
        "\nThese files have checkboxes. To work from one, give its path, as in `planls next FILE`:\n",
    );
    for file in files.iter().take(layout.most) {
        text += &format!("  {}\n", printable(file));
    }
    if files.len() > layout.most {
        text += &left_out(&format!("{} more", files.len() - layout.most));
    }
    text
}

pub fn left_out(what: &str) -> String {
    format!("  {DIM}and {what} (see `planls status --all`){DIM:#}\n")
}

fn attention(status: &Status, layout: Layout) -> String {
    let entries = status.board.attention();
    if entries.is_empty() {
        return String::new();
    }
    let mut text = format!("{BOLD}{YELLOW}Needs you{YELLOW:#}\n");
    let mut hidden = Vec::new();
    for of_kind in entries.chunk_by(|one, other| one.what.kind == other.what.kind) {
        for entry in of_kind.iter().take(layout.most) {
            text += &concern(status, entry, layout);
        }
        if of_kind.len() > layout.most {
            hidden.push(format!("{} more {}", of_kind.len() - layout.most, adjective(of_kind[0].what.kind)));
        }
    }
    if !hidden.is_empty() {
        text += &left_out(&hidden.join(", "));
    }
    text
}

fn adjective(kind: AttentionKind) -> &'static str {
    match kind {
        AttentionKind::Blocked => "blocked",
        AttentionKind::Conflict => "in conflict",
        AttentionKind::LapsedClaim => "lapsed",
        AttentionKind::Unmerged => "not merged",
        AttentionKind::MaybeDone => "maybe done",
    }
}

fn concern(status: &Status, entry: &Entry<FileStatus, Concern>, layout: Layout) -> String {
    let concern = entry.what;
    let plan = plan_prefix(status, entry.plan, layout);
    let line =
        with_shortened(&format!("  {plan}"), concern.subject(), &format!(" {}", concern.predicate()), layout);
    let command = concern.remedy.command(&status.aim(&entry.part.main));
    format!("{line}\n    {DIM}{}{DIM:#} `{GREEN}{}{GREEN:#}`\n", concern.advice, printable(&command))
}

fn at_work(status: &Status, layout: Layout) -> String {
    let entries = status.board.at_work();
    if entries.is_empty() {
        return String::new();
    }
    let most = layout.most.saturating_mul(WORKERS_PER_ENTRY);
    let mut text = format!("{BOLD}In progress{BOLD:#}\n");
    for entry in entries.iter().take(most) {
        let worker = entry.what;
        let who = match &worker.time_left {
            Some(left) if !layout.folds => format!(" ({}, {left} left)", worker.who()),
            _ => format!(" ({})", worker.who()),
        };
        text += &with_shortened(
            &format!("  {}", plan_prefix(status, entry.plan, layout)),
            &worker.label,
            &who,
            layout,
        );
        text += "\n";
    }
    if entries.len() > most {
        text += &left_out(&format!("{} more", entries.len() - most));
    }
    text
}

/// `001-cart: `, where there are several plans.
fn plan_prefix(status: &Status, plan: &BoardPlan<FileStatus>, layout: Layout) -> String {
    if status.board.plans.len() == 1 {
        return String::new();
    }
    format!("{}: ", plan_name(status, plan, layout))
}

/// One line, in which the task's name gives way first.
fn with_shortened(before: &str, name: &str, after: &str, layout: Layout) -> String {
    let room = layout.columns.saturating_sub(before.width() + after.width()).max(SHORTEST_NAME);
    let ending = if name.ends_with('”') { "…”" } else { "…" };
    let name = printable(name);
    layout.cut(&format!("{before}{}{}", console::truncate_str(&name, room, ending), printable(after)))
}

fn advice(status: &Status, layout: Layout) -> String {
    let Some(best) = status.recommended() else { return "No plan is known to have work left.\n".into() };
    let mut text = advice_on(status, best, "Continue", layout);
    if let Some(other) = status.meanwhile() {
        text += &advice_on(status, other, "Meanwhile", layout);
    }
    text
}

fn advice_on(status: &Status, plan: &BoardPlan<FileStatus>, lead: &str, layout: Layout) -> String {
    let summary = &plan.summary;
    let step = plan.step();
    let can_act = matches!(step, Some(Step::TakeTask | Step::Named { must_wait: false, .. }));
    let lead = if summary.status.rank == Rank::Closing { "Wrap up" } else { lead };
    let lead = if can_act { lead } else { "Nothing can start in" };
    let name = plan_name(status, plan, Layout { columns: usize::MAX, ..layout });
    let mut text =
        layout.cut(&format!("{BOLD}{lead} {name}:{BOLD:#} {}", printable(&summary.status.reason))) + "\n";
    let aimed = |command| printable(&status.aim(&summary.root).with_file(command)).into_owned();
    let words = match &step {
        Some(Step::Named { command: Some(command), .. }) => format!("`{}`", aimed(command)),
        Some(Step::TakeTask) => format!("claim a task with `{}`", aimed("planls claim --next")),
        Some(step) if can_act => printable(&step.words()).into_owned(),
        _ => return text,
    };
    text += &format!("  Next: {GREEN}{words}{GREEN:#}\n");
    text
}
