//! Plans that show a format and are nobody's work: templates, examples and fixtures.

use std::path::{Path, PathBuf};

use crate::text::words::folded;

const FOLDERS: [&str; 14] = [
    "template",
    "templates",
    "example",
    "examples",
    "sample",
    "samples",
    "sample output",
    "fixture",
    "fixtures",
    "test fixtures",
    "testdata",
    "test data",
    "evals",
    "snapshots",
];
/// A plan's own folder is named for its feature, which may well be `templates`.
const PLAN_NAMES: [&str; 3] = ["template", "example", "sample"];

/// The folder that makes a sample of the plan at `root`, unless a search began inside it.
pub fn holding<'a>(root: &'a Path, searched: &[PathBuf]) -> Option<&'a str> {
    let ways = searched.iter().filter_map(|start| root.strip_prefix(start).ok());
    folder(ways.min_by_key(|way| way.as_os_str().len())?)
}

/// `root` is a path from where the search began.
fn folder(root: &Path) -> Option<&str> {
    let mut names = root.iter().filter_map(|name| name.to_str());
    let own_name = names.next_back()?;
    if let Some(above) = names.find(|name| FOLDERS.contains(&folded(name).as_str())) {
        return Some(above);
    }
    let unnumbered = folded(own_name.trim_start_matches('0'));
    if PLAN_NAMES.contains(&unnumbered.as_str()) { Some(own_name) } else { None }
}
