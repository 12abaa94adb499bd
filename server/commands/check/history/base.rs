//! The commit that a checkout is compared with.

use std::path::Path;

use anyhow::{Context, Result};

use crate::disk::shown_in_sentence;
use crate::git;
use crate::text::words::quoted;

pub enum Base {
    /// Where the two histories parted, so that what another branch has gained does not look lost here.
    Shared(String),
    /// The revision is `HEAD`, and there is no commit yet.
    Unborn,
    /// The histories share no commit. `problem` says so in words.
    Unrelated { their_commit: String, problem: String },
}

impl Base {
    /// Where `revision` and `HEAD` parted, or the two ends of a range.
    pub fn of(repository: &Path, revision: &str) -> Result<Self> {
        let (theirs, ours) = match revision.split_once("...").or(revision.split_once("..")) {
            Some((theirs, "")) => (theirs, "HEAD"),
            Some(ends) => ends,
            None => (revision, "HEAD"),
        };
        let unknown = |name| {
            format!(
                "{} is not a commit, branch or tag of the repository in {}",
                quoted(name),
                shown_in_sentence(repository)
            )
        };
        let their_commit = git::commit_named(repository, theirs)?;
        if theirs == "HEAD" && ours == "HEAD" {
            return Ok(their_commit.map_or(Self::Unborn, Self::Shared));
        }
        let their_commit = their_commit.with_context(|| unknown(theirs))?;
        let our_commit = git::commit_named(repository, ours)?.with_context(|| unknown(ours))?;
        if let Some(base) = git::merge_base(repository, &their_commit, &our_commit)? {
            return Ok(Self::Shared(base));
        }
        let problem = format!(
            "{} and {} have no commit in common here, which happens in a shallow clone",
            quoted(theirs),
            quoted(ours)
        );
        Ok(Self::Unrelated { their_commit, problem })
    }
}

/// The commit for `--since`, which makes do with an unrelated one. `None` for `HEAD` before the first commit.
pub fn find(repository: &Path, revision: &str, warn: fn(&str)) -> Result<Option<String>> {
    match Base::of(repository, revision)? {
        Base::Shared(commit) => Ok(Some(commit)),
        Base::Unborn => Ok(None),
        Base::Unrelated { their_commit, problem } => {
            let theirs = quoted(revision);
            warn(&format!("{problem}, so a task that is new in {theirs} is reported as vanished here"));
            Ok(Some(their_commit))
        }
    }
}
