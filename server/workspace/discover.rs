//! Walking folders for plans.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Error, anyhow};
use ignore::WalkBuilder;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Config, Workspace, shown};
use crate::dialects::{self, could_be_plan_file, is_archived};
use crate::model::Place;

#[derive(Default)]
pub struct Found {
    /// Each file or folder that belongs to a plan, sorted.
    pub members: Vec<(PathBuf, Place)>,
    pub folders: Vec<PathBuf>,
    /// Where the search began.
    pub searched: Vec<PathBuf>,
    pub errors: Vec<Error>,
}

impl Found {
    /// Each plan once.
    pub fn plans(&self) -> Vec<Place> {
        let mut seen = FxHashSet::default();
        self.members
            .iter()
            .map(|(_, place)| place)
            .filter(|place| seen.insert(&place.main))
            .cloned()
            .collect()
    }

    /// The files that can have findings: main files, and companions that are JSON or YAML.
    pub fn checked_files(&self) -> Vec<(PathBuf, Place)> {
        self.members.iter().filter(|(path, place)| is_checked(path, place)).cloned().collect()
    }
}

pub fn is_checked(path: &Path, place: &Place) -> bool {
    *path == place.main
        || path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("json") || end.eq_ignore_ascii_case("yaml"))
}

fn is_one_of(path: &Path, names: &[&str]) -> bool {
    path.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// No ignore rule hides these folders, or anything in them.
fn is_exempt(folder: &Path) -> bool {
    dialects::all().iter().any(|dialect| is_one_of(folder, dialect.layout.hidden_folders))
}

/// No ignore rule hides a file of this name.
fn is_exempt_file(path: &Path) -> bool {
    dialects::all().iter().any(|dialect| is_one_of(path, dialect.layout.hidden_files))
}

fn is_hidden(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether a walk of its folder would reach `path`.
pub fn is_walked(path: &Path) -> bool {
    let Some(folder) = path.parent() else { return false };
    let is_ignored =
        || !walker(folder).max_depth(Some(1)).build().flatten().any(|entry| entry.path() == path);
    is_exempt(path) || is_exempt_file(path) || !is_ignored()
}

fn walker(root: &Path) -> WalkBuilder {
    let is_in_hidden = root.ancestors().take(6).any(|above| is_hidden(above) && is_exempt(above));
    let honours_ignores = !is_in_hidden && !root.ancestors().take(2).any(is_exempt);
    let mut builder = WalkBuilder::new(root);
    builder.standard_filters(honours_ignores).hidden(false).require_git(false);
    builder.filter_entry(|entry| {
        entry.file_type().is_some_and(|kind| !kind.is_dir())
            || !(is_skipped(entry.path()) || is_exempt(entry.path()))
    });
    builder
}

fn is_skipped(folder: &Path) -> bool {
    (is_hidden(folder) && !is_exempt(folder))
        || is_one_of(folder, &["node_modules"])
        || (is_one_of(folder, &["archive"]) && is_archived(folder))
}

impl Workspace {
    /// `paths` are absolute. One that is a file is taken whatever ignores it.
    pub fn discover(&self, paths: &[PathBuf]) -> Found {
        let mut found = Found { searched: paths.to_vec(), ..Found::default() };
        let mut files = Vec::new();
        let mut walked = FxHashSet::default();
        for path in paths {
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => walk(path, &mut walked, &mut files, &mut found),
                Ok(_) => files.push(path.clone()),
                Err(error) => found.errors.push(anyhow!("can't read {}: {error}", shown(path))),
            }
        }
        files.extend(found.folders.iter().cloned());
        files.sort_by(|a, b| (a.parent(), a).cmp(&(b.parent(), b)));
        files.dedup();
        let locate = |siblings: &[PathBuf]| {
            let view = self.view();
            let (config, error) = Config::find_or_default(&siblings[0], &view);
            let located = siblings
                .par_iter()
                .filter_map(|path| Some((path.clone(), super::place(path, &config, &view)?)));
            (located.collect::<Vec<_>>(), error)
        };
        for (members, error) in
            files.par_chunk_by(|a, b| a.parent() == b.parent()).map(locate).collect::<Vec<_>>()
        {
            found.members.extend(members);
            let is_new =
                |error: &Error| found.errors.iter().all(|known| known.to_string() != error.to_string());
            found.errors.extend(error.filter(is_new));
        }
        // A link and its target are one file, and the name in `.ralph/` says more about it.
        found.members.sort_by(|a, b| a.0.cmp(&b.0));
        let mut real_paths = FxHashSet::default();
        found.members.retain(|(path, place)| {
            *path != place.main || real_paths.insert(fs::canonicalize(path).unwrap_or(path.clone()))
        });
        found
    }
}

fn walk(root: &Path, walked: &mut FxHashSet<PathBuf>, files: &mut Vec<PathBuf>, found: &mut Found) {
    // Only exempt folders are followed through links, and each once, so a loop ends.
    if !walked.insert(fs::canonicalize(root).unwrap_or(root.to_owned())) {
        return;
    }
    let mut exempt = Vec::new();
    for entry in walker(root).build() {
        match entry {
            Ok(entry) if entry.depth() == 0 || entry.file_type().is_some_and(|kind| kind.is_dir()) => {
                for path in
                    fs::read_dir(entry.path()).into_iter().flatten().flatten().map(|inside| inside.path())
                {
                    if is_exempt(&path) && path.is_dir() {
                        exempt.push(path);
                    } else if is_exempt_file(&path) && path.is_file() {
                        files.push(path);
                    }
                }
                found.folders.push(entry.into_path());
            }
            Ok(entry)
                if could_be_plan_file(entry.path())
                    && (entry.file_type().is_some_and(|kind| kind.is_file()) || entry.path().is_file()) =>
            {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            Err(ignore::Error::WithPath { path, err }) if err.is_io() => {
                let cause = err.io_error().map_or(io::ErrorKind::Other, io::Error::kind);
                found.errors.push(anyhow!("can't read {}: {cause}", shown(&path)))
            }
            Err(error) if error.is_io() && !error.is_partial() => {
                found.errors.push(anyhow!("can't read {error}"))
            }
            Err(_) => {}
        }
    }
    exempt.iter().for_each(|folder| walk(folder, walked, files, found));
}
