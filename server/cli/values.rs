//! The values that flags take, and what each means to the layers below, which know nothing of clap.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::commands::tidy;
use crate::dialects;
use crate::dialects::architext::reconcile;
use crate::model::{Dialect, Placement, WaitsOn};

#[derive(Clone, Copy, ValueEnum)]
pub enum BlockReason {
    /// It can be done now
    Selfable,
    /// It waits on someone else
    External,
}

impl From<BlockReason> for WaitsOn {
    fn from(reason: BlockReason) -> Self {
        match reason {
            BlockReason::Selfable => WaitsOn::Nobody,
            BlockReason::External => WaitsOn::Others,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum ReconcileMode {
    /// Is this dependency really done?
    DependencyDone,
    /// Is this task ready to be worked on?
    TargetActive,
}

impl From<ReconcileMode> for reconcile::Mode {
    fn from(mode: ReconcileMode) -> Self {
        match mode {
            ReconcileMode::DependencyDone => Self::DependencyDone,
            ReconcileMode::TargetActive => Self::TargetActive,
        }
    }
}

#[derive(Args)]
pub struct PlacementFlags {
    /// Move it to a tracker's Completed section, whatever the file's habit
    #[arg(long = "move")]
    moves: bool,
    /// Tick it in place, whatever the file's habit
    #[arg(long, conflicts_with_all = ["moves", "one_line"])]
    stay: bool,
    /// Move it without its details
    #[arg(long)]
    one_line: bool,
}

impl From<PlacementFlags> for Placement {
    fn from(flags: PlacementFlags) -> Self {
        match flags {
            PlacementFlags { one_line: true, .. } => Self::MoveAsOneLine,
            PlacementFlags { moves: true, .. } => Self::Move,
            PlacementFlags { stay: true, .. } => Self::Stay,
            _ => Self::ByHabit,
        }
    }
}

#[derive(Args)]
pub struct TidyFlags {
    /// Whose steps to run
    #[arg(long, value_enum, default_value_t)]
    role: RoleFlag,
    /// Run these steps instead of the role's
    #[arg(long, value_name = "STEP", value_delimiter = ',')]
    only: Vec<StepFlag>,
    /// Move items without their details
    #[arg(long)]
    one_line: bool,
    /// How long to wait for each answer from gh
    #[arg(long, value_name = "SECONDS", default_value_t = tidy::DEFAULT_TIMEOUT)]
    sync_timeout: u64,
}

impl From<TidyFlags> for tidy::Options {
    fn from(flags: TidyFlags) -> Self {
        let role = match flags.role {
            RoleFlag::Pm => tidy::TidyRole::Pm,
            RoleFlag::Deep => tidy::TidyRole::Deep,
            RoleFlag::Impl => tidy::TidyRole::Impl,
        };
        let only = flags.only.into_iter().map(Into::into).collect();
        Self { role, only, one_line: flags.one_line, sync_timeout: flags.sync_timeout }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RoleFlag {
    /// Every step
    #[default]
    Pm,
    /// Sync and priority
    Deep,
    /// Sync and priority, and all selfable items (those that wait on nobody) are listed
    Impl,
}

#[derive(Clone, Copy, ValueEnum)]
enum StepFlag {
    Move,
    Format,
    Sync,
    Priority,
    Flowchart,
    /// The part of `move` that archives old entries
    Archive,
}

impl From<StepFlag> for tidy::Step {
    fn from(step: StepFlag) -> Self {
        match step {
            StepFlag::Move => Self::Move,
            StepFlag::Format => Self::Format,
            StepFlag::Sync => Self::Sync,
            StepFlag::Priority => Self::Priority,
            StepFlag::Flowchart => Self::Flowchart,
            StepFlag::Archive => Self::Archive,
        }
    }
}

/// Takes the name of a dialect that has a skeleton.
pub fn dialect_with_skeleton() -> impl TypedValueParser<Value = &'static Dialect> {
    let mut names = Vec::new();
    for dialect in dialects::all() {
        if dialect.skeleton.is_some() {
            names.push(dialect.name);
        }
    }
    PossibleValuesParser::new(names).try_map(|name| dialects::by_name(&name).ok_or("no such dialect"))
}

pub fn priority(text: &str) -> Result<u8, &'static str> {
    let number = text.strip_prefix(['P', 'p']).and_then(|digit| digit.parse().ok());
    match number {
        Some(priority @ 0..=3) => Ok(priority),
        _ => Err("use P0, P1, P2 or P3"),
    }
}
