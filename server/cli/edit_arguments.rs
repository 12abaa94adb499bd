//! The arguments of the commands that change a plan.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::arguments::{Format, WriteArgs};
use super::choice::ChoiceFlags;
use super::settings::TAKE_FROM;
use super::values::{PlacementFlags, block_reason, priority};
use super::verify::RunArgs;
use crate::dialects::tracker::edits::add::DELIVERABLES;
use crate::model::WaitsOn;

#[derive(Subcommand)]
pub enum EditCommand {
    /// Take an item, so that no other agent or worktree gets it
    #[command(visible_alias = "start")]
    Claim {
        /// A task id, a piece of one title, or PATH:LINE
        #[arg(required_unless_present = "next", conflicts_with = "ChoiceFlags")]
        item: Option<String>,
        /// Claim the first item that `next` lists
        #[arg(long, conflicts_with_all = ["item", TAKE_FROM])]
        next: bool,
        #[command(flatten)]
        choice: ChoiceFlags,
        /// With --next, wait while the work of others may free a task. Exits 3 when no work is left, 4 when
        /// this branch must be rebased first, and 5 when only a person can help
        #[arg(long, conflicts_with_all = ["item", "dry_run"])]
        wait: bool,
        /// Stop waiting after this long, and exit 1
        #[arg(long, value_name = "SECONDS", requires = "wait")]
        timeout: Option<u64>,
        #[command(flatten)]
        write: WriteArgs,
    },
    /// Give up a claim, or set a started task back
    Release(ItemArgs),
    /// Mark an item done, once its checks have passed
    Done(DoneArgs),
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
        #[arg(long, value_parser = block_reason())]
        reason: Option<WaitsOn>,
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

#[derive(Args)]
pub struct ItemArgs {
    /// A task id, a piece of one title, or PATH:LINE
    #[arg(value_name = "ITEM")]
    pub query: String,
    #[command(flatten)]
    pub write: WriteArgs,
}

#[derive(Args)]
pub struct DoneArgs {
    #[command(flatten)]
    pub item: ItemArgs,
    /// Tick only this criterion: a piece of its text, or its line as `:12`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["all", "PlacementFlags", "note"])]
    pub criterion: Option<String>,
    /// Tick its open criteria and sub-tasks too
    #[arg(long)]
    pub all: bool,
    /// Write this below the task
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "one_line")]
    pub note: Option<String>,
    /// Leave out the checks, and say so in the note
    #[arg(long, requires = "note", conflicts_with_all = ["criterion", "one_line"])]
    pub unverified: bool,
    #[command(flatten)]
    pub runner: RunArgs,
    #[command(flatten)]
    pub placement: PlacementFlags,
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
