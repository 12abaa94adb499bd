//! `planls.toml`, found upward from each file. It never names a program to run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use globset::GlobMatcher;
use jiff::SignedDuration;

use super::{View, config_file};
use crate::dialects;
use crate::disk::shown;
use crate::model::{ArchivePeriod, Dialect, Files, Place, Settings, has_extension};
use crate::syntax::{Derived, Document};

pub const CONFIG_FILE: &str = "planls.toml";

/// Settings that are given for one run, and win over the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub claim_ttl: Option<SignedDuration>,
    pub completed_archive_period: Option<ArchivePeriod>,
}

#[derive(Clone, Default)]
pub struct Config {
    /// Globs are relative to this folder.
    folder: PathBuf,
    pub(super) settings: Settings,
    pub(super) excluded: Vec<GlobMatcher>,
    pub(super) dialects: Vec<DialectGlob>,
}

#[derive(Clone)]
pub(super) struct DialectGlob {
    pub matcher: GlobMatcher,
    pub dialect: &'static Dialect,
}

/// The configuration before it is tied to a folder, or why it is not valid.
struct ParsedConfig(Result<Config, String>);

impl Derived for ParsedConfig {
    fn derive(doc: &Document) -> Self {
        Self(config_file::parse(doc.as_str()).map_err(|error| format!("{error:#}")))
    }
}

impl Config {
    pub fn find(path: &Path, view: &View) -> Result<Arc<Self>> {
        for folder in path.ancestors().skip(1) {
            let file = folder.join(CONFIG_FILE);
            if !view.exists(&file) {
                continue;
            }
            if file.is_symlink() {
                view.boundary.admit(&file)?;
            }
            return match &view.load(&file)?.derived::<ParsedConfig>().0 {
                Ok(config) => Ok(Arc::new(Self { folder: folder.to_owned(), ..config.clone() })),
                Err(error) => bail!("{} is not valid: {error}", shown(&file)),
            };
        }
        Ok(Arc::default())
    }

    /// A command that only reads reports a broken configuration, and goes on with the defaults.
    pub fn find_or_default(path: &Path, view: &View) -> (Arc<Self>, Option<anyhow::Error>) {
        match Self::find(path, view) {
            Ok(config) => (config, None),
            Err(error) => (Arc::default(), Some(error)),
        }
    }

    pub fn settings(&self, overrides: &Overrides) -> Settings {
        Settings {
            claim_ttl: overrides.claim_ttl.unwrap_or(self.settings.claim_ttl),
            archive_period: overrides.completed_archive_period.unwrap_or(self.settings.archive_period),
            severities: self.settings.severities.clone(),
        }
    }

    /// The plan that `path` belongs to, as the configuration says or else as detection does.
    pub fn place(&self, path: &Path, files: &dyn Files) -> Option<Place> {
        if self.excludes(path) {
            return None;
        }
        if let Some(dialect) = self.dialect_of(path) {
            let is_json_plan = dialect.layout.main_is_json && dialects::could_be_plan_file(path);
            if has_extension(path, "md") || is_json_plan {
                return Some(dialects::force(dialect, path, files));
            }
        }
        dialects::detect(path, files)
    }

    /// A glob that matches a folder excludes all that is in it.
    pub fn excludes(&self, path: &Path) -> bool {
        if self.excluded.is_empty() {
            return false;
        }
        let Ok(inside) = path.strip_prefix(&self.folder) else { return false };
        inside.ancestors().any(|part| self.excluded.iter().any(|glob| glob.is_match(part)))
    }

    /// Of several globs that match, the longest counts.
    fn dialect_of(&self, path: &Path) -> Option<&'static Dialect> {
        let inside = path.strip_prefix(&self.folder).ok()?;
        let matching = self.dialects.iter().filter(|glob| glob.matcher.is_match(inside));
        let longest = matching.max_by_key(|glob| glob.matcher.glob().glob().len())?;
        Some(longest.dialect)
    }
}
