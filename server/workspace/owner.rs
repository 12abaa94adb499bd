//! The name in which items are claimed and completed.

use anyhow::{Result, bail};

use crate::dialects::tracker;
use crate::text::words::quoted;

/// The given name, else `PLANLS_OWNER`, else the login name.
pub fn resolve_owner(given: Option<&str>) -> Result<String> {
    let from_environment = std::env::var("PLANLS_OWNER").unwrap_or_default();
    let name = match given {
        Some(name) => name,
        None if from_environment.is_empty() => return Ok(login_as_owner()),
        None => &from_environment,
    };
    if !tracker::is_owner(name) {
        bail!("the owner name {} is not valid; use only letters, digits, `-`, `_` and `.`", quoted(name));
    }
    Ok(name.to_owned())
}

pub fn login_as_owner() -> String {
    let login = whoami::username().unwrap_or_default();
    let owner = login.replace(|character: char| !tracker::is_owner(&character.to_string()), "-");
    if tracker::is_owner(&owner) { owner } else { "user".into() }
}
