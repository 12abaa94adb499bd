//! A project's plan files and their texts. Keeping it current takes one `stat` for each, and no walk.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Workspace;
use super::discover::{is_checked, is_walked};
use super::snapshots::{self, Content, Digest, Shelf, Snapshots};
use crate::dialects::could_be_plan_file;
use crate::disk::is_within_clock_tick;
use crate::git::is_repository;

/// A plan that appears far from the others is found by the next walk.
const WALK_PERIOD: Duration = Duration::from_secs(10 * 60);
/// Of the folders without a plan that a walk finds, the topmost are watched for a first one.
const MOST_OTHER_FOLDERS: usize = 24;

#[derive(Clone, Serialize, Deserialize)]
pub struct PlanIndex {
    root: PathBuf,
    walked: SystemTime,
    pub files: Vec<PlanFile>,
    folders: Vec<WatchedFolder>,
}

/// The digest is `None` while the file is too new for its time to be trusted.
type MetadataDigest = Option<Digest>;

#[derive(Clone, Serialize, Deserialize)]
pub struct PlanFile {
    pub path: PathBuf,
    stamp: MetadataDigest,
    pub content: Content,
}

#[derive(Clone, Serialize, Deserialize)]
struct WatchedFolder {
    path: PathBuf,
    stamp: MetadataDigest,
    /// The names of the entries that could be or hold a plan, joined by slashes.
    entries: String,
}

impl PlanIndex {
    pub fn current(snapshots: &Snapshots, root: &Path) -> Result<Self> {
        match snapshots.read::<Self>(Shelf::INDEXES, Digest::of(root)) {
            Some(mut index) if snapshots::age_of(index.walked) < WALK_PERIOD => {
                index.refresh(snapshots)?;
                Ok(index)
            }
            _ => Self::walk(snapshots, root),
        }
    }

    pub fn walk(snapshots: &Snapshots, root: &Path) -> Result<Self> {
        let mut index =
            Self { root: root.to_owned(), walked: SystemTime::now(), files: Vec::new(), folders: Vec::new() };
        // A walk from here would cross everything that the user has.
        if root.parent().is_some() && std::env::home_dir().as_deref() != Some(root) {
            index.add(snapshots, &[root.to_owned()])?;
        }
        index.save(snapshots)?;
        Ok(index)
    }

    /// Brings the index up to date, and says whether anything had changed.
    pub fn refresh(&mut self, snapshots: &Snapshots) -> Result<bool> {
        let mut has_changed = false;
        for file in &mut self.files {
            let stamp = stamp(&file.path);
            if stamp.is_none() || stamp != file.stamp {
                file.stamp = stamp;
                file.content = Content::keep(snapshots, &file.path)?;
                has_changed = true;
            }
        }
        let mut arrivals = Vec::new();
        for folder in &mut self.folders {
            let stamp = stamp(&folder.path);
            if stamp.is_none() || stamp != folder.stamp {
                let now = WatchedFolder::list(folder.path.clone());
                arrivals.extend(now.arrivals_since(folder));
                *folder = now;
                has_changed = true;
            }
        }
        if has_changed {
            self.files.retain(|file| file.content != Content::Absent);
            self.folders.retain(|folder| folder.stamp.is_some() || folder.path.is_dir());
            self.add(snapshots, &arrivals)?;
            self.save(snapshots)?;
        }
        Ok(has_changed)
    }

    /// Adds the plans that are, or lie below, `paths`.
    fn add(&mut self, snapshots: &Snapshots, paths: &[PathBuf]) -> Result<()> {
        if paths.is_empty() {
            return Ok(());
        }
        let mut found = Workspace::from_environment().discover(paths);
        found.folders.sort_by_cached_key(|folder| folder.components().count());
        let mut folders: BTreeSet<&Path> = BTreeSet::new();
        folders.extend(found.folders.iter().take(MOST_OTHER_FOLDERS).map(PathBuf::as_path));
        let mut files = BTreeSet::new();
        for (path, place) in &found.members {
            // No rule reads the files deeper in a plan's folder.
            if (path.parent() == Some(place.home()) || is_checked(path, place)) && path.is_file() {
                files.insert(path.as_path());
                folders.extend(path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.root)));
            }
        }
        for known in &self.files {
            files.remove(known.path.as_path());
        }
        for known in &self.folders {
            folders.remove(known.path.as_path());
        }
        // JSON can't hold the other paths.
        for path in files.into_iter().filter(|path| path.to_str().is_some()) {
            let stamp = stamp(path);
            self.files.push(PlanFile {
                path: path.to_owned(),
                stamp,
                content: Content::keep(snapshots, path)?,
            });
        }
        for path in folders.into_iter().filter(|path| path.to_str().is_some()) {
            self.folders.push(WatchedFolder::list(path.to_owned()));
        }
        Ok(())
    }

    fn save(&self, snapshots: &Snapshots) -> Result<()> {
        snapshots.write(Shelf::INDEXES, Digest::of(&self.root), self)
    }
}

impl WatchedFolder {
    fn list(path: PathBuf) -> Self {
        let stamp = stamp(&path);
        let mut names = Vec::new();
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
            if let Ok(name) = entry.file_name().into_string()
                && (!is_file || could_be_plan_file(Path::new(&name)))
            {
                names.push(name);
            }
        }
        Self { path, stamp, entries: names.join("/") }
    }

    /// A new clone is another project.
    fn arrivals_since(&self, before: &Self) -> Vec<PathBuf> {
        let known: BTreeSet<&str> = before.entries.split('/').collect();
        let mut arrivals = Vec::new();
        for name in self.entries.split_terminator('/').filter(|name| !known.contains(name)) {
            let path = self.path.join(name);
            if is_walked(&path) && !is_repository(&path) {
                arrivals.push(path);
            }
        }
        arrivals
    }
}

fn stamp(path: &Path) -> MetadataDigest {
    let metadata = path.metadata().ok()?;
    let modified = metadata.modified().ok()?;
    if is_within_clock_tick(modified, SystemTime::now()) {
        return None;
    }
    // `cp -p` and `mv` bring another text with an old time, but the time of the last change moves on.
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    Some(Digest::of((modified, metadata.len(), identity)))
}
