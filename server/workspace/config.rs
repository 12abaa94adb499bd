//! `planls.toml`, found upward from each file. It never names a program to run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use globset::{GlobBuilder, GlobMatcher};
use jiff::SignedDuration;

use super::{View, shown};
use crate::dialects;
use crate::model::{ArchivePeriod, Dialect, Files, Settings, Severity};
use crate::syntax::{Derived, Document};
use crate::text::words::{nearest, quoted};

pub const CONFIG_FILE: &str = "planls.toml";

/// Settings that are given for one run, and win over the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub claim_ttl: Option<SignedDuration>,
    pub completed_archive_period: Option<ArchivePeriod>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Written {
    claim_ttl: Option<f64>,
    completed_archive_period: Option<ArchivePeriod>,
    #[serde(default)]
    exclude: Vec<String>,
    #[serde(default)]
    rules: std::collections::BTreeMap<String, String>,
    #[serde(default)]
    dialects: std::collections::BTreeMap<String, String>,
}

#[derive(Clone, Default)]
pub struct Config {
    /// Globs are relative to this.
    folder: PathBuf,
    settings: Settings,
    excluded: Vec<GlobMatcher>,
    dialects: Vec<(GlobMatcher, &'static Dialect)>,
}

pub fn claim_ttl(hours: f64) -> Result<SignedDuration> {
    if !(hours > 0.0 && hours <= 100_000.0) {
        bail!("claim-ttl is a number of hours, above 0 and at most 100000");
    }
    Ok(SignedDuration::from_secs_f64(hours * 3600.0))
}

/// The configuration before it is tied to a folder, or why it is not valid.
struct ParsedConfig(Result<Config, String>);

impl Derived for ParsedConfig {
    fn derive(doc: &Document) -> Self {
        Self(Config::parse(doc.as_str()).map_err(|error| format!("{error:#}")))
    }
}

impl Config {
    pub fn find(path: &Path, view: &View) -> Result<Arc<Self>> {
        let Some(file) =
            path.ancestors().skip(1).map(|folder| folder.join(CONFIG_FILE)).find(|file| view.exists(file))
        else {
            return Ok(Arc::default());
        };
        match &view.load(&file)?.derived::<ParsedConfig>().0 {
            Ok(config) => {
                Ok(Arc::new(Self { folder: file.parent().unwrap_or(&file).to_owned(), ..config.clone() }))
            }
            Err(error) => bail!("{} is not valid: {error}", shown(&file)),
        }
    }

    /// For reading, where a broken configuration is reported and the work goes on.
    pub fn find_or_default(path: &Path, view: &View) -> (Arc<Self>, Option<anyhow::Error>) {
        Self::find(path, view).map_or_else(|error| (Arc::default(), Some(error)), |config| (config, None))
    }

    fn parse(text: &str) -> Result<Self> {
        let written: Written = toml::from_str(text).map_err(|error| {
            let line = error.span().map_or(1, |span| {
                text.as_bytes()[..span.start].iter().filter(|&&byte| byte == b'\n').count() + 1
            });
            anyhow!("line {line}: {}", error.message())
        })?;
        let unknown = |kind: &str, name: &str, known: Vec<&str>| {
            anyhow!(
                "there is no {kind} {}{}",
                quoted(name),
                nearest(name, known).map(|likely| format!("; did you mean {likely}?")).unwrap_or_default()
            )
        };
        let mut settings = Settings {
            archive_period: written.completed_archive_period.unwrap_or_default(),
            ..Settings::default()
        };
        settings.claim_ttl = written.claim_ttl.map_or(Ok(settings.claim_ttl), claim_ttl)?;
        let rules: Vec<&str> = dialects::rules().iter().map(|used| used.rule.name).collect();
        for (name, level) in written.rules {
            if !rules.contains(&name.as_str()) {
                return Err(unknown("rule", &name, rules));
            }
            let severity = [Severity::Error, Severity::Warning, Severity::Info, Severity::Hint]
                .into_iter()
                .find(|severity| severity.name() == level);
            if severity.is_none() && level != "off" {
                bail!("the level of {name} is {}; use error, warning, info, hint or off", quoted(&level));
            }
            settings.severities.insert(name, severity);
        }
        let dialect = |(pattern, name): (&String, &String)| {
            let known = || dialects::all().iter().map(|dialect| dialect.name).collect();
            Ok((glob(pattern)?, dialects::by_name(name).ok_or_else(|| unknown("dialect", name, known()))?))
        };
        Ok(Self {
            folder: PathBuf::new(),
            settings,
            excluded: written.exclude.iter().map(|pattern| glob(pattern)).collect::<Result<_>>()?,
            dialects: written.dialects.iter().map(dialect).collect::<Result<_>>()?,
        })
    }

    pub fn settings(&self, overrides: &Overrides) -> Settings {
        Settings {
            claim_ttl: overrides.claim_ttl.unwrap_or(self.settings.claim_ttl),
            archive_period: overrides.completed_archive_period.unwrap_or(self.settings.archive_period),
            severities: self.settings.severities.clone(),
        }
    }

    /// A glob that matches a folder excludes all that is in it.
    pub fn excludes(&self, path: &Path) -> bool {
        let mut parts = path.strip_prefix(&self.folder).into_iter().flat_map(Path::ancestors);
        !self.excluded.is_empty() && parts.any(|part| self.excluded.iter().any(|glob| glob.is_match(part)))
    }

    /// Of several globs that match, the longest counts.
    pub fn dialect_of(&self, path: &Path) -> Option<&'static Dialect> {
        let matching = self
            .dialects
            .iter()
            .filter(|(glob, _)| path.strip_prefix(&self.folder).is_ok_and(|path| glob.is_match(path)));
        matching.max_by_key(|(glob, _)| glob.glob().glob().len()).map(|(_, dialect)| *dialect)
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/'))
        .literal_separator(true)
        .case_insensitive(true)
        .build();
    Ok(glob.with_context(|| format!("the glob {} is malformed", quoted(pattern)))?.compile_matcher())
}
