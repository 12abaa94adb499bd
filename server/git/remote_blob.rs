//! A blob under a ref of a remote, which is replaced only if nobody else was first.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::objects::read_objects;
use super::run::{GitFailure, command, output_of, run_within};
use super::unattended::unattended;

/// How long each call of git may take.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// A remote that exists for one call. The environment gives its address, which may hold a password.
const STAND_IN: &str = "planls-push-address";
const ADDRESS_VARIABLE: &str = "PLANLS_PUSH_ADDRESS";

pub struct RemoteBlob<'a> {
    pub folder: &'a Path,
    pub remote: String,
    pub reference: &'static str,
}

impl RemoteBlob<'_> {
    /// The id of the blob, or `None` before the first push.
    pub fn tip(&self) -> Result<Option<String>> {
        for line in self.reach(&["ls-remote"], self.reference)?.lines() {
            if let Some((blob, reference)) = line.split_once('\t')
                && reference == self.reference
            {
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
        let fetched = self.reach(&[&["fetch", "--refmap="], &quiet[..]].concat(), self.reference);
        if let Some(object) = read_objects(self.folder, &[blob]).unwrap_or_default().pop().flatten() {
            return Ok(Some(object.text));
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
        let lease = format!("--force-with-lease={}:{}", self.reference, expected.unwrap_or_default());
        let refspec = format!("{blob}:{}", self.reference);
        // A project's hooks and settings are meant for its commits.
        let plain = ["--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--no-recurse-submodules"];
        self.reach(&[&["push", &lease], &plain[..]].concat(), &refspec)?;
        Ok(())
    }

    /// Runs a command that ends with the remote and `refspec`. The blob is read where it is written.
    fn reach(&self, arguments: &[&str], refspec: &str) -> Result<String> {
        let mut git = command(self.folder);
        let mut remote = self.remote.as_str();
        if let Some(address) = self.separate_push_address()? {
            git.env(ADDRESS_VARIABLE, address);
            for key in ["url", "pushurl"] {
                git.arg(format!("--config-env=remote.{STAND_IN}.{key}={ADDRESS_VARIABLE}"));
            }
            remote = STAND_IN;
        }
        let arguments = [arguments, &["--", remote, refspec]].concat();
        let printed = output_of(unattended(git, self.folder)?, &arguments, "", TIME_LIMIT)?;
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }

    /// The first address that git pushes to, unless it pushes only to the one that it fetches from.
    fn separate_push_address(&self) -> Result<Option<String>> {
        let listing = self.git(&["remote", "--verbose"], "")?;
        let mut fetched_from = None;
        let mut pushed_to = Vec::new();
        for line in listing.lines() {
            let Some(entry) = line.strip_prefix(&format!("{}\t", self.remote)) else { continue };
            // A partial clone's filter follows the word in brackets.
            if let Some((address, _filter)) = entry.rsplit_once(" (fetch)") {
                fetched_from = Some(address);
            }
            pushed_to.extend(entry.strip_suffix(" (push)"));
        }
        if pushed_to == fetched_from.as_slice() {
            return Ok(None);
        }
        Ok(pushed_to.first().map(|address| address.to_string()))
    }

    fn git(&self, arguments: &[&str], input: &str) -> Result<String> {
        run_within(self.folder, arguments, input, TIME_LIMIT)
    }
}
