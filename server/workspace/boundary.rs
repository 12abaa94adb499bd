//! The folder that a workspace may not leave.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::Refusal;
use super::scope::repository_root;
use crate::disk::{current_folder, shown};

/// The default boundary admits every path.
#[derive(Clone, Default)]
pub struct Boundary {
    real_root: Option<Arc<Path>>,
}

impl Boundary {
    /// The repository that the current folder lies in, or else the current folder.
    pub fn of_project() -> Result<Self> {
        let root = repository_root().unwrap_or_else(current_folder);
        let real_root = dunce::canonicalize(&root).with_context(|| format!("can't read {}", shown(&root)))?;
        Ok(Self { real_root: Some(real_root.into()) })
    }

    /// Follows links. A path that does not exist is judged by the nearest folder above it that does.
    pub fn admit(&self, path: &Path) -> Result<()> {
        let Some(root) = &self.real_root else { return Ok(()) };
        match path.ancestors().find_map(|part| dunce::canonicalize(part).ok()) {
            Some(real) if real.starts_with(root) => Ok(()),
            _ => bail!(Refusal(format!("{} leads outside the project", shown(path)))),
        }
    }
}
