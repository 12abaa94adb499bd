//! Finding the plans below some paths.

mod ignores;
mod walk;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, anyhow};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use walk::Walk;
pub use walk::is_walked;

use super::{Boundary, Config, Workspace};
use crate::analysis::sample;
use crate::disk::shown;
use crate::model::{Place, has_extension};

#[derive(Default)]
pub struct Discovery {
    /// Each file or folder that belongs to a plan, sorted.
    pub members: Vec<(PathBuf, Place)>,
    pub folders: Vec<PathBuf>,
    /// Where the search began.
    pub searched: Vec<PathBuf>,
    pub errors: Vec<Error>,
}

impl Discovery {
    /// The plans that the members belong to, each once. Plain files come last.
    pub fn plans(&self) -> Vec<Place> {
        let mut seen = FxHashSet::default();
        let mut plans = Vec::new();
        for (_, place) in &self.members {
            if seen.insert(&place.main) {
                plans.push(place.clone());
            }
        }
        plans.sort_by_key(|place| place.is_plain_file);
        plans
    }

    /// The plain files whose items are not offered, since they were not named and there is a real plan.
    pub fn set_aside(&self) -> FxHashSet<&Path> {
        let places = || self.members.iter().map(|(_, place)| place);
        if places().all(|place| place.is_plain_file || sample::holding(&place.root, &self.searched).is_some())
        {
            return FxHashSet::default();
        }
        let unnamed = places().filter(|place| place.is_plain_file && !self.searched.contains(&place.main));
        unnamed.map(|place| place.main.as_path()).collect()
    }

    /// The files that can have findings: main files, and companions that are JSON or YAML.
    pub fn checked_files(&self) -> Vec<(PathBuf, Place)> {
        self.members.iter().filter(|(path, place)| is_checked(path, place)).cloned().collect()
    }
}

pub fn is_checked(path: &Path, place: &Place) -> bool {
    *path == place.main || has_extension(path, "json") || has_extension(path, "yaml")
}

impl Workspace {
    /// `paths` are absolute. One that is a file is taken whatever ignores it.
    pub fn discover(&self, paths: &[PathBuf]) -> Discovery {
        self.members_of(self.walk(paths, &[]), paths)
    }

    /// As [`Self::discover`], for paths that the user has named. Any Markdown with boxes among them is a plan.
    pub fn discover_named(&self, paths: &[PathBuf]) -> Discovery {
        let mut found = self.members_of(self.walk(paths, paths), paths);
        let view = self.view();
        for path in paths {
            if let Err(position) = found.members.binary_search_by(|(member, _)| member.cmp(path))
                && view.place_of(path).is_none()
                && let Some(place) = view.plain_file_at(path)
            {
                found.members.insert(position, (path.clone(), place));
            }
        }
        found
    }

    /// The Markdown files with boxes below `paths` that belong to no plan, sorted.
    pub fn passed_over(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let has_boxes = |path: &PathBuf| {
            let view = self.view();
            view.place_of(path).is_none() && view.plain_file_at(path).is_some()
        };
        let mut files: Vec<PathBuf> =
            self.walk(paths, paths).files.into_par_iter().filter(has_boxes).collect();
        files.sort();
        files
    }

    fn walk(&self, paths: &[PathBuf], named: &[PathBuf]) -> Walk {
        let mut walk = Walk::within(self.boundary.clone(), named);
        for path in paths {
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => walk.add_tree(path),
                Ok(_) => walk.files.push(path.clone()),
                Err(error) => walk.errors.push(anyhow!("can't read {}: {error}", shown(path))),
            }
        }
        walk
    }

    fn members_of(&self, mut walk: Walk, paths: &[PathBuf]) -> Discovery {
        let mut candidates = walk.files;
        candidates.extend(walk.folders.iter().cloned());
        let Discovery { members, mut errors, .. } = self.locate_all(candidates);
        walk.errors.append(&mut errors);
        Discovery { members, folders: walk.folders, searched: paths.to_vec(), errors: walk.errors }
    }

    /// Those of these files and folders that belong to a plan.
    pub fn locate_all(&self, mut candidates: Vec<PathBuf>) -> Discovery {
        candidates.sort_by(|a, b| (a.parent(), a).cmp(&(b.parent(), b)));
        candidates.dedup();
        let by_folder = candidates.par_chunk_by(|a, b| a.parent() == b.parent());
        let parts: Vec<Discovery> = by_folder.map(|siblings| self.members_among(siblings)).collect();

        let mut found = Discovery::default();
        let mut messages = FxHashSet::default();
        for part in parts {
            found.members.extend(part.members);
            // A broken configuration is met once in every folder below it.
            found.errors.extend(part.errors.into_iter().filter(|error| messages.insert(error.to_string())));
        }
        found.members.sort_by(|a, b| a.0.cmp(&b.0));
        drop_second_names(&mut found.members);
        found
    }

    /// `siblings` share a folder, and so a configuration.
    fn members_among(&self, siblings: &[PathBuf]) -> Discovery {
        let view = self.view();
        let (config, error) = Config::find_or_default(&siblings[0], &view);
        let member = |path: &PathBuf| Some((path.clone(), config.place(path, &view)?));
        let members = siblings.par_iter().filter_map(member).collect();
        Discovery { members, errors: Vec::from_iter(error), ..Discovery::default() }
    }
}

/// A link and its target are one file. The name in `.ralph/` sorts first, and says more about it.
fn drop_second_names(members: &mut Vec<(PathBuf, Place)>) {
    let mut real_paths = FxHashSet::default();
    members.retain(|(path, place)| {
        *path != place.main || real_paths.insert(fs::canonicalize(path).unwrap_or(path.clone()))
    });
}
