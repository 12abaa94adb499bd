//! The paths that `check` is about.

use std::path::{Path, PathBuf};

use crate::workspace::absolute;

pub fn paths(given: &[PathBuf]) -> Vec<PathBuf> {
    if given.is_empty() {
        return vec![absolute(Path::new("."))];
    }
    given.iter().map(|path| absolute(path)).collect()
}
