use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::arguments::{CheckArgs, CheckFormat};
use super::render::{self, Checked};
use super::{Exit, output, target};
use crate::analysis::{check, fix};
use crate::model::{Files, Place, Severity};
use crate::workspace::history::History;
use crate::workspace::{Opened, Workspace, shown};

pub fn run(workspace: &Workspace, options: &CheckArgs) -> Result<Exit> {
    let paths = target::paths(&options.paths);
    let found = workspace.discover(&paths);
    let mut exit = output::complain_of(&found.errors);
    let mut files = found.checked_files();
    // Naming `prd.md`, as a commit hook does, asks about the plan that it belongs to.
    files.extend(
        found
            .members
            .iter()
            .filter(|(path, place)| paths.contains(path) && place.main.is_file())
            .map(|(_, place)| (place.main.clone(), place.clone())),
    );
    let histories = options
        .since
        .as_deref()
        .map(|revision| histories(workspace, &paths, revision))
        .transpose()?
        .unwrap_or_default();
    files.extend(histories.values().flat_map(|history| history.deleted(workspace, &paths)));
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files.dedup_by(|a, b| a.0 == b.0);

    let fixes = if options.fix {
        files.par_iter().map(|(path, place)| fix_file(workspace, path, place, options.dry_run)).collect()
    } else {
        Vec::new()
    };
    exit = exit.max(output::complain_of(fixes.iter().filter_map(|fixed| fixed.as_ref().err())));
    let (diffs, counts): (String, Vec<usize>) = fixes.into_iter().flatten().unzip();
    if options.format == CheckFormat::Text {
        _ = output::print(&diffs)?
    } else {
        output::to_stderr(&diffs)
    }

    let check_file = |opened: &Opened| {
        let history = opened
            .view
            .repository(&opened.subject.viewed.path)
            .filter(|_| !histories.is_empty())
            .and_then(|repository| histories.get(&repository));
        Checked::new(
            opened,
            history.map_or_else(|| check::findings(&opened.cx()), |history| history.findings(opened)),
        )
    };
    let results = workspace.map_settled(&files, |(path, place)| workspace.open_file(path, place), check_file);
    exit = exit.max(output::complain_of(results.iter().filter_map(|result| result.as_ref().err())));
    let checked: Vec<Checked> = results.into_iter().flatten().collect();
    match options.format {
        CheckFormat::Text => output::print(
            &(render::text(&checked) + &render::tally(&checked, counts.iter().sum(), options.dry_run)),
        )?,
        CheckFormat::Json => output::json(&render::json(&checked), false)?,
        CheckFormat::Github => output::print(&render::github(&checked))?,
        CheckFormat::Sarif => output::json(&render::sarif(&checked), false)?,
    };
    let limit = if options.strict { Severity::Warning } else { Severity::Error };
    let fails = checked.iter().flat_map(|file| &file.findings).any(|finding| finding.severity <= limit);
    Ok(exit.max(if fails { Exit::Faults } else { Exit::Clean }))
}

fn histories(workspace: &Workspace, paths: &[PathBuf], revision: &str) -> Result<BTreeMap<PathBuf, History>> {
    let (view, mut histories) = (workspace.view(), BTreeMap::new());
    for path in paths {
        let repository = view
            .repository(&path.join("inside"))
            .with_context(|| format!("--since needs a git repository, and {} is in none", shown(path)))?;
        if let std::collections::btree_map::Entry::Vacant(entry) = histories.entry(repository) {
            let history = History::read(workspace, entry.key(), revision)?;
            entry.insert(history);
        }
    }
    Ok(histories)
}

/// The diff of a dry run, and how many findings were fixed. A file without a fix is not even locked.
fn fix_file(workspace: &Workspace, path: &PathBuf, place: &Place, dry_run: bool) -> Result<(String, usize)> {
    let has_fix =
        |opened: Opened| check::findings(&opened.cx()).iter().any(|finding| finding.safe_fix.is_some());
    if *path != place.main || !path.exists() || !workspace.open_file(path, place).is_ok_and(has_fix) {
        return Ok(Default::default());
    }
    let (change, count) = workspace.update(place, dry_run, |opened| {
        let (fixed, count) = fix::fix_all(&opened.subject, opened.facts());
        Ok((fixed.viewed.doc.as_str().to_owned(), count))
    })?;
    Ok((if dry_run { output::diff(path, &change) } else { String::new() }, count))
}
