//! Git's configuration.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::run::{answer, run};
use crate::text::words::quoted;

/// The value of a setting, whether the repository, the user or the system gives it.
pub fn setting(folder: &Path, name: &str) -> Result<Option<String>> {
    answer(folder, &["config", "--get", name])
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

/// To compare a file of the working tree, git would run the filters that its configuration names.
pub fn options_against_filters(repository: &Path) -> Result<Vec<String>> {
    let query = ["config", "-z", "--name-only", "--get-regexp", r"^filter\."];
    let mut options = Vec::new();
    for key in answer(repository, &query)?.unwrap_or_default().split_terminator('\0') {
        if key.contains('=') {
            bail!("git's setting {} can't be switched off, and planls runs no filter", quoted(key));
        }
        options.extend(["-c".to_owned(), format!("{key}=")]);
    }
    Ok(options)
}
