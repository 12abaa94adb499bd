//! Reading paths. Names match in any letter case.

use crate::model::name_of;
use std::path::{Path, PathBuf};

pub use crate::model::has_extension;

pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub fn lower_name(path: &Path) -> String {
    name_of(path).to_lowercase()
}

/// Whether the last components of `path` are `names`.
pub fn ends_in(path: &Path, names: &[&str]) -> bool {
    let mut ancestors = path.ancestors();
    for name in names.iter().rev() {
        if !ancestors.next().is_some_and(|ancestor| is_named(ancestor, name)) {
            return false;
        }
    }
    true
}

/// The entry of the nearest folder called `names` that is or holds `path`.
pub fn entry_of(path: &Path, names: &[&str]) -> Option<PathBuf> {
    for entry in path.ancestors() {
        if ends_in(entry.parent()?, names) {
            return Some(entry.to_owned());
        }
    }
    None
}
