//! What the files of a working tree hold. Staging or committing them changes nothing in the answer.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::checkout::is_repository;
use super::diff::REGULAR_MODE;
use super::unfiltered::Unfiltered;

/// A larger file that git has no id for is known by its size and time, since reading it would take long.
const MOST_BYTES_READ: u64 = 32 * 1024 * 1024;

#[derive(Clone, PartialEq, Eq)]
pub struct TreeFile {
    /// It differs for different contents.
    pub id: String,
    pub is_tracked: bool,
}

/// By their paths from `top`, the files that git tracks or would add, with those of the submodules.
pub fn working_tree(top: &Path) -> Result<BTreeMap<String, TreeFile>> {
    let git = Unfiltered::at(top)?;
    let mut files = BTreeMap::new();
    // The paths whose entry in the index does not say what they hold, and whether each is tracked.
    let mut unknown = BTreeMap::new();
    let (index, changed) = (
        git.run(&["ls-files", "-z", "--stage"], "")?,
        git.run(&["ls-files", "-z", "--modified", "--others", "--exclude-standard"], "")?,
    );
    for entry in index.split_terminator('\0') {
        let (fields, path) = entry.split_once('\t').context("git's list of files is malformed")?;
        match fields.split(' ').collect::<Vec<_>>()[..] {
            [mode, id, "0"] if mode.starts_with(REGULAR_MODE) => {
                files.insert(path.to_owned(), TreeFile { id: id.to_owned(), is_tracked: true });
            }
            _ => _ = unknown.insert(path, true),
        }
    }
    for path in changed.split_terminator('\0') {
        unknown.entry(path).or_insert(files.remove(path).is_some());
    }

    let mut unread = Vec::new();
    for (path, is_tracked) in unknown {
        let file = top.join(path);
        let Ok(metadata) = file.symlink_metadata() else { continue };
        let mut add = |id| files.insert(path.to_owned(), TreeFile { id, is_tracked });
        if metadata.is_symlink() {
            add(fs::read_link(&file)?.to_string_lossy().into_owned());
        } else if metadata.is_file() && metadata.len() > MOST_BYTES_READ {
            add(format!("{} {:?}", metadata.len(), metadata.modified().ok()));
        } else if metadata.is_file() {
            unread.push((path, is_tracked));
        } else if is_tracked && is_repository(&file) {
            // A repository that is not tracked, such as another agent's worktree, is no part of this one.
            files.extend(working_tree(&file)?.into_iter().map(|(inner, it)| (format!("{path}/{inner}"), it)));
        }
    }
    if !unread.is_empty() {
        let paths: String = unread.iter().map(|(path, _)| quoted_line(path)).collect();
        let ids = git.run(&["-c", "core.safecrlf=false", "hash-object", "--stdin-paths"], &paths)?;
        ensure!(ids.lines().count() == unread.len(), "git gave no id for some files");
        for ((path, is_tracked), id) in unread.into_iter().zip(ids.lines()) {
            files.insert(path.to_owned(), TreeFile { id: id.to_owned(), is_tracked });
        }
    }
    Ok(files)
}

/// A name may hold a line end, so it is quoted in git's way.
fn quoted_line(path: &str) -> String {
    format!("\"{}\"\n", path.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
