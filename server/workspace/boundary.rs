//! The folders that a workspace may not leave.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::Refusal;
use crate::disk::{real, shown};
use crate::git::{Checkout, repository_holding};

/// The default boundary admits every path.
#[derive(Clone, Default)]
pub struct Boundary {
    real_roots: Option<Arc<[PathBuf]>>,
}

impl Boundary {
    pub fn of_folder(folder: &Path) -> Self {
        Self { real_roots: Some([real(folder)].into()) }
    }

    /// Every worktree that the repository has now.
    pub fn of_repository(checkout: &Checkout) -> Self {
        let mut roots = Vec::new();
        for listed in checkout.siblings().iter().chain([checkout]) {
            // Git goes on listing a deleted worktree, and something else may have taken its place.
            if Checkout::at(&listed.top).is_some_and(|found| found.common == checkout.common) {
                roots.push(real(&listed.top));
            }
        }
        Self { real_roots: Some(roots.into()) }
    }

    /// Follows links. A path that does not exist is judged by the nearest folder above it that does.
    pub fn admit(&self, path: &Path) -> Result<()> {
        let Some(roots) = &self.real_roots else { return Ok(()) };
        match path.ancestors().find_map(|part| dunce::canonicalize(part).ok()) {
            Some(real) if roots.iter().any(|root| real.starts_with(root)) => Ok(()),
            _ => bail!(Refusal(format!("{} leads outside the project", shown(path)))),
        }
    }

    /// A folder to work from. One in a nested repository would make that repository the project.
    pub fn admit_as_current(&self, folder: &Path) -> Result<()> {
        let Some(roots) = &self.real_roots else { return Ok(()) };
        let folder = real(folder);
        let is_inside = match repository_holding(&folder) {
            Some(top) => roots.iter().any(|root| root == top),
            None => self.admit(&folder).is_ok(),
        };
        if !is_inside {
            bail!(Refusal("it is not in any worktree of this project".into()));
        }
        Ok(())
    }
}
