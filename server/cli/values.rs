//! The values that flags take, and what each means to the layers below, which know nothing of clap.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::commands::tidy::{self, Step, TidyRole};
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
    /// Whose steps to run: pm runs all, and deep and impl run sync and priority. impl also lists every selfable item
    #[arg(long, default_value = "pm", value_parser = one_of(&TidyRole::ALL, TidyRole::name))]
    role: TidyRole,
    /// Run these steps instead of the role's. archive is the part of move that archives old entries
    #[arg(long, value_name = "STEP", value_delimiter = ',', value_parser = one_of(&Step::ALL, Step::name))]
    only: Vec<Step>,
    /// Move items without their details
    #[arg(long)]
    one_line: bool,
    /// How long to wait for each answer from gh
    #[arg(long, value_name = "SECONDS", default_value_t = tidy::DEFAULT_TIMEOUT)]
    sync_timeout: u64,
}

impl From<TidyFlags> for tidy::Options {
    fn from(TidyFlags { role, only, one_line, sync_timeout }: TidyFlags) -> Self {
        Self { role, only, one_line, sync_timeout }
    }
}

/// Takes the name of one of `values`.
pub fn one_of<T>(values: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + 'static,
{
    let values = values.to_vec();
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |given| {
        values.iter().copied().find(|&value| name(value) == given).ok_or("no such value")
    })
}

pub fn dialect_with_skeleton() -> impl TypedValueParser<Value = &'static Dialect> {
    let all: Vec<&Dialect> =
        dialects::all().iter().copied().filter(|dialect| dialect.skeleton.is_some()).collect();
    one_of(&all, |dialect| dialect.name)
}

pub fn priority(text: &str) -> Result<u8, &'static str> {
    let number = text.strip_prefix(['P', 'p']).and_then(|digit| digit.parse().ok());
    match number {
        Some(priority @ 0..=3) => Ok(priority),
        _ => Err("use P0, P1, P2 or P3"),
    }
}
