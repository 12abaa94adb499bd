//! `--fetch`, for the commands that show claims.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::claims;
use crate::disk::absolute;
use crate::workspace::Workspace;

#[derive(Args)]
pub struct FetchFlag {
    /// First fetch the claims of other clones, if git's setting planls.remote names a remote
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
            (workspace.warn)(&format!("the claims shown may be out of date: {error:#}"));
        }
    }
}
