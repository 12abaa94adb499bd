//! The commit that `--since` compares with.

use std::path::Path;

use anyhow::{Context, Result};

use crate::disk::shown;
use crate::git;
use crate::text::words::quoted;

/// Where `revision` and `HEAD` parted, so that what another branch has gained does not look lost here.
/// `None` for `HEAD` before the first commit.
pub fn find(repository: &Path, revision: &str, warn: fn(&str)) -> Result<Option<String>> {
    let (theirs, ours) = match revision.split_once("...").or(revision.split_once("..")) {
        Some((theirs, "")) => (theirs, "HEAD"),
        Some(ends) => ends,
        None => (revision, "HEAD"),
    };
    let unknown = |name| format!("{} is no commit of the repository in {}", quoted(name), shown(repository));
    let their_commit = git::commit_named(repository, theirs)?;
    if theirs == "HEAD" && ours == "HEAD" {
        return Ok(their_commit);
    }
    let their_commit = their_commit.with_context(|| unknown(theirs))?;
    let our_commit = git::commit_named(repository, ours)?.with_context(|| unknown(ours))?;
    if let Some(base) = git::merge_base(repository, &their_commit, &our_commit)? {
        return Ok(Some(base));
    }
    warn(&format!(
        "{} and {} share no commit here, as in a shallow clone, \
         so tasks that only the first has count as vanished",
        quoted(theirs),
        quoted(ours)
    ));
    Ok(Some(their_commit))
}
