//! `restore`: brings back a plan's file, or what some of its tasks had, from an earlier version.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::check::history::read_blobs;
use crate::analysis::restore;
use crate::compare::{EarlierFiles, EarlierTexts};
use crate::dialects::could_be_plan_file;
use crate::disk::{relative_to, shown};
use crate::model::Place;
use crate::syntax::Document;
use crate::text::words::quoted;
use crate::workspace::snapshots::{Digest, Snapshots};
use crate::workspace::{Change, Config, Refusal, Workspace};

pub struct Restored {
    pub change: Change,
    /// The version under which the text that was overwritten is kept.
    pub replaced: Option<Digest>,
}

impl Workspace {
    /// `lines` are where the tasks start in `version`. Without any, the whole file is replaced.
    pub fn restore(&self, path: &Path, version: &str, lines: &[usize], dry_run: bool) -> Result<Restored> {
        let text = earlier_text(path, version)?;
        let place = self.place_with(path, &text)?;
        if lines.is_empty() {
            return self.restore_file(path, &text, dry_run);
        }
        if place.main != path {
            bail!(Refusal(format!("{} holds no tasks; leave out --task", shown(path))));
        }
        let (change, ()) = self.update(&place, dry_run, |opened| {
            let old = opened.subject.with_text(text.clone(), &opened.view);
            let restored = restore::tasks(&opened.subject, old.cx(opened.facts()), lines).map_err(Refusal)?;
            Ok((restored.viewed.doc.as_str().to_owned(), ()))
        })?;
        Ok(Restored { change, replaced: None })
    }

    fn restore_file(&self, path: &Path, text: &str, dry_run: bool) -> Result<Restored> {
        if !dry_run && let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(|| format!("can't write {}", shown(folder)))?;
        }
        let (change, replaced) = self.writer(dry_run).update_or_create(path, |current| {
            let mut replaced = None;
            if !dry_run && !current.is_empty() && current != text {
                // An agent's sandbox may keep it from the cache, which must not keep it from mending.
                replaced = Snapshots::of_user().and_then(|snapshots| snapshots.keep_text(current)).ok();
            }
            Ok((text.to_owned(), replaced))
        })?;
        Ok(Restored { change, replaced })
    }

    /// The plan that `path` is a part of once it holds `text`.
    fn place_with(&self, path: &Path, text: &str) -> Result<Place> {
        let view = self.view();
        let texts = EarlierTexts::from([(path.to_owned(), Some(Arc::new(Document::from_file(text))))]);
        let files = EarlierFiles { now: &view, texts: &texts };
        let config = Config::find(path, &view)?;
        match crate::workspace::place(path, &config, &files) {
            Some(place) if could_be_plan_file(path) => Ok(place),
            _ => bail!(Refusal(format!("{} is no file of a plan", shown(path)))),
        }
    }
}

/// `version` is one of the hook's snapshots, a commit or a blob.
fn earlier_text(path: &Path, version: &str) -> Result<String> {
    if let Some(digest) = Digest::parse(version)
        && let Ok(text) = Snapshots::of_user().and_then(|snapshots| snapshots.text(digest))
    {
        return Ok(text);
    }
    let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(path);
    let in_commit = format!("{version}:./{}", relative_to(folder, path));
    match read_blobs(folder, &[&in_commit]).or_else(|_| read_blobs(folder, &[version])) {
        Ok(mut texts) => Ok(texts.remove(0)),
        Err(_) => bail!(
            "{} is neither a commit that has {}, nor a snapshot; the hook keeps those for a day",
            quoted(version),
            shown(path)
        ),
    }
}
