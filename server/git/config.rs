//! Git's configuration.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::run::{answer, run};
use crate::disk::absolute;

/// The value of a setting, whether the repository, the user or the system gives it.
pub fn setting(folder: &Path, name: &str) -> Result<Option<String>> {
    answer(folder, &["config", "--get", name])
}

/// One value of a setting.
pub struct ConfigEntry {
    pub name: &'static str,
    pub value: String,
    /// Such as `global` or `local`.
    pub scope: String,
    /// `None` for a value from the environment.
    pub file: Option<PathBuf>,
}

/// Every value of these settings, in the order in which git reads them.
pub fn config_entries(top: &Path, names: &[&'static str]) -> Result<Vec<ConfigEntry>> {
    let pattern = format!("^({})$", names.join("|").to_lowercase());
    let query = ["config", "-z", "--show-scope", "--show-origin", "--get-regexp", &pattern];
    let listing = answer(top, &query)?.unwrap_or_default();
    let mut entries = Vec::new();
    for [scope, origin, setting] in Vec::from_iter(listing.split_terminator('\0')).as_chunks().0 {
        let (key, value) = setting.split_once('\n').unwrap_or((setting, ""));
        let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(key)) else { continue };
        let file = origin.strip_prefix("file:").map(|file| absolute(&top.join(file)));
        entries.push(ConfigEntry { name, value: value.to_owned(), scope: scope.to_string(), file });
    }
    Ok(entries)
}

/// Whether git keeps its state or its settings in this file, whose links are resolved. Settings name programs to run.
pub fn is_own_file(real_path: &Path) -> bool {
    let is_in_git_folder = real_path.iter().any(|name| name.eq_ignore_ascii_case(".git"));
    is_in_git_folder || [".gitconfig", "gitconfig", "git/config"].iter().any(|end| real_path.ends_with(end))
}

/// Writes a setting for this repository alone.
pub fn set_setting(folder: &Path, name: &str, value: &str) -> Result<()> {
    run(folder, &["config", "--local", name, value], "")?;
    Ok(())
}

/// The remote through which clones share their claims.
pub fn claims_remote(folder: &Path) -> Result<Option<String>> {
    const NAME: &str = "planls.remote";
    let value = setting(folder, NAME).with_context(|| format!("can't read {NAME}"))?;
    let Some(remote) = value.filter(|remote| !remote.is_empty()) else { return Ok(None) };
    // A setting for all of a user's repositories also reaches those that lack the remote.
    let is_meant = setting(folder, &format!("remote.{remote}.url"))?.is_some()
        || answer(folder, &["config", "--local", "--includes", "--get", NAME])?.is_some();
    Ok(if is_meant { Some(remote) } else { None })
}
