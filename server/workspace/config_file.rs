//! Reads the text of `planls.toml`. Each complaint names the setting, and shows a right way to write it.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, anyhow, bail};
use globset::{GlobBuilder, GlobMatcher};
use jiff::SignedDuration;
use toml::{Table, Value};

use super::config::{Config, DialectGlob};
use crate::dialects::{self, UsedRule};
use crate::model::{Dialect, Severity};
use crate::text::words::{nearest, quoted};

const MOST_CLAIM_HOURS: f64 = 100_000.0;
/// What [`claim_ttl`] takes, in words.
pub const CLAIM_HOURS: &str = "a number of hours above 0 and at most 100000";

const SETTINGS: [&str; 5] = ["claim-ttl", "completed-archive-period", "exclude", "rules", "dialects"];

/// `None` for hours that are not [`CLAIM_HOURS`].
pub fn claim_ttl(hours: f64) -> Option<SignedDuration> {
    if hours > 0.0 && hours <= MOST_CLAIM_HOURS {
        Some(SignedDuration::from_secs_f64(hours * 3600.0))
    } else {
        None
    }
}

pub fn parse(text: &str) -> Result<Config> {
    let table: Table = toml::from_str(text).map_err(|error| syntax_error(text, &error))?;
    let mut config = Config::default();
    for (name, value) in table {
        read_setting(&mut config, &name, value)?;
    }
    Ok(config)
}

fn read_setting(config: &mut Config, name: &str, value: Value) -> Result<()> {
    let wrong = |expected: &str, example: &str| format!("`{name}` must be {expected}, as in {example}");
    match name {
        "claim-ttl" => {
            let time = value.try_into().ok().and_then(claim_ttl);
            config.settings.claim_ttl =
                time.with_context(|| wrong(CLAIM_HOURS, "`claim-ttl = 4`, without quotes"))?;
        }
        "completed-archive-period" => {
            let complaint = || wrong("monthly or weekly", r#"`completed-archive-period = "weekly"`"#);
            config.settings.archive_period = value.try_into().ok().with_context(complaint)?;
        }
        "exclude" => {
            let complaint =
                || wrong("a list of paths or globs in quotes", r#"`exclude = ["vendor", "old/*.md"]`"#);
            let patterns: Vec<String> = value.try_into().ok().with_context(complaint)?;
            for pattern in patterns {
                config.excluded.push(glob(&pattern)?);
            }
        }
        "rules" => {
            for (rule, level) in section(name, value, r#"stale-claim = "off""#)? {
                rules_named(&rule)?;
                let severity = severity(&rule, &level)?;
                config.settings.severities.insert(rule, severity);
            }
        }
        "dialects" => {
            for (pattern, dialect) in section(name, value, r#""docs/*.md" = "checklist""#)? {
                config
                    .dialects
                    .push(DialectGlob { matcher: glob(&pattern)?, dialect: dialect_named(&dialect)? });
            }
        }
        _ => {
            return Err(unknown_name(
                "setting",
                name,
                &SETTINGS,
                &format!("use one of {}", SETTINGS.join(", ")),
            ));
        }
    }
    Ok(())
}

/// The keys of a section, each with its text. `example` is one of its lines.
fn section(name: &str, value: Value, example: &str) -> Result<BTreeMap<String, String>> {
    if let Some(misplaced) = SETTINGS.iter().find(|setting| value.get(setting).is_some()) {
        bail!("`{misplaced}` is below the line `[{name}]`; move it to the top of the file");
    }
    let complaint = || {
        format!("`{name}` must be a line `[{name}]` with lines such as `{example}` below it, quotes included")
    };
    value.try_into().ok().with_context(complaint)
}

fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    let offset = error.span().unwrap_or_default().start;
    let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    if error.message().contains("duplicate key") {
        return anyhow!("line {line} repeats a setting or a section; keep only one of the two");
    }
    anyhow!(
        "line {line} can't be read as TOML; check its quotes and brackets against `claim-ttl = 4`, \
         `exclude = [\"vendor\"]` or `[rules]`"
    )
}

/// `None` for a rule that is off.
fn severity(rule: &str, level: &str) -> Result<Option<Severity>> {
    match level {
        "error" => Ok(Some(Severity::Error)),
        "warning" => Ok(Some(Severity::Warning)),
        "info" => Ok(Some(Severity::Info)),
        "hint" => Ok(Some(Severity::Hint)),
        "off" => Ok(None),
        _ => bail!(
            "the level of {rule} is {}; use error, warning, info, hint or off, as in `{rule} = \"off\"`",
            quoted(level)
        ),
    }
}

/// Dialects may each have a rule of one name. There is at least one.
pub fn rules_named(name: &str) -> Result<Vec<UsedRule>> {
    let mut rules = dialects::rules();
    let known: Vec<&str> = rules.iter().map(|used| used.rule.name).collect();
    rules.retain(|used| used.rule.name == name);
    if rules.is_empty() {
        return Err(unknown_name("rule", name, &known, "`planls explain` lists the rules"));
    }
    Ok(rules)
}

fn dialect_named(name: &str) -> Result<&'static Dialect> {
    dialects::by_name(name).ok_or_else(|| {
        let known: Vec<&str> = dialects::all().iter().map(|dialect| dialect.name).collect();
        unknown_name("dialect", name, &known, &format!("use one of {}", known.join(", ")))
    })
}

/// `advice` is given where no known name is similar.
fn unknown_name(kind: &str, name: &str, known: &[&str], advice: &str) -> Error {
    match nearest(name, known) {
        Some(likely) => anyhow!("there is no {kind} {}; did you mean {likely}?", quoted(name)),
        None => anyhow!("there is no {kind} {}; {advice}", quoted(name)),
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/'))
        .literal_separator(true)
        .case_insensitive(true)
        .build();
    let complaint = || {
        format!(
            "the glob {} is malformed; check its brackets against `\"docs/**/*.{{md,json}}\"`",
            quoted(pattern)
        )
    };
    Ok(glob.ok().with_context(complaint)?.compile_matcher())
}
