mod circular_dependency;
mod invalid_field;
mod missing_path;
mod missing_section;
mod placeholder;
mod unknown_dependency;

use super::Turbo;
use crate::model::{DialectRule, ExampleFile};

pub static ALL: &[&DialectRule<Turbo>] = &[
    &circular_dependency::RULE,
    &invalid_field::RULE,
    &missing_path::RULE,
    &missing_section::RULE,
    &placeholder::RULE,
    &unknown_dependency::RULE,
];

const PLAN: ExampleFile = ExampleFile::at(".turbo/plans/search.md");
