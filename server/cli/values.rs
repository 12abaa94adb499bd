//! The values that flags take, and what each means to the layers below, which know nothing of clap.

use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::dialects;
use crate::dialects::architext::reconcile::Mode;
use crate::model::{Dialect, Placement, WaitsOn};

pub fn block_reason() -> impl TypedValueParser<Value = WaitsOn> {
    one_of(&[WaitsOn::Nobody, WaitsOn::Others], |reason| match reason {
        WaitsOn::Nobody => PossibleValue::new("selfable").help("It can be done now"),
        WaitsOn::Others => PossibleValue::new("external").help("It waits on someone else"),
    })
}

pub fn reconcile_mode() -> impl TypedValueParser<Value = Mode> {
    one_of(&[Mode::DependencyDone, Mode::TargetActive], |mode| match mode {
        Mode::DependencyDone => PossibleValue::new("dependency_done").help("Is this dependency really done?"),
        Mode::TargetActive => PossibleValue::new("target_active").help("Is this task ready to be worked on?"),
    })
}

#[derive(Args)]
pub struct PlacementFlags {
    /// In a tracker: move it to the Completed section, even if other finished items stay in place
    #[arg(long = "move")]
    moves: bool,
    /// In a tracker: tick it in place, even if other finished items are moved to Completed
    #[arg(long, conflicts_with_all = ["moves", "one_line"])]
    stay: bool,
    /// In a tracker: move only its first line to Completed, and drop its details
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

/// Takes the name of one of `values`. A name may come with its help.
pub fn one_of<T, N>(values: &[T], name: fn(T) -> N) -> impl TypedValueParser<Value = T> + use<T, N>
where
    T: Copy + Send + Sync + 'static,
    N: Into<PossibleValue> + 'static,
{
    let values = values.to_vec();
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |given| {
        values.iter().copied().find(|&value| name(value).into().get_name() == given).ok_or("no such value")
    })
}

pub fn dialect_with_skeleton() -> impl TypedValueParser<Value = &'static Dialect> {
    let all: Vec<&Dialect> =
        dialects::all().iter().copied().filter(|dialect| dialect.skeleton.is_some()).collect();
    one_of(&all, |dialect| dialect.name)
}

pub fn whole_number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("give a whole number, such as 30"))
}

/// `T` is a type that has no zero.
pub fn number_from_one<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("give a whole number that is 1 or more"))
}

pub fn priority(text: &str) -> Result<u8, &'static str> {
    let number = text.strip_prefix(['P', 'p']).and_then(|digit| digit.parse().ok());
    match number {
        Some(priority @ 0..=3) => Ok(priority),
        _ => Err("use P0, P1, P2 or P3"),
    }
}
