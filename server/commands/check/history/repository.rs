//! One repository's plans as they were at a commit. All paths here are real: no link lies on the way.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::reverts::{self, Revert};
use crate::compare;
use crate::dialects::{could_be_plan_file, is_archived};
use crate::git::{self, DiffEntry};
use crate::identity::Digest;
use crate::model::{Files, has_extension};
use crate::syntax::Document;
use crate::workspace::Workspace;

pub struct EarlierFile {
    /// Where the file was then.
    pub path: PathBuf,
    pub doc: Arc<Document>,
    pub blob: String,
    pub is_newly_archived: bool,
    pub reverts: Vec<Revert>,
}

#[derive(Default)]
pub struct RepositoryHistory {
    /// The commit that is compared with, or `None` before the first commit.
    pub base: Option<String>,
    /// The earlier text of each changed file, by its path today.
    pub earlier: FxHashMap<PathBuf, EarlierFile>,
    /// The files that the commit lacks.
    pub added: BTreeSet<PathBuf>,
    /// For each title, the changed or new files that have gained it.
    gainers: FxHashMap<Digest, Vec<PathBuf>>,
}

impl RepositoryHistory {
    /// `plans` are the files of this repository that will be checked.
    pub fn read(workspace: &Workspace, root: &Path, base: String, plans: &BTreeSet<PathBuf>) -> Result<Self> {
        // A link may lead to a file of any name.
        let odd_names: Vec<PathBuf> =
            plans.iter().filter(|path| !could_be_plan_file(path)).cloned().collect();
        let mut changed = git::changed_files(root, &base, &["md", "json"], &odd_names)?;
        let view = workspace.view();
        changed.retain(|file| {
            has_extension(&file.path, "md") || plans.contains(&file.path) || !view.exists(&file.path)
        });
        let mut earlier = read_earlier(root, &changed)?;
        // A partial clone may lack these texts. The comparison itself can do without them.
        if let Err(error) = reverts::note(root, &base, &mut earlier) {
            (workspace.warn)(&format!(
                "can't read git's reverts, so work that was reverted on purpose may be reported as lost: {error:#}"
            ));
        }
        let mut history = Self { base: Some(base), earlier, ..Self::default() };
        history.follow_to_archives(workspace, &changed);
        let new_files = changed.iter().filter(|file| file.old_blob.is_none()).map(|file| file.path.clone());
        history.added = new_files.filter(|path| !history.earlier.contains_key(path)).collect();
        history.note_gains(workspace, changed);
        Ok(history)
    }

    pub fn is_gained_elsewhere(&self, title: Digest, here: &Path) -> bool {
        self.gainers.get(&title).is_some_and(|gainers| gainers.iter().any(|gainer| gainer != here))
    }

    /// Git sees no rename until both its ends are staged.
    fn follow_to_archives(&mut self, workspace: &Workspace, changed: &[DiffEntry]) {
        for DiffEntry { path, .. } in changed {
            if let Some(copy) = self.archived_copy(workspace, path, changed)
                && let Some(earlier) = self.earlier.remove(path)
            {
                self.earlier.insert(copy, EarlierFile { is_newly_archived: true, ..earlier });
            }
        }
    }

    /// The new file in an archive that a deleted main file has become.
    fn archived_copy(&self, workspace: &Workspace, path: &Path, changed: &[DiffEntry]) -> Option<PathBuf> {
        if workspace.view().exists(path) || is_archived(path) {
            return None;
        }
        let earlier = self.earlier.get(path)?;
        let place = workspace.open_if_main(path, earlier.doc.clone())?.subject.place;
        let is_new =
            |copy: &PathBuf| changed.iter().any(|file| file.path == *copy && file.old_blob.is_none());
        compare::archived_copies(&place, &workspace.view()).into_iter().rfind(is_new)
    }

    fn note_gains(&mut self, workspace: &Workspace, changed: Vec<DiffEntry>) {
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

    fn gains(&self, workspace: &Workspace, path: &Path) -> Vec<Digest> {
        let view = workspace.view();
        // A link's titles are its target's, and count as gained only if they are new there.
        if has_extension(path, "md")
            && !view.is_link(path)
            && let Some(doc) = view.read(path)
        {
            return compare::gained(self.earlier.get(path).map(|file| &*file.doc), &doc);
        }
        Vec::new()
    }
}

fn read_earlier(root: &Path, changed: &[DiffEntry]) -> Result<FxHashMap<PathBuf, EarlierFile>> {
    let texts = git::read_blobs(root, changed.iter().filter_map(|file| file.old_blob.as_deref()))?;
    let mut earlier = FxHashMap::default();
    for file in changed {
        let Some(blob) = file.old_blob.as_deref() else { continue };
        let is_newly_archived =
            is_archived(&file.path) && file.renamed_from.as_ref().is_some_and(|from| !is_archived(from));
        let doc = Arc::new(Document::from_file(&texts[blob]));
        let path = file.renamed_from.as_ref().unwrap_or(&file.path).clone();
        earlier.insert(
            file.path.clone(),
            EarlierFile { path, doc, blob: blob.to_string(), is_newly_archived, reverts: Vec::new() },
        );
    }
    Ok(earlier)
}
