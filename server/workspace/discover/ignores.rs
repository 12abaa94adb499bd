//! The ignore files that apply in a folder. The walker of the `ignore` crate would open a named pipe
//! called `.gitignore` and wait for ever, so only its matcher is used.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::git::{exclude_file, is_repository};

const KINDS: usize = 3;

/// A folder's ignore files, the strongest kind first. Among files of one kind, the deepest is the strongest.
fn ignore_files(folder: &Path) -> [Option<PathBuf>; KINDS] {
    [Some(folder.join(".ignore")), Some(folder.join(".gitignore")), exclude_file(folder)]
}

#[derive(Clone)]
pub struct Ignores {
    /// The ignore files of each kind, from the top folder down.
    files: [Vec<Rc<Gitignore>>; KINDS],
    global: Rc<Gitignore>,
}

impl Ignores {
    /// What applies to the entries of `folder`. As in git, nothing above its repository counts.
    pub fn inside(folder: &Path) -> Self {
        match folder.parent() {
            Some(parent) if !is_repository(folder) => Self::inside(parent).entering(folder),
            _ => Self { files: Default::default(), global: Rc::new(Gitignore::global().0) }.entering(folder),
        }
    }

    /// `folder` belongs to the same repository.
    pub fn entering(&self, folder: &Path) -> Self {
        let mut inside = self.clone();
        for (path, files) in ignore_files(folder).into_iter().zip(&mut inside.files) {
            let Some(path) = path.filter(|path| path.is_file()) else { continue };
            let mut builder = GitignoreBuilder::new(folder);
            // As in git, a malformed line is passed over and the others count.
            builder.add(path);
            if let Ok(file) = builder.build() {
                files.push(Rc::new(file));
            }
        }
        inside
    }

    pub fn hides(&self, path: &Path, is_folder: bool) -> bool {
        let strongest_first = self.files.iter().flat_map(|files| files.iter().rev()).chain([&self.global]);
        for file in strongest_first {
            let verdict = file.matched(path, is_folder);
            if !verdict.is_none() {
                return verdict.is_ignore();
            }
        }
        false
    }
}
