//! The commands, and the flags that several share. A command with many flags keeps them beside its code.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::check::CheckArgs;
use super::diff::DiffArgs;
use super::edit_arguments::EditCommand;
use super::init::InitArgs;
use super::log::LogArgs;
use super::merge::MergeArgs;
use super::next::NextArgs;
use super::read::{ListArgs, ShowArgs};
use super::restore::RestoreArgs;
use super::scripts::{ScriptArgs, ValidateArgs};
use super::status::StatusArgs;
use super::tidy::TidyArgs;
use super::values::{dialect_with_skeleton, reconcile_mode};
use super::verify::VerifyArgs;
use crate::dialects::architext::reconcile::Mode;
use crate::model::Dialect;

/// Language server and command line for plan and tracker Markdown
#[derive(Parser)]
#[command(name = "planls", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the language server on standard input and output
    Lsp {
        /// Use standard input and output, which is the default; some editors pass it
        #[arg(long)]
        stdio: bool,
        /// End when this process is gone (on Linux)
        #[arg(long = "clientProcessId", value_name = "PID")]
        client_process: Option<u32>,
    },
    /// Offer the work loop to a coding agent as MCP tools, on standard input and output
    Mcp,
    /// Report the faults in plans and trackers
    Check(CheckArgs),
    /// Show each plan's stage, progress and next step, and which to continue
    Status(StatusArgs),
    /// List the work that can start now, best first
    Next(NextArgs),
    /// Show all that is needed to do one task
    Show(ShowArgs),
    /// List the items of every plan, by state or owner
    List(ListArgs),
    /// Show what each commit did to the items
    Log(LogArgs),
    /// Show a reviewer what this checkout did to the plans, changes of scope first
    Diff(DiffArgs),
    #[command(flatten)]
    Edit(EditCommand),
    /// Run the project's check and a task's own, as far as you have approved them
    Verify(VerifyArgs),
    /// Move, archive, format, sync and sort a tracker
    Tidy(TidyArgs),
    /// Count a task list's states, as plan-metrics.py does
    Metrics(ScriptArgs),
    /// Check a task list's structure, as plan-validate.py does
    Validate(ValidateArgs),
    /// Judge an Architext task's status by the evidence in its files
    Reconcile {
        /// The task's id in the roadmap
        id: String,
        #[arg(long, value_parser = reconcile_mode())]
        mode: Mode,
    },
    /// Write a skeleton plan or tracker, and print its path
    New {
        /// What the plan is about; it gives the title and the name
        topic: String,
        #[arg(long, value_name = "NAME", value_parser = dialect_with_skeleton())]
        dialect: &'static Dialect,
        /// Print a diff instead of writing
        #[arg(long)]
        dry_run: bool,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Draw the dependencies or the triage as Mermaid
    Graph {
        /// The plan; needed only where there are several
        #[arg(value_name = "FILE")]
        path: Option<PathBuf>,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Merge a plan by item: one that has conflict markers, or as git's merge driver
    Merge(MergeArgs),
    /// Set up git and the coding agents that the project shows signs of
    Init(InitArgs),
    /// Bring back lost tasks and ticks, or a whole file, from an earlier version
    Restore(RestoreArgs),
    /// Tell a coding agent what its tool call broke; the event is JSON on standard input
    Hook {
        /// With json, findings go to standard output for every agent, and the exit code is 0
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
    },
    /// Explain a rule, or list them all
    Explain {
        rule: Option<String>,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub struct WriteArgs {
    /// The plan's file, folder or slug; needed only where several fit
    #[arg(long)]
    pub file: Option<PathBuf>,
    /// Print a diff instead of writing
    #[arg(long)]
    pub dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}
