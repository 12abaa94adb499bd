//! `planls check`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::render::{self, Checked};
use super::{Exit, output};
use crate::analysis::{check, fix};
use crate::commands::check::history::History;
use crate::disk::absolute;
use crate::model::{Place, Severity};
use crate::workspace::discover::Found;
use crate::workspace::{Opened, Workspace};

#[derive(Args)]
pub struct CheckArgs {
    /// Files or folders [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply the safe fixes, which never change a task's state
    #[arg(long)]
    fix: bool,
    /// With --fix, print a diff instead of writing
    #[arg(long, requires = "fix")]
    dry_run: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also report lost tasks, lost and false ticks, and shifted dependencies since this commit
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// For a commit hook: check only the given paths, even if there are none, and the plans deleted since
    #[arg(long, requires = "since")]
    and_deleted: bool,
    #[arg(long, value_enum, default_value_t)]
    format: CheckFormat,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum CheckFormat {
    #[default]
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0
    Sarif,
}

/// What `--fix` did, or in a dry run would do.
#[derive(Default)]
struct Fixes {
    count: usize,
    diff: String,
}

pub fn run(workspace: &Workspace, options: &CheckArgs) -> Result<Exit> {
    let found = search(workspace, options);
    let paths = found.searched.clone();
    let mut exit = output::complain_of(&found.errors);
    let mut targets = found.check_targets();
    let mut history = None;
    if let Some(revision) = &options.since {
        let mut scope = paths.clone();
        if options.and_deleted {
            scope.push(absolute(Path::new(".")));
        }
        let history = history.insert(History::read(workspace, revision, &scope, &found)?);
        exit = exit.max(output::complain_of(&history.errors));
        targets.extend(history.deleted(workspace, &scope));
    }
    let targets = Vec::from_iter(targets);

    let mut fixes = Fixes::default();
    if options.fix {
        let fix = |(path, place): &(PathBuf, Place)| fix_file(workspace, path, place, options.dry_run);
        for fixed in successes(targets.par_iter().map(fix).collect(), &mut exit) {
            fixes.count += fixed.count;
            fixes.diff += &fixed.diff;
        }
    }

    let check_file = |opened: &Opened| {
        let findings = match &history {
            Some(history) => history.findings(opened),
            None => check::findings(&opened.cx()),
        };
        Checked::new(opened, findings)
    };
    let open = |(path, place): &(PathBuf, Place)| workspace.open_file(path, place);
    let checked = successes(workspace.map_settled(&targets, open, check_file), &mut exit);
    report(&checked, &fixes, options)?;

    let least_failing = if options.strict { Severity::Warning } else { Severity::Error };
    if checked.iter().flat_map(|file| &file.findings).any(|finding| finding.severity <= least_failing) {
        exit = exit.max(Exit::Faults);
    }
    Ok(exit)
}

/// A PATH is never a slug here, since it may name a file that has been deleted.
fn search(workspace: &Workspace, options: &CheckArgs) -> Found {
    let paths: Vec<PathBuf> = options.paths.iter().map(|path| absolute(path)).collect();
    if !paths.is_empty() {
        workspace.discover(&paths)
    } else if options.and_deleted {
        Found { searched: vec![absolute(Path::new("."))], ..Found::default() }
    } else {
        workspace.plans_in(&[])
    }
}

/// Reports the failures; the command goes on without those files.
fn successes<T>(results: Vec<Result<T>>, exit: &mut Exit) -> Vec<T> {
    let mut values = Vec::new();
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => {
                output::complain(&error);
                *exit = Exit::Trouble;
            }
        }
    }
    values
}

fn report(checked: &[Checked], fixes: &Fixes, options: &CheckArgs) -> Result<Exit> {
    if options.format != CheckFormat::Text {
        output::to_stderr(&fixes.diff);
    }
    match options.format {
        CheckFormat::Text => {
            let tally = render::tally(checked, fixes.count, options.dry_run);
            output::print(&format!("{}{}{tally}", fixes.diff, render::text(checked)))
        }
        CheckFormat::Json => output::json(&render::json(checked), false),
        CheckFormat::Github => output::print(&render::github(checked)),
        CheckFormat::Sarif => output::json(&render::sarif(checked), false),
    }
}

/// A file without a fix is not even locked.
fn fix_file(workspace: &Workspace, path: &Path, place: &Place, dry_run: bool) -> Result<Fixes> {
    if path != place.main || !path.exists() || !has_safe_fix(workspace, place) {
        return Ok(Fixes::default());
    }
    let (change, count) = workspace.update(place, dry_run, |opened| {
        let (fixed, count) = fix::fix_all(&opened.subject, opened.facts());
        Ok((fixed.viewed.doc.as_str().to_owned(), count))
    })?;
    let diff = if dry_run { output::diff(path, &change) } else { String::new() };
    Ok(Fixes { count, diff })
}

fn has_safe_fix(workspace: &Workspace, place: &Place) -> bool {
    let Ok(opened) = workspace.open_file(&place.main, place) else { return false };
    check::findings(&opened.cx()).iter().any(|finding| finding.safe_fix.is_some())
}
