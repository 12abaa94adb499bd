//! The tools that change nothing.

use std::path::PathBuf;

use anyhow::{Error, Result, bail};
use serde::Serialize;
use serde_json::Value;

use super::arguments::Arguments;
use crate::claims;
use crate::commands;
use crate::commands::check::CheckRequest;
use crate::commands::list::ListFilter;
use crate::commands::next::{NextQuery, NextReport};
use crate::disk::current_folder;
use crate::workspace::Workspace;

/// What a call gets that names no `limit`. A model reads all of an answer.
const USUAL_NEXT_LIMIT: usize = 10;
const USUAL_LIMIT: usize = 100;
const MOST_ATTENTION: usize = 10;

/// A command's JSON, with what the command would say beside it.
#[derive(Serialize)]
struct ReadAnswer<T> {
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
    let status = commands::status(workspace, &arguments.paths, false);
    let mut report = status.answer.report();
    let more = report.attention.len().checked_sub(MOST_ATTENTION).filter(|&more| more > 0);
    report.attention.truncate(MOST_ATTENTION);
    answer(report, more, &status.errors)
}

pub fn next(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    let limit = arguments.limit.unwrap_or(USUAL_NEXT_LIMIT);
    fetch_if_asked(workspace, arguments)?;
    let work = commands::next(
        workspace,
        &NextQuery {
            paths: &[],
            file: arguments.file.as_deref(),
            wanted: &arguments.wanted(),
            most_of_plan: limit,
            limit: Some(limit),
        },
    )?;
    answer(NextReport::new(&work.answer, Some(limit)), None, &work.errors)
}

pub fn show(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    Ok(serde_json::to_value(commands::show(workspace, arguments.file.as_deref(), &arguments.item)?)?)
}

pub fn list(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    require_known(workspace, &arguments.paths)?;
    if arguments.owner.is_some() && arguments.mine {
        bail!("give `owner` or `mine`, not both");
    }
    let states = Vec::from_iter(arguments.state);
    let filter = ListFilter { states, owner: arguments.owner.clone(), mine: arguments.mine };
    fetch_if_asked(workspace, arguments)?;
    let mut list = commands::list(workspace, &arguments.paths, &filter);
    let more = cut_to_limit(&mut list.answer.items, arguments);
    answer(list.answer, Some(more), &list.errors)
}

pub fn check(workspace: &Workspace, arguments: &Arguments) -> Result<Value> {
    let paths = require_known(workspace, &arguments.paths)?;
    let report = commands::check(workspace, &CheckRequest { paths, ..CheckRequest::default() });
    let mut list = report.answer?.as_list();
    let more = cut_to_limit(&mut list.findings, arguments);
    answer(list, Some(more), &report.errors)
}

/// The paths that `names` stand for. A wrong name fails the call, while a file that can't be read is only left out.
fn require_known(workspace: &Workspace, names: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for name in names {
        paths.extend(workspace.paths_named(name)?);
    }
    Ok(paths)
}

/// Returns how many entries were left out.
fn cut_to_limit<T>(entries: &mut Vec<T>, arguments: &Arguments) -> usize {
    let count = entries.len();
    entries.truncate(arguments.limit.unwrap_or(USUAL_LIMIT));
    count - entries.len()
}

fn answer(report: impl Serialize, more: Option<usize>, errors: &[Error]) -> Result<Value> {
    let errors = errors.iter().map(|error| format!("{error:#}")).collect();
    Ok(serde_json::to_value(ReadAnswer { report, more, errors })?)
}

fn fetch_if_asked(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    if arguments.fetch { claims::fetch(workspace, &current_folder()) } else { Ok(()) }
}
