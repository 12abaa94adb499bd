//! Rules that several dialects share. Each dialect lists those that apply to it.

pub mod already_done;
pub mod causes;
pub mod changed_on_disk;
pub mod circular_dependency;
pub mod done_with_open_criteria;
pub mod duplicate_task_id;
pub mod hidden_task;
pub mod lost_tick;
pub mod malformed_marker;
pub mod merge_conflict;
pub mod open_under_done_heading;
pub mod other_plans;
pub mod overwritten_work;
mod remove_dependency;
pub mod self_dependency;
pub mod shifted_dependency;
pub mod stale_status;
pub mod statistics_drift;
pub mod title_says_done;
pub mod unknown_dependency;
pub mod unknown_requirement;
pub mod unknown_status_marker;
pub mod unreadable_file;
pub mod unreferenced_requirement;
pub mod unverified_tick;
pub mod unwritten_file;
pub mod vanished_task;
pub mod wrong_total;

use crate::model::{ExampleFile, Rule};

/// The rules for any list of boxes.
pub static MARKERS: &[&Rule] =
    &[&unknown_status_marker::RULE, &malformed_marker::RULE, &hidden_task::RULE, &merge_conflict::RULE];

/// The rules for a box that the rest of the file contradicts.
pub static PROGRESS: &[&Rule] = &[
    &already_done::RULE,
    &done_with_open_criteria::RULE,
    &open_under_done_heading::RULE,
    &stale_status::RULE,
    &title_says_done::RULE,
];

/// The rules for tasks that have ids and depend on each other.
pub static IDS: &[&Rule] = &[
    &duplicate_task_id::RULE,
    &unknown_dependency::RULE,
    &self_dependency::RULE,
    &circular_dependency::RULE,
];

/// The rules for a comparison of any plan with an earlier version of it.
pub static COMPARISONS: &[&Rule] = &[
    &vanished_task::RULE,
    &lost_tick::RULE,
    &shifted_dependency::RULE,
    &unwritten_file::RULE,
    &unverified_tick::RULE,
];

/// The rules for any file.
pub static GENERAL: &[&Rule] = &[
    &unreadable_file::RULE,
    &changed_on_disk::RULE,
    &overwritten_work::RULE,
    &other_plans::UNKNOWN,
    &other_plans::CIRCULAR,
];

/// Where the examples of task lists lie. The PRD beside them makes them lifecycle plans.
pub const TASKS: ExampleFile = ExampleFile::at("plans/search/tasks.md").beside(&[(PRD.0, "")]);
/// In place of a path beside an example: the example's own file as it was committed.
pub const EARLIER: &str = "the same file at HEAD";
/// In place of a path, for an example that is an editor's buffer: the other versions of its file.
pub const LOADED: &str = "the same file when it was loaded";
pub const ON_DISK: &str = "the same file on disk";
pub const OVERWRITTEN: &str = "the same file before it was overwritten";
/// In place of a path: the text beside it is the path that the file had when it was committed.
pub const EARLIER_PATH: &str = "its path at HEAD";
/// In place of a path: the text beside it is the project's check.
pub const PROJECT_CHECK: &str = "planls.verify in git's configuration";
pub const PRD: (&str, &str) = ("plans/search/prd.md", "- **FR-1**: Find a note by any word in it.\n");
