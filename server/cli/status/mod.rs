//! `status`.

mod screen;
mod table;
mod text;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use screen::Screen;

use super::Exit;
use super::arguments::Format;
use super::fetch::FetchFlag;
use super::output;
use crate::commands;
use crate::workspace::Workspace;

#[derive(Args)]
pub struct StatusArgs {
    /// Plan files, folders to search, or the name of a plan [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Keep running, and show each change as it happens; Ctrl+C ends it
    #[arg(long)]
    watch: bool,
    /// Show every plan and task, also finished and idle plans
    #[arg(long)]
    all: bool,
    /// Treat the code review as done, though it left no review.md
    #[arg(long)]
    reviewed: bool,
    #[command(flatten)]
    fetch: FetchFlag,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: &StatusArgs) -> Result<Exit> {
    if options.watch {
        return watch::run(workspace, options);
    }
    options.fetch.run(workspace, &options.paths);
    let status = commands::status(workspace, &options.paths, options.reviewed);
    let exit = output::complain_of(&status.errors);
    let as_text = || screen::fitted(&status.answer, Screen::of_terminal(), options.all);
    output::report(options.format, &status.answer.report(), as_text)?;
    Ok(exit)
}
