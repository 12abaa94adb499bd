//! The folder in which a call acts. An agent may move to another worktree, and leave its server behind.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::disk::{current_folder, enter_folder};
use crate::git::Checkout;
use crate::text::words::printable;
use crate::workspace::Boundary;
use crate::workspace::scope::repository_root;

/// Where the server was started.
pub struct Launch {
    folder: PathBuf,
    /// The top of its repository, or else the folder itself.
    root: PathBuf,
    /// It is read at the start, since that worktree may be removed while others are in use.
    checkout: Option<Checkout>,
}

/// A call's stay in a folder. The current folder is the whole process's, so only one may exist at a time.
pub struct Visit<'a> {
    pub boundary: Boundary,
    launch: &'a Launch,
}

impl Launch {
    pub fn here() -> Self {
        let root = repository_root().unwrap_or_else(current_folder);
        Self { folder: current_folder(), checkout: Checkout::at(&root), root }
    }

    pub fn visit(&self, directory: Option<&Path>) -> Result<Visit<'_>> {
        let boundary = match &self.checkout {
            Some(checkout) => Boundary::of_repository(checkout),
            None => Boundary::of_folder(&self.root),
        };
        let folder = directory.map_or(self.folder.clone(), |directory| self.folder.join(directory));
        let failure = || format!("can't act in {}", printable(&folder.to_string_lossy()));
        boundary.admit_as_current(&folder).with_context(failure)?;
        enter_folder(&folder).with_context(failure)?;
        Ok(Visit { boundary, launch: self })
    }
}

impl Drop for Visit<'_> {
    /// Windows does not let a worktree be removed while a process is in it.
    fn drop(&mut self) {
        _ = enter_folder(&self.launch.folder);
    }
}
