//! A worktree that lies in another checkout of its repository, and so holds a second copy of each plan.

use std::path::{Path, PathBuf};

use super::checkout::{Checkout, own_folder};

/// A submodule, a clone or another repository's worktree is none, since its files are its own.
pub fn is_nested_worktree(folder: &Path) -> bool {
    let Some(common) = common_folder_named_in(folder) else { return false };
    let mut outer_checkouts = folder.ancestors().skip(1).filter_map(Checkout::at);
    match dunce::canonicalize(common) {
        // A bare repository has no index, and no files but those of its worktrees.
        Ok(common) => outer_checkouts.any(|outer| outer.common == common && outer.own.join("index").exists()),
        // The project has been moved, or is mounted at another path.
        Err(_) => outer_checkouts.next().is_some(),
    }
}

/// A linked worktree's `.git` names `COMMON/worktrees/NAME`. Git writes it before that folder is complete.
fn common_folder_named_in(top: &Path) -> Option<PathBuf> {
    if !top.join(".git").is_file() {
        return None;
    }
    let own = own_folder(top)?;
    let worktrees = own.parent().filter(|folder| folder.ends_with("worktrees"))?;
    Some(worktrees.parent()?.to_owned())
}
