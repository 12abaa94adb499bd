//! Which folders and files a search for plans looks at.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, anyhow};
use rustc_hash::FxHashSet;

use super::Boundary;
use super::ignores::Ignores;
use crate::dialects::{self, could_be_plan_file, is_archive};
use crate::disk::shown;
use crate::git::{is_nested_worktree, is_repository};

/// How many folders, from a walk's root upward, are looked at to tell whether it lies in an exempt one.
/// A name such as `plans` says less than `.kiro`, since a whole project may lie below it.
const EXEMPT_REACH: usize = 2;
const HIDDEN_EXEMPT_REACH: usize = 6;

#[derive(Default)]
pub struct Walk {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub errors: Vec<Error>,
    /// The paths that the user has named.
    named: Vec<PathBuf>,
    real_roots: FxHashSet<PathBuf>,
    boundary: Boundary,
}

impl Walk {
    pub fn within(boundary: Boundary, named: &[PathBuf]) -> Self {
        Self { boundary, named: named.to_vec(), ..Self::default() }
    }

    pub fn add_tree(&mut self, root: &Path) {
        if let Err(error) = self.boundary.admit(root) {
            return self.errors.push(error);
        }
        // Only exempt folders are followed through links, and each once, so a loop ends.
        if self.real_roots.insert(fs::canonicalize(root).unwrap_or(root.to_owned())) {
            self.add_folder(root, ignores_inside(root).as_ref());
        }
    }

    fn add_folder(&mut self, folder: &Path, ignores: Option<&Ignores>) {
        self.folders.push(folder.to_owned());
        // The entries are collected, so that a deep tree does not keep a handle open for each level.
        let entries: Vec<_> = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| (entry.path(), entry.file_type())).collect(),
            Err(error) => return self.errors.push(anyhow!("can't read {}: {}", shown(folder), error.kind())),
        };
        let skips_folders = is_agents_folder(folder) && !self.named.iter().any(|named| named == folder);
        for (path, kind) in entries {
            let Ok(kind) = kind else { continue };
            if is_exempt_folder(&path) && path.is_dir() && !is_archive(&path) {
                self.add_unless_copy(&path);
            } else if kind.is_dir() {
                if !skips_folders && is_reached(&path, true, ignores) {
                    self.enter(&path, ignores);
                }
            } else if is_wanted_file(&path, ignores) && (kind.is_file() || path.is_file()) {
                self.files.push(path);
            }
        }
    }

    /// The ignore rules start anew in each repository.
    fn enter(&mut self, folder: &Path, outside: Option<&Ignores>) {
        if is_repository(folder) {
            self.add_unless_copy(folder);
        } else {
            self.add_folder(folder, outside.map(|ignores| ignores.entering(folder)).as_ref());
        }
    }

    fn add_unless_copy(&mut self, root: &Path) {
        if !is_nested_worktree(root) {
            self.add_tree(root);
        }
    }
}

/// Whether a walk of its folder would reach `path`.
pub fn is_walked(path: &Path) -> bool {
    let Some(folder) = path.parent() else { return false };
    if is_nested_worktree(path) {
        return false;
    }
    if is_exempt_folder(path) || is_exempt_file(path) {
        return true;
    }
    let Ok(metadata) = path.symlink_metadata() else { return false };
    if metadata.is_dir() && is_agents_folder(folder) {
        return false;
    }
    is_reached(path, metadata.is_dir(), ignores_inside(folder).as_ref())
}

fn is_wanted_file(path: &Path, ignores: Option<&Ignores>) -> bool {
    is_exempt_file(path) || (could_be_plan_file(path) && is_reached(path, false, ignores))
}

fn is_reached(path: &Path, is_folder: bool, ignores: Option<&Ignores>) -> bool {
    let is_ignored = |path: &Path| ignores.is_some_and(|ignores| ignores.hides(path, is_folder));
    if is_folder && is_outer_folder(path) {
        // A rule such as `build/*` hides a folder of any name, and what lies there is a copy.
        return !is_ignored(path) || !is_ignored(&path.with_file_name("any-other-name"));
    }
    !(is_ignored(path) || (is_folder && is_skipped(path)))
}

/// `None` where ignore files do not count.
fn ignores_inside(root: &Path) -> Option<Ignores> {
    for (height, folder) in root.ancestors().enumerate() {
        let reach = if is_hidden(folder) { HIDDEN_EXEMPT_REACH } else { EXEMPT_REACH };
        if height < reach && is_exempt_folder(folder) {
            return None;
        }
        if is_repository(folder) {
            break;
        }
    }
    Some(Ignores::inside(root))
}

/// No ignore rule hides these folders, or anything in them.
fn is_exempt_folder(folder: &Path) -> bool {
    dialects::all().iter().any(|dialect| is_one_of(folder, dialect.layout.hidden_folders))
}

fn is_outer_folder(folder: &Path) -> bool {
    dialects::all().iter().any(|dialect| is_one_of(folder, dialect.layout.outer_folders))
}

/// A folder such as `.claude` holds prompts, plugins and copies of the project, and among them few plans.
fn is_agents_folder(folder: &Path) -> bool {
    is_hidden(folder) && is_outer_folder(folder) && !is_repository(folder)
}

/// No ignore rule hides a file of this name.
fn is_exempt_file(path: &Path) -> bool {
    dialects::all().iter().any(|dialect| is_one_of(path, dialect.layout.hidden_files))
}

fn is_skipped(folder: &Path) -> bool {
    is_hidden(folder) || is_archive(folder) || is_one_of(folder, &["node_modules"])
}

fn is_hidden(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_one_of(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| {
        let mut own_names = path.iter().rev();
        ending.rsplit('/').all(|name| own_names.next().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    })
}
