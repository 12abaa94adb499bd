//! Merges plans on disk: three files that git hands over, or one that holds conflict markers.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::disk::{read_file, shown};
use crate::git::{self, GitFailure};
use crate::merge::{self, Conflict, Merged, Sides};
use crate::model::Source;
use crate::syntax::Document;
use crate::text::lines;
use crate::workspace::{Change, Config, Opened, Refusal, Workspace, place};

/// `git merge-file` exits with the number of conflicts, up to this.
const MOST_COUNTED_CONFLICTS: i32 = 127;

pub struct MergeOutcome {
    pub change: Change,
    /// Empty where a dry run leaves the merge to git, which only says whether there are any.
    pub conflicts: Vec<Conflict>,
    pub is_clean: bool,
    /// False where git merged the lines.
    pub is_by_item: bool,
}

impl MergeOutcome {
    fn by_item(change: Change, conflicts: Vec<Conflict>) -> Self {
        Self { change, is_clean: conflicts.is_empty(), conflicts, is_by_item: true }
    }
}

impl Workspace {
    /// Merges three versions of the file at `path` into `files.ours`, which an error leaves as it was.
    pub fn merge_versions(&self, files: Sides<&Path>, path: &Path, dry_run: bool) -> Result<MergeOutcome> {
        let Some(merged) = self.merge_by_item(files, path) else { return merge_by_line(files, dry_run) };
        let (change, ()) = self.writer(dry_run).update(files.ours, |_| Ok((merged.text.clone(), ())))?;
        Ok(MergeOutcome::by_item(change, merged.conflicts))
    }

    fn merge_by_item(&self, files: Sides<&Path>, path: &Path) -> Option<Merged> {
        let texts = Sides {
            base: read_file(files.base).ok()?,
            ours: read_file(files.ours).ok()?,
            theirs: read_file(files.theirs).ok()?,
        };
        let opened =
            self.open_version(path, &texts.ours).or_else(|| self.open_version(path, &texts.theirs))?;
        merge::merge(&opened.cx(), texts.map(String::as_str))
    }

    /// Resolves the conflict markers in the file at `path`.
    pub fn merge_marked(&self, path: &Path, dry_run: bool) -> Result<MergeOutcome> {
        let (change, conflicts) = self.writer(dry_run).update(path, |text| {
            let Some(opened) = self.open_version(path, text) else {
                bail!(Refusal(format!(
                    "{} holds no plan's tasks; resolve it as any other file",
                    shown(path)
                )));
            };
            let cx = opened.cx();
            crate::analysis::operation::require_readable(&cx).map_err(Refusal)?;
            if cx.plan.conflicts.is_empty() {
                return Ok((text.to_owned(), Vec::new()));
            }
            let staged = merge::staged_versions(|stage| git::staged(path, stage));
            let Some(merged) = merge::resolve(&cx, staged) else {
                bail!(Refusal(format!(
                    "can't merge {} by item: its conflict markers don't pair up, \
                     or each side put an item inside the other's",
                    shown(path)
                )));
            };
            Ok((merged.text, merged.conflicts))
        })?;
        Ok(MergeOutcome::by_item(change, conflicts))
    }

    /// `None` unless `text` at `path` would be a plan's main file.
    fn open_version(&self, path: &Path, text: &str) -> Option<Opened> {
        let source = Source { path: path.to_owned(), doc: Arc::new(Document::from_file(text)) };
        let workspace = Workspace { store: Arc::default(), ..self.clone() };
        workspace.store.buffers.insert(source.path.clone(), source.doc.clone());
        let view = workspace.view();
        let (config, _) = Config::find_or_default(path, &view);
        let place = place(path, &config, &view)?;
        if place.main != path || place.dialect.layout.main_is_json {
            return None;
        }
        Some(Opened::new(&workspace, place, source, &config, view))
    }
}

/// Git's own merge, which takes any encoding.
fn merge_by_line(files: Sides<&Path>, dry_run: bool) -> Result<MergeOutcome> {
    let read = |path: &Path| match std::fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err(error).with_context(|| format!("can't read {}", shown(path))),
    };
    let old = read(files.ours)?;
    let names = files.map(|path| path.to_string_lossy());
    let mut arguments = vec!["merge-file", "-L", "ours", "-L", "base", "-L", "theirs"];
    if dry_run {
        arguments.push("--stdout");
    }
    arguments.extend(["--", &names.ours, &names.base, &names.theirs]);
    let printed = match git::run(Path::new("."), &arguments, "") {
        Ok(printed) => Some(printed),
        Err(error) => match error.downcast_ref() {
            Some(GitFailure { code: Some(1..=MOST_COUNTED_CONFLICTS), .. }) => None,
            _ => return Err(error),
        },
    };
    let is_clean = printed.is_some();
    let new = if dry_run { printed.unwrap_or_else(|| old.clone()) } else { read(files.ours)? };
    let mut conflicts = Vec::new();
    for (index, line) in lines(&new).enumerate() {
        if !is_clean && line.text == "<<<<<<< ours" {
            conflicts.push(Conflict { line: index + 1, title: String::new() });
        }
    }
    Ok(MergeOutcome { change: Change { old, new }, conflicts, is_clean, is_by_item: false })
}
