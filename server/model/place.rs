use std::path::{Path, PathBuf};

use super::{Dialect, Files};
use crate::text::words::one_line;

/// Which plan a file belongs to.
#[derive(Clone)]
pub struct Place {
    pub dialect: &'static Dialect,
    /// The plan's folder, or its file where it is one file.
    pub root: PathBuf,
    /// The file that holds the tasks. It need not exist yet.
    pub main: PathBuf,
    /// The file only happens to hold boxes, as a `TODO.md` does. Nobody has asked for it to be held to rules.
    pub is_plain_file: bool,
}

impl Place {
    pub fn new(dialect: &'static Dialect, root: PathBuf, main: PathBuf) -> Self {
        Self { dialect, root, main, is_plain_file: false }
    }

    pub fn file(dialect: &'static Dialect, path: &Path) -> Self {
        Self::new(dialect, path.to_owned(), path.to_owned())
    }

    pub fn folder(dialect: &'static Dialect, root: &Path, main: &str, files: &dyn Files) -> Self {
        Self::new(dialect, root.to_owned(), files.find(root, main).unwrap_or_else(|| root.join(main)))
    }

    /// The folder of the main file.
    pub fn home(&self) -> &Path {
        self.main.parent().unwrap_or(&self.main)
    }

    pub fn slug(&self) -> String {
        let name = if self.root == self.main { self.root.file_stem() } else { self.root.file_name() };
        one_line(&name.unwrap_or_default().to_string_lossy())
    }
}
