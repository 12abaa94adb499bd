//! `planls.toml`, found upward from each file. It never names a program to run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use globset::{GlobBuilder, GlobMatcher};
use jiff::SignedDuration;

use super::View;
use crate::dialects;
use crate::disk::shown;
use crate::model::{ArchivePeriod, Dialect, Files, Place, Settings, Severity, has_extension};
use crate::syntax::{Derived, Document};
use crate::text::words::{nearest, quoted};

pub const CONFIG_FILE: &str = "planls.toml";
const MOST_CLAIM_HOURS: f64 = 100_000.0;

/// Settings that are given for one run, and win over the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub claim_ttl: Option<SignedDuration>,
    pub completed_archive_period: Option<ArchivePeriod>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct ConfigToml {
    claim_ttl: Option<f64>,
    completed_archive_period: Option<ArchivePeriod>,
    #[serde(default)]
    exclude: Vec<String>,
    #[serde(default)]
    rules: BTreeMap<String, String>,
    #[serde(default)]
    dialects: BTreeMap<String, String>,
}

#[derive(Clone, Default)]
pub struct Config {
    /// Globs are relative to this folder.
    folder: PathBuf,
    settings: Settings,
    excluded: Vec<GlobMatcher>,
    dialects: Vec<DialectGlob>,
}

#[derive(Clone)]
struct DialectGlob {
    matcher: GlobMatcher,
    dialect: &'static Dialect,
}

pub fn claim_ttl(hours: f64) -> Result<SignedDuration> {
    if !(hours > 0.0 && hours <= MOST_CLAIM_HOURS) {
        bail!("claim-ttl is a number of hours, above 0 and at most {MOST_CLAIM_HOURS}");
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

    fn parse(text: &str) -> Result<Self> {
        let written = parse_toml(text)?;
        let mut config = Self::default();
        config.settings.archive_period = written.completed_archive_period.unwrap_or_default();
        if let Some(hours) = written.claim_ttl {
            config.settings.claim_ttl = claim_ttl(hours)?;
        }
        let rules: Vec<&str> = dialects::rules().iter().map(|used| used.rule.name).collect();
        for (rule, level) in written.rules {
            if !rules.contains(&rule.as_str()) {
                return Err(unknown_name("rule", &rule, rules));
            }
            let severity = severity(&rule, &level)?;
            config.settings.severities.insert(rule, severity);
        }
        for pattern in &written.exclude {
            config.excluded.push(glob(pattern)?);
        }
        for (pattern, name) in &written.dialects {
            let matcher = glob(pattern)?;
            let Some(dialect) = dialects::by_name(name) else {
                let known = dialects::all().iter().map(|dialect| dialect.name);
                return Err(unknown_name("dialect", name, known));
            };
            config.dialects.push(DialectGlob { matcher, dialect });
        }
        Ok(config)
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

fn parse_toml(text: &str) -> Result<ConfigToml> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().unwrap_or_default().start;
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        anyhow!("line {line}: {}", error.message())
    })
}

/// `None` for a rule that is off.
fn severity(rule: &str, level: &str) -> Result<Option<Severity>> {
    match level {
        "error" => Ok(Some(Severity::Error)),
        "warning" => Ok(Some(Severity::Warning)),
        "info" => Ok(Some(Severity::Info)),
        "hint" => Ok(Some(Severity::Hint)),
        "off" => Ok(None),
        _ => bail!("the level of {rule} is {}; use error, warning, info, hint or off", quoted(level)),
    }
}

fn unknown_name<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> anyhow::Error {
    match nearest(name, known) {
        Some(likely) => anyhow!("there is no {kind} {}; did you mean {likely}?", quoted(name)),
        None => anyhow!("there is no {kind} {}", quoted(name)),
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/'))
        .literal_separator(true)
        .case_insensitive(true)
        .build()
        .with_context(|| format!("the glob {} is malformed", quoted(pattern)))?;
    Ok(glob.compile_matcher())
}
