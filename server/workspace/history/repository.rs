//! One repository's plans as they were at a commit. All paths here are real: no link lies on the way.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{self, ChangedFile};
use crate::analysis::since;
use crate::dialects::could_be_plan_file;
use crate::model::Files;
use crate::syntax::Document;
use crate::workspace::{Workspace, has_extension};

#[derive(Default)]
pub struct RepositoryHistory {
    /// `None` before the first commit.
    pub base: Option<String>,
    /// The earlier text of each changed file, by its path today.
    pub earlier: FxHashMap<PathBuf, Arc<Document>>,
    /// For each title, the changed or new files that have gained it.
    gainers: FxHashMap<String, Vec<PathBuf>>,
}

impl RepositoryHistory {
    /// `plans` are the files of this repository that will be checked.
    pub fn read(workspace: &Workspace, root: &Path, base: String, plans: &BTreeSet<PathBuf>) -> Result<Self> {
        // A link may lead to a file of any name.
        let odd_names: Vec<PathBuf> =
            plans.iter().filter(|path| !could_be_plan_file(path)).cloned().collect();
        let mut changed = changes::since(root, &base, &odd_names)?;
        changed.retain(|file| {
            has_extension(&file.path, "md") || plans.contains(&file.path) || !file.path.exists()
        });
        let earlier = read_earlier(root, &changed)?;
        let mut history = Self { base: Some(base), earlier, gainers: FxHashMap::default() };
        history.note_gains(workspace, changed);
        Ok(history)
    }

    pub fn is_gained_elsewhere(&self, title: &str, here: &Path) -> bool {
        self.gainers.get(title).is_some_and(|gainers| gainers.iter().any(|gainer| gainer != here))
    }

    fn note_gains(&mut self, workspace: &Workspace, changed: Vec<ChangedFile>) {
        let mut paths: BTreeSet<PathBuf> = changed.into_iter().map(|file| file.path).collect();
        // Archives are often ignored.
        let folders: FxHashSet<&Path> = self.earlier.keys().filter_map(|path| path.parent()).collect();
        let view = workspace.view();
        for folder in folders {
            paths.extend(view.list(&folder.join(".bak")));
        }
        let paths = Vec::from_iter(paths);
        let gains: Vec<_> = paths.par_iter().map(|path| self.gains(workspace, path)).collect();
        for (path, titles) in paths.iter().zip(gains) {
            for title in titles {
                self.gainers.entry(title).or_default().push(path.clone());
            }
        }
    }

    fn gains(&self, workspace: &Workspace, path: &Path) -> FxHashSet<String> {
        let mut titles = FxHashSet::default();
        // A link's titles are its target's, and count as gained only if they are new there.
        if has_extension(path, "md")
            && !path.is_symlink()
            && let Some(doc) = workspace.view().read(path)
        {
            titles.extend(since::titles(&doc));
        }
        if let Some(earlier) = self.earlier.get(path) {
            for title in since::titles(earlier) {
                titles.remove(&title);
            }
        }
        titles
    }
}

fn read_earlier(root: &Path, changed: &[ChangedFile]) -> Result<FxHashMap<PathBuf, Arc<Document>>> {
    let mut paths = Vec::new();
    let mut blobs = Vec::new();
    for file in changed {
        if let Some(blob) = &file.earlier_blob {
            paths.push(file.path.clone());
            blobs.push(blob.as_str());
        }
    }
    let documents = changes::read_blobs(root, &blobs)?.into_par_iter().map(Document::from_file).map(Arc::new);
    Ok(paths.into_par_iter().zip(documents).collect())
}
