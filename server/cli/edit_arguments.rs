//! The arguments of the commands that change a plan.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::arguments::{Format, WriteArgs};
use super::choice::ChoiceFlags;
use super::settings::TAKE_FROM;
use super::values::{PlacementFlags, block_reason, priority, whole_number};
use super::verify::RunArgs;
use crate::dialects::tracker::edits::add::DELIVERABLES;
use crate::model::WaitsOn;

#[derive(Subcommand)]
pub enum EditCommand {
    /// Take a task, so that no other agent or worktree gets it
    #[command(visible_alias = "start")]
    Claim {
        /// The task: its id, some words of its title, or PATH:LINE
        #[arg(required_unless_present = "next", conflicts_with = "ChoiceFlags")]
        item: Option<String>,
        /// Claim the first task that `planls next` lists
        #[arg(long, conflicts_with_all = ["item", TAKE_FROM])]
        next: bool,
        #[command(flatten)]
        choice: ChoiceFlags,
        /// With --next, wait until the work of others lets a task start. Exits 3 when no work is left, 4 when
        /// this branch must be rebased first, and 5 when only a person can help
        #[arg(long, conflicts_with_all = ["item", "dry_run"])]
        wait: bool,
        /// Stop waiting after this long, and exit 1
        #[arg(long, value_name = "SECONDS", requires = "wait", value_parser = whole_number::<u64>)]
        timeout: Option<u64>,
        #[command(flatten)]
        write: WriteArgs,
    },
    /// Give up your claim on a task, so that others can take it
    Release(ItemArgs),
    /// Tick a task, after running the checks that you have set up
    Done(DoneArgs),
    /// Mark a task as blocked, so that nobody starts it
    Block {
        #[command(flatten)]
        item: ItemArgs,
        /// What blocks it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        /// In a tracker: its priority, from P0 (the highest) to P3
        #[arg(long, value_parser = priority)]
        priority: Option<u8>,
        /// In a tracker: whether it waits for someone else
        #[arg(long, value_parser = block_reason())]
        reason: Option<WaitsOn>,
    },
    /// Mark a task as no longer wanted, without deleting it
    Skip {
        #[command(flatten)]
        item: ItemArgs,
        /// Why it is no longer wanted
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: String,
    },
    /// Open a done, skipped or blocked task again, or make a tracker's draft an open item
    Reopen(ItemArgs),
    /// Let a blocked task start again
    Unblock(ItemArgs),
    /// Set the priority of a tracker's item
    Priority {
        #[command(flatten)]
        item: ItemArgs,
        /// From P0 (the highest) to P3
        #[arg(value_parser = priority)]
        priority: u8,
    },
    /// Set a task's effort, a step's tier (ac plans) or a plan's status (Turbo plans)
    Set {
        /// What to set
        #[arg(value_parser = ["effort", "tier", "status"])]
        name: String,
        /// Its new value
        value: String,
        /// The task or step: its id, some words of its title, or PATH:LINE
        #[arg(long)]
        item: Option<String>,
        #[command(flatten)]
        write: WriteArgs,
    },
    /// Add a task in the file's own style, with an unused id
    Add(AddArgs),
    /// Number the tasks in the order of the file, and update the references to them
    Renumber(WriteArgs),
    /// Move a finished plan to the archive folder for its kind of plan
    Archive {
        /// The plan's folder, file or name
        plan: PathBuf,
        /// Say where it would go instead of moving it
        #[arg(long)]
        dry_run: bool,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Note work for later in a tracker's Plan Drafts section
    Draft {
        /// The draft's title, on one line
        title: String,
        /// Why it is put off
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        defer_reason: String,
        /// What must happen before the work starts
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        resume_trigger: String,
        /// What the work should produce
        #[arg(long, value_name = "KIND", value_parser = DELIVERABLES)]
        deliverable: String,
        #[command(flatten)]
        write: WriteArgs,
    },
}

#[derive(Args)]
pub struct ItemArgs {
    /// The task: its id, some words of its title, or PATH:LINE
    #[arg(value_name = "ITEM")]
    pub query: String,
    #[command(flatten)]
    pub write: WriteArgs,
}

#[derive(Args)]
pub struct DoneArgs {
    #[command(flatten)]
    pub item: ItemArgs,
    /// Tick only this acceptance criterion of the task: some of its words, or its line as `:12`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["all", "PlacementFlags", "note"])]
    pub criterion: Option<String>,
    /// Tick its open criteria and sub-tasks too
    #[arg(long)]
    pub all: bool,
    /// Write this below the task
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "one_line")]
    pub note: Option<String>,
    /// Tick it without running its checks; --note must say why
    #[arg(long, requires = "note", conflicts_with_all = ["criterion", "one_line"])]
    pub unverified: bool,
    #[command(flatten)]
    pub runner: RunArgs,
    #[command(flatten)]
    pub placement: PlacementFlags,
}

#[derive(Args)]
pub struct AddArgs {
    /// The task's title, on one line and without an id
    pub title: String,
    /// Put it after this task [default: at the end of the open work]
    #[arg(long, value_name = "ITEM")]
    pub after: Option<String>,
    /// Make it a sub-task of this task
    #[arg(long, value_name = "ITEM", conflicts_with = "after")]
    pub under: Option<String>,
    /// The ids of the tasks that it waits for
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    pub depends_on: Vec<String>,
    /// What goes wrong without it; required if the tracker's other items have a Why
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub why: Option<String>,
    /// The steps to take; required if the tracker's other items have a How
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub how: Option<String>,
    #[command(flatten)]
    pub write: WriteArgs,
}
