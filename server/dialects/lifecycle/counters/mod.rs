//! The numbers and the date that a task list keeps about itself.
//!
//! Edits and `check --fix` rewrite these unseen, so whatever could be part of a sentence is none of them.

mod heading;
mod stamp;
mod table;

pub use heading::in_heading;
pub use stamp::last_updated;
pub use table::{in_table, is_overview_heading};

use crate::model::{Counter, GroupIndex, Measure, State};
use crate::text::SpanOf;
use crate::text::words::split_digits;

/// The bare ` (40%)` that `behind`, the text behind a count of `state`, starts with.
fn percentage(text: &str, behind: &str, state: State, group: Option<GroupIndex>) -> Option<Counter> {
    let (digits, rest) = split_digits(behind.strip_prefix(" (")?);
    if digits.is_empty() || digits.len() > "100".len() || !rest.starts_with("%)") {
        return None;
    }
    let measure = Measure::Percent(state);
    Some(Counter { digits: text.span_of(digits), measure, name: "The percentage", group })
}
