//! `next`.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::arguments::Format;
use super::choice::ChoiceFlags;
use super::fetch::FetchFlag;
use super::output::{self, DIM};
use super::values::number_from_one;
use crate::commands;
use crate::commands::next::{NextQuery, NextReport, PlanWork};
use crate::disk::shown;
use crate::text::words::printable;
use crate::workspace::Workspace;

/// A terminal shows this many items of each plan.
const FEW: usize = 5;
const MOST_WAITING_PLANS: usize = 10;

#[derive(Args)]
pub struct NextArgs {
    /// Files, folders or names of plans [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Look only in this plan
    #[arg(long, conflicts_with = "paths")]
    file: Option<PathBuf>,
    /// List at most N tasks [default: 5 of each plan in a terminal, and otherwise all]
    #[arg(long, value_name = "N", value_parser = number_from_one::<NonZeroUsize>)]
    limit: Option<NonZeroUsize>,
    #[command(flatten)]
    choice: ChoiceFlags,
    #[command(flatten)]
    fetch: FetchFlag,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: &NextArgs) -> Result<Exit> {
    let paths = if options.file.is_some() { options.file.as_slice() } else { &options.paths };
    options.fetch.run(workspace, paths);
    let limit = options.limit.map(NonZeroUsize::get);
    let most_of_plan = match limit {
        Some(limit) => limit,
        None if options.format == Format::Text && std::io::stdout().is_terminal() => FEW,
        None => usize::MAX,
    };
    let work = commands::next(
        workspace,
        &NextQuery {
            paths: &options.paths,
            file: options.file.as_deref(),
            wanted: &options.choice.wanted(),
            most_of_plan,
            limit,
        },
    )?;
    let exit = output::complain_of(&work.errors);
    output::report(options.format, &NextReport::new(&work.answer, limit), || as_text(&work.answer, options))?;
    Ok(exit)
}

fn as_text(plans: &[PlanWork], options: &NextArgs) -> String {
    if !plans.iter().any(PlanWork::can_start) {
        return why_nothing_starts(plans, options);
    }
    let mut text = String::new();
    for work in plans {
        for item in &work.items {
            text += &format!("{}\n{}", output::item_line(&item.row), output::maybe_done_line(&item.row));
        }
        if work.more > 0 && options.limit.is_none() {
            text += &format!("{DIM}and {} more in {}{DIM:#}\n", work.more, shown(&work.summary.root));
        }
    }
    for parent in plans.iter().flat_map(|work| &work.to_tick) {
        text += &format!(
            "{DIM}Ready to tick, as its sub-tasks are all finished:{DIM:#} {}\n",
            output::item_line(parent)
        );
    }
    text
}

fn why_nothing_starts(plans: &[PlanWork], options: &NextArgs) -> String {
    if plans.is_empty() {
        return "Nothing can start now. `planls status` says why.\n".into();
    }
    let most = match options.limit {
        Some(limit) => limit.get(),
        None => MOST_WAITING_PLANS,
    };
    let mut text = String::from("Nothing can start now.\n");
    for work in plans.iter().take(most) {
        text += &format!("  {}: {}\n", shown(&work.summary.root), printable(&work.summary.status.reason));
    }
    if plans.len() > most {
        text += "  `planls status` lists the other plans.\n";
    }
    text
}
