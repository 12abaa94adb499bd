//! The id by which the ledger tells a worktree from all others, and from a later one at the same path.

use std::fs;
use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result};

use super::hash;
use crate::disk::{read_file, shown};
use crate::git::Checkout;

/// The file lies in the worktree's own git folder, so it goes when the worktree does.
const ID_FILE: &str = "planls-worktree";

/// The path is mixed in, so that a copy of a repository is not taken for it.
pub fn worktree_id(checkout: &Checkout) -> Option<String> {
    let random = read_file(&checkout.own.join(ID_FILE)).ok().filter(|text| !text.is_empty())?;
    Some(format!("{:016x}", hash((random, checkout.own.to_string_lossy()))))
}

/// Only the holder of the ledger's lock may call this.
pub fn create_worktree_id(checkout: &Checkout) -> Result<String> {
    if let Some(id) = worktree_id(checkout) {
        return Ok(id);
    }
    let path = checkout.own.join(ID_FILE);
    let writing = || format!("can't write {}", shown(&path));
    fs::write(&path, format!("{:016x}\n", RandomState::new().hash_one(&path))).with_context(writing)?;
    worktree_id(checkout).with_context(writing)
}
