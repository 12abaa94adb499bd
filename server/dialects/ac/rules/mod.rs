mod invalid_field;
mod missing_field;
mod missing_path;
mod missing_section;
mod open_question;
pub mod placeholder;
mod wave_file_overlap;

pub use missing_section::SECTIONS;

use crate::model::Rule;
use crate::rules::{duplicate_task_id, statistics_drift};

pub static ALL: &[&Rule] = &[
    &duplicate_task_id::RULE,
    &invalid_field::RULE,
    &missing_field::RULE,
    &missing_path::RULE,
    &missing_section::RULE,
    &open_question::RULE,
    &placeholder::RULE,
    &statistics_drift::RULE,
    &wave_file_overlap::RULE,
];

const PLAN: &str = ".ac/plans/search/plan.md";
