//! Paths as commands take and print them.

use std::path::{Component, Path, PathBuf};
use std::sync::{LazyLock, PoisonError, RwLock};

use crate::text::words::printable;

/// A report may name thousands of paths, so the system is not asked for each.
static CURRENT: LazyLock<RwLock<PathBuf>> = LazyLock::new(|| RwLock::new(current_folder()));

/// The path without `.` and `..`. Links are not followed, since a file's name decides its dialect.
pub fn absolute(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match component {
            Component::ParentDir => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}

/// Relative to the current folder, with forward slashes.
pub fn relative(path: &Path) -> String {
    relative_to(&CURRENT.read().unwrap_or_else(PoisonError::into_inner), path)
}

pub fn relative_to(folder: &Path, path: &Path) -> String {
    let path = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".into() } else { text }
}

pub fn serialize_relative<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&relative(path))
}

/// A path for a message.
pub fn shown(path: &Path) -> String {
    printable(&relative(path)).into_owned()
}

/// As [`shown`], where a lone `.` would pass for a full stop.
pub fn shown_in_sentence(path: &Path) -> String {
    let text = shown(path);
    if text == "." { "this folder".into() } else { text }
}

/// The path with every link followed, as far as the path exists.
pub fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| location(path))
}

/// The path with the links followed that lead to its folder.
pub fn location(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => path.to_owned(),
    }
}

pub fn current_folder() -> PathBuf {
    absolute(Path::new("."))
}

/// Changes the current folder of every thread.
pub fn enter_folder(folder: &Path) -> std::io::Result<()> {
    std::env::set_current_dir(real(folder))?;
    *CURRENT.write().unwrap_or_else(PoisonError::into_inner) = current_folder();
    Ok(())
}

pub fn is_home(folder: &Path) -> bool {
    std::env::home_dir().is_some_and(|home| same_file::is_same_file(home, folder).unwrap_or(false))
}
