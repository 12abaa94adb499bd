//! The tools that change nothing.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};
use serde::Serialize;
use serde_json::Value;

use super::arguments::Arguments;
use crate::analysis::check::findings;
use crate::commands::check::{CheckReport, FindingSummary};
use crate::commands::list::ListFilter;
use crate::commands::next::{NextQuery, NextReport};
use crate::disk::absolute;
use crate::model::{ImpliedOrder, Place};
use crate::workspace::{Opened, Workspace};

/// What a call gets that names no `limit`. A model reads all of an answer.
const USUAL_NEXT_LIMIT: usize = 10;
const USUAL_LIMIT: usize = 100;

/// A command's JSON, with what the command would say beside it.
#[derive(Serialize)]
struct Answer<T> {
    #[serde(flatten)]
    report: T,
    /// How many entries the limit left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<usize>,
    /// The files that could not be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<String>,
}

pub fn status(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    require_known(workspace, &arguments.paths)?;
    fetch_if_asked(workspace, arguments)?;
    let status = workspace.status(&arguments.paths, false);
    answer(status.answer, None, &status.errors)
}

pub fn next(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    let limit = arguments.limit.unwrap_or(USUAL_NEXT_LIMIT);
    fetch_if_asked(workspace, arguments)?;
    let work = workspace.next(&NextQuery {
        paths: &[],
        file: arguments.file.as_deref(),
        implied: ImpliedOrder::ignored_if(arguments.all),
        most_of_plan: limit,
        limit: Some(limit),
    })?;
    answer(NextReport::new(&work.answer, Some(limit)), None, &work.errors)
}

pub fn show(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    Ok(serde_json::to_value(workspace.show(arguments.file.as_deref(), &arguments.item)?)?)
}

pub fn list(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    require_known(workspace, &arguments.paths)?;
    if arguments.owner.is_some() && arguments.mine {
        bail!("give `owner` or `mine`, not both");
    }
    let states = Vec::from_iter(arguments.state);
    let filter = ListFilter { states, owner: arguments.owner.clone(), mine: arguments.mine };
    fetch_if_asked(workspace, arguments)?;
    let mut list = workspace.list(&arguments.paths, &filter);
    let more = cut_to_limit(&mut list.answer.items, arguments);
    answer(list.answer, Some(more), &list.errors)
}

pub fn check(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    require_known(workspace, &arguments.paths)?;
    let found = workspace.plans_in(&arguments.paths);
    let targets = Vec::from_iter(found.check_targets());
    let open = |(path, place): &(PathBuf, Place)| workspace.open_file(path, place);
    let mut report = CheckReport { findings: Vec::new() };
    let mut errors = found.errors;
    for result in workspace.map_settled(&targets, open, findings_of) {
        match result {
            Ok(findings) => report.findings.extend(findings),
            Err(error) => errors.push(error),
        }
    }
    let more = cut_to_limit(&mut report.findings, arguments);
    answer(report, Some(more), &errors)
}

fn findings_of(opened: &Opened) -> Vec<FindingSummary> {
    let source = &opened.subject.viewed;
    findings(&opened.cx()).iter().map(|finding| FindingSummary::new(source, finding)).collect()
}

/// A wrong path fails the call. A file that can't be read is only left out of the answer.
fn require_known(workspace: &Workspace, paths: &[PathBuf]) -> Result<()> {
    for path in paths {
        workspace.paths_named(path)?;
    }
    Ok(())
}

/// Returns how many it left out.
fn cut_to_limit<T>(entries: &mut Vec<T>, arguments: &Arguments) -> usize {
    let count = entries.len();
    entries.truncate(arguments.limit.unwrap_or(USUAL_LIMIT));
    count - entries.len()
}

fn answer(report: impl Serialize, more: Option<usize>, errors: &[Error]) -> Result<Value> {
    let errors = errors.iter().map(|error| format!("{error:#}")).collect();
    Ok(serde_json::to_value(Answer { report, more, errors })?)
}

fn fetch_if_asked(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    if arguments.fetch { workspace.fetch_claims(&absolute(Path::new("."))) } else { Ok(()) }
}
