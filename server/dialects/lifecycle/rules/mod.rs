pub mod backward_dependency;
mod done_before_dependency;
mod invalid_tag;
mod missing_field;
pub mod missing_note;
mod missing_prd;
pub mod missing_requirements;
pub mod multiple_in_progress;
mod oversized_task;
pub mod placeholder;
pub mod unreferenced_requirement;

use super::Lifecycle;
use crate::model::{DialectRule, Rule};
use crate::rules::{statistics_drift, unknown_requirement};

pub static SHARED: &[&Rule] = &[&placeholder::RULE, &statistics_drift::RULE, &unknown_requirement::RULE];

pub static OWN: &[&DialectRule<Lifecycle>] = &[
    &backward_dependency::RULE,
    &done_before_dependency::RULE,
    &invalid_tag::RULE,
    &missing_field::RULE,
    &missing_note::BLOCKED,
    &missing_note::SKIPPED,
    &missing_prd::RULE,
    &missing_requirements::RULE,
    &multiple_in_progress::RULE,
    &oversized_task::RULE,
    &unreferenced_requirement::RULE,
];
