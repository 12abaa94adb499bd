//! `restore`: brings back a plan's file, or what some of its tasks had, from an earlier version.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde::Serialize;

use crate::analysis::restore;
use crate::compare::{EarlierFiles, EarlierTexts};
use crate::dialects::could_be_plan_file;
use crate::disk::{relative_to, shown};
use crate::git;
use crate::model::{Files, Place};
use crate::syntax::Document;
use crate::text::words::quoted;
use crate::text::{BOM, line_ending, with_uniform_line_ends};
use crate::workspace::snapshots::{Digest, Snapshots};
use crate::workspace::{Change, Config, Refusal, View, Workspace};

#[derive(Serialize)]
pub struct RestoreReport {
    pub changed: bool,
    pub diff: String,
    /// The version under which the text that was overwritten is kept.
    pub replaced: Option<String>,
}

impl RestoreReport {
    fn new(change: &Change, replaced: Option<Digest>) -> Self {
        let replaced = replaced.map(|version| version.to_string());
        Self { changed: change.has_effect(), diff: change.diff(), replaced }
    }
}

/// `lines` are where the tasks start in `version`. Without any, the whole file is replaced.
pub fn restore(
    workspace: &Workspace,
    path: &Path,
    version: &str,
    lines: &[usize],
    dry_run: bool,
) -> Result<RestoreReport> {
    let text = earlier_text(&workspace.view(), path, version)?;
    let place = place_with(workspace, path, &text)?;
    if lines.is_empty() {
        return restore_file(workspace, path, &text, dry_run);
    }
    if place.main != path {
        bail!(Refusal(format!("{} holds no tasks; leave out --task", shown(path))));
    }
    let (change, ()) = workspace.update(&place, dry_run, |opened| {
        let old = opened.subject.with_text(text.clone(), &opened.view);
        let restored = restore::tasks(&opened.subject, old.cx(opened.facts()), lines).map_err(Refusal)?;
        Ok((restored.viewed.doc.as_str().to_owned(), ()))
    })?;
    Ok(RestoreReport::new(&change, None))
}

fn restore_file(workspace: &Workspace, path: &Path, text: &str, dry_run: bool) -> Result<RestoreReport> {
    let (change, replaced) = workspace.writer(dry_run).update_or_create(path, |current| {
        let mut replaced = None;
        if !dry_run && !current.is_empty() && current != text {
            // An agent's sandbox may keep it from the cache, which must not keep it from mending.
            replaced = Snapshots::of_user().and_then(|snapshots| snapshots.keep_text(current)).ok();
        }
        Ok((text.to_owned(), replaced))
    })?;
    Ok(RestoreReport::new(&change, replaced))
}

/// The plan that `path` is a part of once it holds `text`.
fn place_with(workspace: &Workspace, path: &Path, text: &str) -> Result<Place> {
    let view = workspace.view();
    let texts = EarlierTexts::from([(path.to_owned(), Some(Arc::new(Document::from_file(text))))]);
    let files = EarlierFiles { now: &view, texts: &texts };
    let config = Config::find(path, &view)?;
    match config.place(path, &files) {
        Some(place) if could_be_plan_file(path) => Ok(place),
        _ => bail!(Refusal(format!("{} is not a file of a plan", shown(path)))),
    }
}

/// `version` is one of the hook's snapshots, a commit or a blob.
fn earlier_text(view: &View, path: &Path, version: &str) -> Result<String> {
    // A snapshot has the file's own bytes, and the write since then may be what changed the line ends.
    if let Some(digest) = Digest::parse(version)
        && let Ok(text) = Snapshots::of_user().and_then(|snapshots| snapshots.text(digest))
    {
        return Ok(text);
    }
    let folder = path.ancestors().skip(1).find(|folder| view.is_folder(folder)).unwrap_or(path);
    let in_commit = format!("{version}:./{}", relative_to(folder, path));
    for object in [&in_commit, version] {
        let Some(text) = git::read_blob(folder, object) else { continue };
        // Git stores LF where the working tree has CRLF.
        let ending = match view.saved_text(path) {
            Ok(current) if current.contains(['\n', '\r']) => Some(line_ending(&current)),
            _ => git::checkout_line_ending(folder, object, path),
        };
        return Ok(match ending {
            Some(ending) if ending != line_ending(&text) => with_line_ends(&text, ending),
            _ => text,
        });
    }
    bail!(
        "{} is neither a commit that has {}, nor a version that planls has saved; it keeps those for one day",
        quoted(version),
        shown(path)
    )
}

fn with_line_ends(text: &str, ending: &str) -> String {
    let mark = if text.starts_with(BOM) { BOM } else { "" };
    format!("{mark}{}", with_uniform_line_ends(text, ending))
}
