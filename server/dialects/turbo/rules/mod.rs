mod circular_dependency;
mod invalid_field;
mod missing_path;
mod missing_section;
mod unknown_dependency;

use crate::model::Rule;

pub static ALL: &[&Rule] = &[
    &circular_dependency::RULE,
    &invalid_field::RULE,
    &missing_path::RULE,
    &missing_section::RULE,
    &unknown_dependency::RULE,
    &crate::rules::merge_conflict::RULE,
];

const PLAN: &str = ".turbo/plans/search.md";
