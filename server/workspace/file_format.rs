//! The version of a JSON file that planls stores, and that another release may read.

use serde::Deserialize;

/// The file is of a later format, so it is neither read nor replaced.
#[derive(Debug, thiserror::Error)]
#[error("a newer planls wrote it (format {found}, while this one reads up to {latest}); upgrade planls")]
pub struct LaterVersion {
    found: u32,
    latest: u32,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// `None` for a text that has no version. `latest` is the one that this release writes.
pub fn version_of(text: &str, latest: u32) -> Result<Option<u32>, LaterVersion> {
    match serde_json::from_str(text) {
        Ok(Versioned { version }) if version > latest => Err(LaterVersion { found: version, latest }),
        Ok(Versioned { version }) => Ok(Some(version)),
        Err(_) => Ok(None),
    }
}
