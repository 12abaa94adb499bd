//! Real public files, in the folder that `PLANLS_CORPUS` names. Only copies are edited.

mod editing;
mod merging;
mod reading;
mod replacing;
mod scripts;
mod ticking;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub use editing::lines_of_task;
use regex::Regex;
use serde_json::Value;

use crate::support::Project;

pub const TESTS: &[(&str, fn())] = &[
    ("corpus::the_scripts_agree_except_where_they_are_wrong", scripts::agree),
    ("corpus::the_upstream_example_is_shipped", reading::shipped),
    ("corpus::every_error_and_warning_is_a_known_true_fault", reading::findings),
    ("corpus::every_plan_has_the_right_dialect_and_counts", reading::counts),
    ("corpus::marking_any_open_task_done_changes_only_it_and_the_counters", editing::mark_done),
    ("corpus::claims_are_undone_and_moves_lose_no_line", editing::trackers),
    (
        "corpus::no_tick_moves_or_vanishes_when_a_sibling_replaces_its_task",
        replacing::no_tick_moves_or_vanishes,
    ),
    ("corpus::edits_of_different_items_merge_whole_and_as_in_git", merging::different_items),
    ("corpus::a_true_conflict_among_other_edits_is_never_merged", merging::planted_conflicts),
    ("corpus::ticking_every_task_through_the_hook_draws_no_report", ticking::through_the_hook),
];

pub fn root() -> PathBuf {
    std::env::var_os("PLANLS_CORPUS").expect("PLANLS_CORPUS").into()
}

/// The arguments that name the whole corpus. An archive is read only when it is named.
pub fn everything(project: &Project) -> String {
    let mut paths = BTreeSet::new();
    for file in project.files() {
        if let Some((parent, _)) = file.split_once("/archive/") {
            paths.insert(format!("'{parent}/archive'"));
        }
    }
    format!(". {}", Vec::from_iter(paths).join(" "))
}

pub struct Plan {
    pub main_file: String,
    pub dialect: String,
    /// Its entry in `status`.
    pub status: Value,
}

pub fn plans(project: &Project) -> Vec<Plan> {
    let all = project.run(&format!("status --format json {}", everything(project))).exits(0).json();
    let mut plans = Vec::new();
    for status in all["plans"].as_array().unwrap() {
        let mut main_file = status["path"].as_str().unwrap().to_owned();
        if project.root.join(&main_file).is_dir() {
            main_file.push_str("/tasks.md");
        }
        let dialect = status["dialect"].as_str().unwrap().to_owned();
        plans.push(Plan { main_file, dialect, status: status.clone() });
    }
    plans
}

pub struct TaskLine {
    /// Counted from 0.
    pub line: usize,
    pub sign: char,
}

impl TaskLine {
    pub fn is_done(&self) -> bool {
        matches!(self.sign, 'x' | 'X')
    }
}

/// The lines that are tasks by a plain reading: boxes outside fences, in the shape that the dialect asks for.
pub fn task_lines(text: &str, dialect: &str) -> Vec<TaskLine> {
    let pattern = match dialect {
        "lifecycle" => r"^- \[(.)\] ",
        "spec-kit" => r"^\s*- \[(.)\] \**T[0-9]{3}",
        _ => r"^\s*(?:[-*+]|[0-9]+\.) \[(.)\]",
    };
    let shape = Regex::new(pattern).unwrap();
    let mut tasks = Vec::new();
    let mut is_fenced = false;
    for (line, content) in text.lines().enumerate() {
        if is_fenced {
            is_fenced = content.trim() != "```";
        } else if content.trim_start().starts_with("```") {
            is_fenced = true;
        } else if let Some(found) = shape.captures(content) {
            tasks.push(TaskLine { line, sign: found[1].parse().unwrap() });
        }
    }
    tasks
}
