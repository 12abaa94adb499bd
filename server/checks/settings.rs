//! The settings for checks. They come from git's configuration, and never from a file that the repository tracks.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::disk::{real, shown};
use crate::git::{self, Checkout, ConfigEntry};
use crate::model::checks::{ALLOW_SETTING, Approvals, VERIFY_SETTING};
use crate::text::words::quoted;

const TIMEOUT_SETTING: &str = "planls.verifyTimeout";
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10 * 60);

pub struct Settings {
    pub approvals: Approvals,
    pub time_limit: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self { approvals: Approvals::default(), time_limit: DEFAULT_TIME_LIMIT }
    }
}

impl Settings {
    pub fn read(checkout: &Checkout, warn: fn(&str)) -> Result<Self> {
        let mut settings = Self::default();
        let mut scope_of_verify = String::new();
        let names = [VERIFY_SETTING, ALLOW_SETTING, TIMEOUT_SETTING];
        for ConfigEntry { name, value, scope, file } in git::config_entries(&checkout.top, &names)? {
            if let Some(file) = file
                && is_tracked(checkout, &file)?
            {
                let file = shown(&file);
                warn(&format!(
                    "{name} in {file} is ignored, since a commit can change that file; set it with `git config`"
                ));
                continue;
            }
            let approvals = &mut settings.approvals;
            if name == VERIFY_SETTING {
                // The repository's checks take the place of those for all of the user's repositories.
                if scope != scope_of_verify {
                    approvals.verify.clear();
                }
                scope_of_verify = scope;
                approvals.verify.extend(Some(value).filter(|value| !value.trim().is_empty()));
            } else if name == ALLOW_SETTING {
                approvals.allow.push(value);
            } else {
                settings.time_limit = time_limit(&value)?;
            }
        }
        Ok(settings)
    }
}

fn time_limit(value: &str) -> Result<Duration> {
    match value.trim().parse::<u32>() {
        Ok(seconds) if seconds > 0 => Ok(Duration::from_secs(seconds.into())),
        _ => bail!("{TIMEOUT_SETTING} is {}; set it to a number of seconds, such as 1800", quoted(value)),
    }
}

/// Git's `include.path` can bring in any file. One that another repository tracks, as dotfiles are, is the user's own.
fn is_tracked(checkout: &Checkout, file: &Path) -> Result<bool> {
    for spelling in [file.to_owned(), real(file)] {
        if !real(&spelling).starts_with(&checkout.common)
            && let Some(holder) = Checkout::holding(&spelling)
            && (holder.home == checkout.home || holder.is_submodule_of(checkout))
            && git::is_tracked(&holder.top, &spelling)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
