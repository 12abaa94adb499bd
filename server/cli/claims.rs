//! The flags that say how to treat other people's claims.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use crate::claims;
use crate::disk::absolute;
use crate::workspace::{ClaimOptions, Workspace};

#[derive(Args, Clone, Default)]
pub struct ClaimFlags {
    /// This holder has stopped, so take or end its claim
    #[arg(long, value_name = "OWNER")]
    take_from: Option<String>,
    /// Do not ask the remote that planls.remote names
    #[arg(long)]
    local: bool,
}

impl From<ClaimFlags> for ClaimOptions {
    fn from(flags: ClaimFlags) -> Self {
        Self { take_from: flags.take_from, is_local: flags.local }
    }
}

#[derive(Args)]
pub struct FetchFlag {
    /// First fetch the claims from the remote that planls.remote names
    #[arg(long)]
    fetch: bool,
}

impl FetchFlag {
    /// A remote that can't be asked leaves the claims as they were last fetched.
    pub fn run(&self, workspace: &Workspace, given: &[PathBuf]) {
        if !self.fetch {
            return;
        }
        let path = given.iter().map(PathBuf::as_path).find(|path| path.exists()).unwrap_or(Path::new("."));
        if let Err(error) = claims::fetch(workspace, &absolute(path)) {
            output::warn(&format!("the claims shown may be out of date: {error:#}"));
        }
    }
}
