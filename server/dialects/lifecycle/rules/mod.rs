pub mod backward_dependency;
mod done_before_dependency;
mod invalid_tag;
mod missing_field;
pub mod missing_note;
mod missing_prd;
pub mod missing_requirements;
pub mod multiple_in_progress;
mod oversized_task;
mod stale_status;
mod unreferenced_requirement;

use crate::model::Rule;
use crate::rules::{done_with_open_criteria, statistics_drift, unknown_requirement};

pub static ALL: &[&Rule] = &[
    &backward_dependency::RULE,
    &done_before_dependency::RULE,
    &done_with_open_criteria::RULE,
    &invalid_tag::RULE,
    &missing_field::RULE,
    &missing_note::BLOCKED,
    &missing_note::SKIPPED,
    &missing_prd::RULE,
    &missing_requirements::RULE,
    &multiple_in_progress::RULE,
    &oversized_task::RULE,
    &stale_status::RULE,
    &statistics_drift::RULE,
    &unknown_requirement::RULE,
    &unreferenced_requirement::RULE,
];
