//! Git's own merge of a file by its lines, which takes any encoding.

use std::path::Path;

use anyhow::{Context, Result};

use super::run::{GitFailure, run};
use crate::disk::shown;
use crate::merge::{MarkerStyle, Sides};

/// `git merge-file` exits with the number of conflicts, up to this.
const MOST_COUNTED_CONFLICTS: i32 = 127;

/// Our file before and after the merge. Of a dry run with conflicts, git gives no new text, so both are the same.
pub struct LineMerge {
    pub old: String,
    pub new: String,
    pub is_clean: bool,
}

/// Merges into `files.ours`.
pub fn merge_file(files: Sides<&Path>, style: MarkerStyle, dry_run: bool) -> Result<LineMerge> {
    let read = |path: &Path| match std::fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err(error).with_context(|| format!("can't read {}", shown(path))),
    };
    let old = read(files.ours)?;
    let names = files.map(|path| path.to_string_lossy());
    let size = format!("--marker-size={}", style.size);
    let mut arguments = vec!["merge-file", &size, "-L", "ours", "-L", "base", "-L", "theirs"];
    if dry_run {
        arguments.push("--stdout");
    }
    arguments.extend(["--", &names.ours, &names.base, &names.theirs]);
    let printed = match run(Path::new("."), &arguments, "") {
        Ok(printed) => Some(printed),
        Err(error) => match error.downcast_ref() {
            Some(GitFailure { code: Some(1..=MOST_COUNTED_CONFLICTS), .. }) => None,
            _ => return Err(error),
        },
    };
    let is_clean = printed.is_some();
    let new = if dry_run { printed.unwrap_or_else(|| old.clone()) } else { read(files.ours)? };
    Ok(LineMerge { old, new, is_clean })
}
