//! The ledger as a blob under a ref of a remote, which is replaced only if nobody else was first.

use std::time::Duration;

use anyhow::Result;

use crate::disk::read_file;
use crate::git::{Checkout, GitCommand, GitFailure};

const REF: &str = "refs/planls/claims";
const SETTING: &str = "planls.remote";
/// For each call of git.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// How `git config` says that a key is not set.
const UNSET: i32 = 1;

pub struct Remote {
    pub name: String,
    pub checkout: Checkout,
}

impl Remote {
    /// The remote that the repository's own configuration names.
    pub fn of(checkout: &Checkout) -> Result<Option<Self>> {
        let config = read_file(&checkout.common.join("config")).unwrap_or_default().to_lowercase();
        if !config.contains("[planls") && !config.contains("[include") {
            return Ok(None);
        }
        let mut remote = Self { name: String::new(), checkout: checkout.clone() };
        match remote.git(&["config", "--local", "--includes", "--get", SETTING], "") {
            Ok(name) => remote.name = name.trim().to_owned(),
            Err(error) if error.downcast_ref().is_some_and(|no: &GitFailure| no.code == Some(UNSET)) => {}
            Err(error) => return Err(error.context(format!("can't read {SETTING}"))),
        }
        Ok(if remote.name.is_empty() { None } else { Some(remote) })
    }

    /// The id of its blob, or `None` before the first push.
    pub fn tip(&self) -> Result<Option<String>> {
        for line in self.git(&["ls-remote", "--", &self.name, REF], "")?.lines() {
            if let Some((blob, REF)) = line.split_once('\t') {
                return Ok(Some(blob.to_owned()));
            }
        }
        Ok(None)
    }

    /// `None` if the blob has been replaced since it was the tip.
    pub fn fetch(&self, blob: &str) -> Result<Option<String>> {
        let quiet =
            ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules"];
        // No ref of this repository is written, so its worktrees can fetch side by side.
        let fetched = self.git(&[&["fetch", "--refmap="], &quiet[..], &["--", &self.name, REF]].concat(), "");
        if let Ok(text) = self.git(&["cat-file", "-p", blob], "") {
            return Ok(Some(text));
        }
        match fetched {
            Err(error) if !error.is::<GitFailure>() || self.tip()?.as_deref() == Some(blob) => Err(error),
            _ => Ok(None),
        }
    }

    /// Stores a text here, and returns the id of its blob.
    pub fn store(&self, text: &str) -> Result<String> {
        Ok(self.git(&["hash-object", "-w", "--stdin"], text)?.trim().to_owned())
    }

    /// Fails unless the remote's blob is still `expected`.
    pub fn push(&self, blob: &str, expected: Option<&str>) -> Result<()> {
        let lease = format!("--force-with-lease={REF}:{}", expected.unwrap_or_default());
        let refspec = format!("{blob}:{REF}");
        // A project's hooks and settings are meant for its commits.
        let plain = ["--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--no-recurse-submodules"];
        self.git(&[&["push", &lease], &plain[..], &["--", &self.name, &refspec]].concat(), "")?;
        Ok(())
    }

    fn git(&self, arguments: &[&str], input: &str) -> Result<String> {
        let command = GitCommand { folder: &self.checkout.top, arguments, input, time_limit: TIME_LIMIT };
        Ok(String::from_utf8_lossy(&command.output()?).into_owned())
    }
}
