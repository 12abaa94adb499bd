//! Git's configuration.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::Checkout;
use super::run::{answer, run};
use crate::disk::read_file;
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

impl Checkout {
    /// A setting of the repository's own. Git is started only if the file could hold its section.
    pub fn local_setting(&self, name: &str) -> Result<Option<String>> {
        let section = name.split('.').next().unwrap_or(name);
        let config = read_file(&self.common.join("config")).unwrap_or_default().to_lowercase();
        if !config.contains(&format!("[{section}")) && !config.contains("[include") {
            return Ok(None);
        }
        let value = answer(&self.top, &["config", "--local", "--includes", "--get", name]);
        value.with_context(|| format!("can't read {name}"))
    }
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
