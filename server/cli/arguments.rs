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

/// Check, share and tick off the tasks in Markdown plans such as tasks.md and fix_plan.md
#[derive(Parser)]
#[command(name = "planls", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the language server; your editor starts this
    Lsp {
        /// Use standard input and output, which is the default; some editors pass it
        #[arg(long)]
        stdio: bool,
        /// Exit when the process with this id has ended (Linux only)
        #[arg(long = "clientProcessId", value_name = "PID")]
        client_process: Option<u32>,
    },
    /// Run the MCP server, which gives a coding agent these commands as tools
    Mcp,
    /// Find mistakes in plans, such as a dependency on a task that does not exist
    Check(CheckArgs),
    /// Show what needs you, who works on what, and each plan's next step
    Status(StatusArgs),
    /// List the tasks that can start now, best first
    Next(NextArgs),
    /// Show one task with its criteria, dependencies, files and checks
    Show(ShowArgs),
    /// List the tasks of every plan, with their state and who has claimed them
    List(ListArgs),
    /// Show which tasks each commit added, finished, blocked or removed
    Log(LogArgs),
    /// Show how this branch changed the plans, with dropped or altered work first
    Diff(DiffArgs),
    #[command(flatten)]
    Edit(EditCommand),
    /// Run the project's tests, and the commands in a task that you have allowed
    Verify(VerifyArgs),
    /// Clean up a tracker (fix_plan.md): sync with GitHub, move finished items, sort
    Tidy(TidyArgs),
    /// Count a lifecycle plan's tasks by state, as plan-metrics.py does
    Metrics(ScriptArgs),
    /// Check a lifecycle plan's structure, as plan-validate.py does
    Validate(ValidateArgs),
    /// Check whether an Architext task's status agrees with its files
    Reconcile {
        /// The task's id in the roadmap
        id: String,
        /// The question to answer
        #[arg(long, value_parser = reconcile_mode())]
        mode: Mode,
    },
    /// Create a plan or tracker from a template, and print its path
    New {
        /// What the plan is about; its title and file name are made from this
        topic: String,
        /// The kind of plan to create
        #[arg(long, value_name = "NAME", value_parser = dialect_with_skeleton())]
        dialect: &'static Dialect,
        /// Print a diff instead of writing
        #[arg(long)]
        dry_run: bool,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Draw a plan's dependencies, or a tracker's priorities, as a Mermaid chart
    Graph {
        /// The plan's file, folder or name; needed only if there are several plans
        #[arg(value_name = "FILE")]
        path: Option<PathBuf>,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Resolve a plan's merge conflicts task by task
    Merge(MergeArgs),
    /// Set up git and this project's coding agents to use planls
    Init(InitArgs),
    /// Bring back lost tasks and ticks, or a whole file, from an earlier version
    Restore(RestoreArgs),
    /// Warn a coding agent when its edit breaks a plan; the agent's hooks run this
    Hook {
        /// With json, the warnings go to standard output and the exit code is always 0
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
    },
    /// Explain one of the rules that `check` applies, or list them all
    Explain {
        /// The rule's name, as `check` prints it in square brackets
        rule: Option<String>,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub struct WriteArgs {
    /// The plan's file, folder or name; needed only if several plans match
    #[arg(long)]
    pub file: Option<PathBuf>,
    /// Print a diff instead of writing
    #[arg(long)]
    pub dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}
