//! `verify`: runs the project's check, and those of a task or of all that were finished since a commit.

mod demands;
mod row;

use std::path::Path;

use anyhow::Result;
pub use demands::{Demands, MissingFile, with_open_subtasks};
pub use row::{CheckResult, CheckRow};
use serde::Serialize;

use super::diff;
use super::locate::open_item;
use crate::checks::{Checks, Runner, Which};
use crate::disk::current_folder;
use crate::git;
use crate::workspace::Workspace;

/// Whose checks run beside the project's.
pub enum Scope<'a> {
    Project,
    Item(&'a str),
    FinishedSince(&'a str),
}

#[derive(Serialize)]
pub struct VerifyReport {
    /// Nothing failed. A check that is not run is no failure.
    pub passed: bool,
    /// The tasks whose checks these are.
    pub tasks: Vec<String>,
    pub checks: Vec<CheckRow>,
    pub missing_files: Vec<MissingFile>,
}

/// `file` is a file, a folder or a slug.
pub fn verify(
    workspace: &Workspace,
    file: Option<&Path>,
    scope: Scope,
    runner: &dyn Runner,
) -> Result<VerifyReport> {
    let mut demands = Demands::default();
    let mut tasks = Vec::new();
    let mut project = current_folder();
    match scope {
        Scope::Project => _ = git::repository_for("verify", &project)?,
        Scope::Item(query) => {
            let (opened, task) = open_item(workspace, file, query)?;
            let cx = opened.cx();
            demands.add(workspace, &cx, &with_open_subtasks(&cx, task));
            tasks.push(cx.id_and_title(task));
            project = cx.place.main.clone();
        }
        Scope::FinishedSince(revision) => {
            git::repository_for("--since", &project)?;
            let compared = diff::compare(workspace, Some(revision), |cx, task| {
                demands.add(workspace, cx, &[task]);
                tasks.push(cx.id_and_title(task));
            })?;
            // A plan that can't be read may hold a tick.
            if let Some(error) = compared.errors.into_iter().next() {
                return Err(error);
            }
        }
    }
    let mut checks = Vec::new();
    for outcome in Checks::around(workspace, &project)?.run(&demands.commands, Which::All, runner)? {
        let row = CheckRow::of_outcome(outcome);
        checks.push(CheckRow { tasks: demands.tasks_with(&row.command), ..row });
    }
    let has_failure = checks.iter().any(|row| row.result == CheckResult::Failed);
    let missing_files = demands.missing_files;
    Ok(VerifyReport { passed: !has_failure && missing_files.is_empty(), tasks, checks, missing_files })
}
