//! The commit that `diff` compares with.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::commands::check::history::Base;
use crate::git::{self, Branch, BranchKind, Checkout};
use crate::text::words::{excerpt, quoted};
use crate::workspace::Workspace;

const NO_COMMIT: &str = "there is no commit to compare with yet; commit first";
const FETCH_ALL: &str =
    "fetch the history with `git fetch --unshallow`, or in GitHub Actions with `fetch-depth: 0`";

pub struct NamedBase {
    /// The revision that was given or chosen.
    pub name: String,
    /// Where this checkout parted from it.
    pub commit: String,
}

pub fn find(workspace: &Workspace, root: &Path, revision: Option<&str>) -> Result<NamedBase> {
    if git::commit_named(root, "HEAD")?.is_none() {
        bail!(NO_COMMIT);
    }
    let Some(revision) = revision else { return of_main_branch(workspace, root) };
    if revision.starts_with('-') {
        bail!(
            "{} is not a revision, since it starts with a dash; name a branch, a tag or a commit",
            quoted(revision)
        );
    }
    if revision.contains("..") {
        bail!("{} is a range; name one branch or commit to compare this branch with", quoted(revision));
    }
    let found = Base::of(root, revision);
    if found.is_err() && git::is_shallow(root)? {
        bail!("{} is not a commit of this shallow clone; {FETCH_ALL}", quoted(revision));
    }
    Ok(NamedBase { name: excerpt(revision), commit: shared_commit(root, found?)? })
}

fn shared_commit(root: &Path, base: Base) -> Result<String> {
    match base {
        Base::Shared(commit) => Ok(commit),
        Base::Unborn => bail!(NO_COMMIT),
        Base::Unrelated { problem, .. } if git::is_shallow(root)? => bail!("{problem}; {FETCH_ALL}"),
        Base::Unrelated { problem, .. } => {
            bail!("{problem}; name a branch or commit that this branch was made from")
        }
    }
}

/// The local main branch and a remote's copy of it may each lag behind the other, so the later parting counts.
fn of_main_branch(workspace: &Workspace, root: &Path) -> Result<NamedBase> {
    let checkout = Checkout::at(root).context("git can't read this repository")?;
    let known = workspace.store.ledgers.git.refs(&checkout);
    let own_branch = known.own(&checkout).and_then(|own| own.branch.as_deref());
    let mut mains: Vec<_> = known.refs.branches.iter().filter(|branch| branch.is_main).collect();
    // A shallow clone of one branch takes that for the main one, and would report nothing.
    let is_guess = |main: &&Branch| Some(main.bare_name()) == own_branch && !main.has_usual_main_name();
    if mains.iter().all(is_guess) && git::is_shallow(root)? {
        bail!("this shallow clone has no main branch to compare with; name a revision, or {FETCH_ALL}");
    }
    // On the main branch itself, what is new is what has not been pushed.
    if mains.len() > 1 {
        mains.retain(|main| main.kind != BranchKind::Local || Some(main.name.as_str()) != own_branch);
    }
    let mut latest: Option<NamedBase> = None;
    for main in &mains {
        let Base::Shared(commit) = Base::of(root, &main.commit)? else { continue };
        let is_later = match &latest {
            Some(known) => git::merge_base(root, &known.commit, &commit)?.as_ref() != Some(&commit),
            None => true,
        };
        if is_later {
            latest = Some(NamedBase { name: excerpt(&main.name), commit });
        }
    }
    match (latest, mains.first()) {
        (Some(base), _) => Ok(base),
        // This gives the reason why the two share no commit.
        (None, Some(main)) => find(workspace, root, Some(&main.name)),
        (None, None) => {
            bail!("there is no main branch to compare with; name a revision, as in `planls diff develop`")
        }
    }
}
