//! Which files have to be analysed again when a path changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::workspace::watch::below;

/// The maps hold only what the newest analysis of each file looked at.
#[derive(Default)]
pub struct Dependencies {
    by_file: FxHashMap<Arc<Path>, FxHashSet<PathBuf>>,
    dependents: BTreeMap<PathBuf, FxHashSet<Arc<Path>>>,
    has_dropped_paths: bool,
}

impl Dependencies {
    pub fn set(&mut self, file: &Path, paths: FxHashSet<PathBuf>) {
        let file: Arc<Path> = file.into();
        let old_paths = self.by_file.remove(&file).unwrap_or_default();
        for path in old_paths.difference(&paths) {
            self.remove_dependent(path, &file);
        }
        for path in paths.difference(&old_paths) {
            self.dependents.entry(path.clone()).or_default().insert(file.clone());
        }
        if !paths.is_empty() {
            self.by_file.insert(file, paths);
        }
    }

    pub fn remove(&mut self, file: &Path) {
        self.set(file, FxHashSet::default());
    }

    pub fn has(&self, file: &Path, dependency: &Path) -> bool {
        self.by_file.get(file).is_some_and(|paths| paths.contains(dependency))
    }

    pub fn dependents_of(&self, path: &Path) -> Vec<PathBuf> {
        self.dependents.get(path).into_iter().flatten().map(|file| file.to_path_buf()).collect()
    }

    /// The files that depend on `top` or on anything in it.
    pub fn dependents_below(&self, top: &Path) -> Vec<PathBuf> {
        let files: FxHashSet<&Arc<Path>> =
            below(&self.dependents, top).flat_map(|(_, files)| files).collect();
        files.into_iter().map(|file| file.to_path_buf()).collect()
    }

    pub fn has_any_below(&self, top: &Path) -> bool {
        below(&self.dependents, top).next().is_some()
    }

    /// Whether a path has lost its last dependent since this was last asked.
    pub fn take_has_dropped_paths(&mut self) -> bool {
        std::mem::take(&mut self.has_dropped_paths)
    }

    fn remove_dependent(&mut self, path: &Path, file: &Path) {
        let Some(files) = self.dependents.get_mut(path) else { return };
        files.remove(file);
        if files.is_empty() {
            self.dependents.remove(path);
            self.has_dropped_paths = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_dependencies_of_a_file_are_kept() {
        let mut dependencies = Dependencies::default();
        let file = Path::new("tasks.md");
        for typed in ["src/m", "src/ma", "src/main.rs"] {
            dependencies.set(file, FxHashSet::from_iter([typed.into()]));
        }
        assert_eq!(dependencies.dependents.keys().collect::<Vec<_>>(), [Path::new("src/main.rs")]);
        assert_eq!(dependencies.dependents_below(Path::new("src")), [file]);

        dependencies.remove(file);
        assert!(dependencies.dependents.is_empty() && dependencies.by_file.is_empty());
    }
}
