mod invalid_field;
mod missing_field;
mod missing_path;
mod missing_section;
mod open_question;
pub mod placeholder;
mod wave_file_overlap;

pub use missing_section::SECTIONS;

use super::Ac;
use crate::model::{DialectRule, ExampleFile};

pub static OWN: &[&DialectRule<Ac>] = &[
    &invalid_field::RULE,
    &missing_field::RULE,
    &missing_path::RULE,
    &missing_section::RULE,
    &open_question::RULE,
    &placeholder::RULE,
    &wave_file_overlap::RULE,
];

const PLAN: ExampleFile = ExampleFile::at(".ac/plans/search/plan.md");
