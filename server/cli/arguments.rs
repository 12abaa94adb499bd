use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::claims::{ClaimFlags, FetchFlag};
use super::init::InitArgs;
use super::log::LogArgs;
use super::merge::MergeArgs;
use super::read::{ListArgs, ShowArgs};
use super::restore::RestoreArgs;
use super::values::{
    BlockReason, PlacementFlags, ReconcileMode, SettingFlags, TidyFlags, dialect_with_skeleton, priority,
};
use crate::dialects::tracker::edits::add::DELIVERABLES;
use crate::model::Dialect;

/// Language server and command line for plan and tracker Markdown
#[derive(Parser)]
#[command(name = "planls", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Who claims and completes items [default: PLANLS_OWNER, else your login name]
    #[arg(long = "as", global = true, value_name = "OWNER", help_heading = "Settings")]
    pub owner: Option<String>,
    #[command(flatten, next_help_heading = "Settings")]
    pub settings: SettingFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted for clients that pass it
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
    #[command(flatten)]
    Edit(EditCommand),
    /// Move, archive, format, sync and sort a tracker
    Tidy {
        #[command(flatten)]
        options: TidyFlags,
        #[command(flatten)]
        write: WriteArgs,
    },
    /// Count a task list's states, as plan-metrics.py does
    Metrics(ScriptArgs),
    /// Check a task list's structure, as plan-validate.py does
    Validate {
        #[command(flatten)]
        script: ScriptArgs,
        /// Read the requirement labels from this file
        #[arg(long, value_name = "FILE")]
        prd: Option<PathBuf>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
    },
    /// Judge an Architext task's status by the evidence in its files
    Reconcile {
        /// The task's id in the roadmap
        id: String,
        #[arg(long)]
        mode: ReconcileMode,
        /// The verdict is always JSON
        #[arg(long, value_parser = ["json"], hide = true)]
        format: Option<String>,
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
        #[arg(long, conflicts_with = "path", hide = true)]
        file: Option<PathBuf>,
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
    Hook,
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

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    #[default]
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0
    Sarif,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Files or folders [default: the current folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Apply the safe fixes, which never change a task's state
    #[arg(long)]
    pub fix: bool,
    /// With --fix, print a diff instead of writing
    #[arg(long, requires = "fix")]
    pub dry_run: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Also report lost tasks, lost and false ticks, and shifted dependencies since this commit
    #[arg(long, value_name = "REV")]
    pub since: Option<String>,
    /// For a commit hook: check only the given paths, even if there are none, and the plans deleted since
    #[arg(long, requires = "since")]
    pub and_deleted: bool,
    #[arg(long, value_enum, default_value_t)]
    pub format: CheckFormat,
}

#[derive(Args)]
pub struct StatusArgs {
    /// Files, folders or the slug of a plan [default: the current folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// A review was done and left no review.md
    #[arg(long)]
    pub reviewed: bool,
    #[command(flatten)]
    pub fetch: FetchFlag,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct NextArgs {
    /// Files or folders [default: the current folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only this plan
    #[arg(long, conflicts_with = "paths")]
    pub file: Option<PathBuf>,
    /// List at most N items [default: a few of each plan on a terminal, elsewhere all]
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroUsize>,
    /// Also list tasks whose turn has not come; stated dependencies still hold
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub fetch: FetchFlag,
    /// Accepted beside the commands that write; this one never does
    #[arg(long, hide = true)]
    pub dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct ScriptArgs {
    /// The task list; standard input if absent or `-`
    pub file: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "json")]
    pub format: Format,
    /// Print the JSON on one line
    #[arg(long)]
    pub compact: bool,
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

#[derive(Args)]
pub struct ItemArgs {
    /// A task id, a piece of one title, or PATH:LINE
    #[arg(value_name = "ITEM")]
    pub query: String,
    #[command(flatten)]
    pub claims: ClaimFlags,
    #[command(flatten)]
    pub write: WriteArgs,
}

#[derive(Args)]
pub struct AddArgs {
    pub title: String,
    /// Put it behind this item [default: behind the last]
    #[arg(long, value_name = "ITEM")]
    pub after: Option<String>,
    /// Make it a part of this item
    #[arg(long, value_name = "ITEM", conflicts_with = "after")]
    pub under: Option<String>,
    /// The ids of the tasks that it waits for
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    pub depends_on: Vec<String>,
    /// What goes wrong without it; needed where a tracker's items say so
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub why: Option<String>,
    /// The steps to take; needed likewise
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub how: Option<String>,
    #[command(flatten)]
    pub write: WriteArgs,
}

#[derive(Subcommand)]
pub enum EditCommand {
    /// Take an item, so that no other agent or worktree gets it
    #[command(visible_alias = "start")]
    Claim {
        /// A task id, a piece of one title, or PATH:LINE
        #[arg(required_unless_present = "next")]
        item: Option<String>,
        /// Claim the first item that `next` lists
        #[arg(long, conflicts_with_all = ["item", "take_from"])]
        next: bool,
        /// With --next, also take a task whose turn has not come
        #[arg(long, conflicts_with = "item")]
        all: bool,
        #[command(flatten)]
        claims: ClaimFlags,
        #[command(flatten)]
        write: WriteArgs,
    },
    /// Give up a claim, or set a started task back
    Release(ItemArgs),
    /// Mark an item done; in a tracker, move it to Completed if that is the file's habit
    Done {
        #[command(flatten)]
        item: ItemArgs,
        /// Tick only this criterion: a piece of its text, or its line as `:12`
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["all", "PlacementFlags"])]
        criterion: Option<String>,
        /// Tick its open criteria and sub-tasks too
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        placement: PlacementFlags,
    },
    /// Mark an item blocked
    Block {
        #[command(flatten)]
        item: ItemArgs,
        /// What blocks it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        /// P0, the highest, to P3
        #[arg(long, value_parser = priority)]
        priority: Option<u8>,
        #[arg(long)]
        reason: Option<BlockReason>,
    },
    /// Drop an item from the plan's scope
    Skip {
        #[command(flatten)]
        item: ItemArgs,
        /// Why
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: String,
    },
    /// Reopen or unblock an item, or promote a draft
    Reopen(ItemArgs),
    /// Reopen an item if it is blocked
    Unblock(ItemArgs),
    /// Set an item's priority
    Priority {
        #[command(flatten)]
        item: ItemArgs,
        /// P0, the highest, to P3
        #[arg(value_parser = priority)]
        priority: u8,
    },
    /// Set a task's effort, an ac step's tier or a Turbo plan's status
    Set {
        #[arg(value_parser = ["effort", "tier", "status"])]
        name: String,
        value: String,
        /// The task or step
        #[arg(long)]
        item: Option<String>,
        #[command(flatten)]
        write: WriteArgs,
    },
    /// Add a task in the file's own style, with a free id
    Add(AddArgs),
    /// Put the written ids in file order, with every reference and range
    Renumber(WriteArgs),
    /// Move a finished plan to where its convention keeps them
    Archive {
        /// The plan's folder, file or name
        plan: PathBuf,
        /// Say where it would go instead of moving it
        #[arg(long)]
        dry_run: bool,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Add a deferred item to a tracker's Plan Drafts
    Draft {
        title: String,
        /// Why it waits
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        defer_reason: String,
        /// What ends the wait
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        resume_trigger: String,
        #[arg(long, value_name = "KIND", value_parser = DELIVERABLES)]
        deliverable: String,
        #[command(flatten)]
        write: WriteArgs,
    },
}
