//! The texts that git holds of some files: in a commit, a stash or the index.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::objects::read_objects;
use super::run::run;
use crate::disk::{real, relative_to};

/// As a revision, it names what is staged. That lacks a file which is in conflict.
pub const STAGED: &str = ":0";

/// A file that the revision lacks has no entry.
pub type StoredTexts = BTreeMap<PathBuf, String>;

/// `top` is a real path. A link among `paths` stands for its target.
pub fn stored_texts(top: &Path, revision: &str, paths: &[&Path]) -> Result<StoredTexts> {
    let names: Vec<String> =
        paths.iter().map(|path| format!("{revision}:{}", relative_to(top, &real(path)))).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut texts = StoredTexts::new();
    for (path, object) in paths.iter().zip(read_objects(top, &names)?) {
        if let Some(object) = object {
            texts.insert(path.to_path_buf(), object.text);
        }
    }
    Ok(texts)
}

/// The commit of each stash. It can still be read for a while after the stash is dropped.
pub fn stashes(top: &Path) -> Result<Vec<String>> {
    Ok(run(top, &["stash", "list", "--format=%H"], "")?.lines().map(str::to_owned).collect())
}
