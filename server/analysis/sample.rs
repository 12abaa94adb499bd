//! Plans that show a format and are nobody's work: templates, examples, fixtures and old copies.

use std::path::{Path, PathBuf};

use crate::text::words::folded;

const FOLDERS: [&str; 18] = [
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
    "test",
    "tests",
    "testsuite",
    "vendor",
    "third party",
];
/// One of these names an old copy, alone or beside one of [`DOCUMENT_WORDS`], as in `docs_old`.
const OLD_WORDS: [&str; 6] = ["archive", "archived", "backup", "backups", "bak", "old"];
const DOCUMENT_WORDS: [&str; 7] = ["doc", "docs", "plan", "plans", "spec", "specs", "tasks"];
/// A plan's own name is its feature's, which may well be `templates`.
const PLAN_NAMES: [&str; 3] = ["template", "example", "sample"];
const FILE_WORDS: [&str; 4] = ["tasks", "fix", "plan", "md"];

/// The name that makes a sample of the plan at `root`, unless a search began inside it.
pub fn holding<'a>(root: &'a Path, searched: &[PathBuf]) -> Option<&'a str> {
    let ways = searched.iter().filter_map(|start| root.strip_prefix(start).ok());
    telling_name(ways.min_by_key(|way| way.as_os_str().len())?)
}

/// `root` is a path from where the search began.
fn telling_name(root: &Path) -> Option<&str> {
    let mut names = root.iter().filter_map(|name| name.to_str());
    let own_name = names.next_back()?;
    if let Some(above) = names.find(|name| is_telling_folder(&folded(name))) {
        return Some(above);
    }
    // The plan's own name may tell, as `000-template` or `sample-tasks.md` does.
    let words = folded(own_name.trim_start_matches('0'));
    let words: Vec<&str> = words.split(' ').filter(|word| !FILE_WORDS.contains(word)).collect();
    match words[..] {
        [word] if PLAN_NAMES.contains(&word) => Some(own_name),
        _ => None,
    }
}

fn is_telling_folder(words: &str) -> bool {
    let rest: Vec<&str> = words.split(' ').filter(|word| !DOCUMENT_WORDS.contains(word)).collect();
    FOLDERS.contains(&words) || matches!(rest[..], [word] if OLD_WORDS.contains(&word))
}
