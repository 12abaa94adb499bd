//! The commit that `--since` compares with.

use std::path::Path;

use anyhow::{Context, Result};

use crate::disk::{relative_to, shown};
use crate::git::{self, GitFailure};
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
    let their_commit = commit(repository, theirs)?;
    if theirs == "HEAD" && ours == "HEAD" {
        return Ok(their_commit);
    }
    let their_commit = their_commit.with_context(|| unknown(theirs))?;
    let our_commit = commit(repository, ours)?.with_context(|| unknown(ours))?;
    if let Some(base) = answer(repository, &["merge-base", &their_commit, &our_commit])? {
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

/// The commit of `inner` that `outer` had as a submodule at `base`.
pub fn of_submodule(outer: &Path, base: &str, inner: &Path) -> Option<String> {
    let entry = git::run(outer, &["ls-tree", base, "--", &relative_to(outer, inner)], "").ok()?;
    let (commit, _path) = entry.strip_prefix("160000 commit ")?.split_once('\t')?;
    Some(commit.to_owned())
}

fn commit(repository: &Path, name: &str) -> Result<Option<String>> {
    answer(
        repository,
        &["rev-parse", "--quiet", "--verify", "--end-of-options", &format!("{name}^{{commit}}")],
    )
}

/// `None` where git says, with exit code 1, that there is no such thing.
pub fn answer(repository: &Path, arguments: &[&str]) -> Result<Option<String>> {
    match git::run(repository, arguments, "") {
        Ok(output) => Ok(Some(output.trim().to_owned())),
        Err(error) if matches!(error.downcast_ref(), Some(GitFailure { code: Some(1), .. })) => Ok(None),
        Err(error) => Err(error),
    }
}
