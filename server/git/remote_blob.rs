//! A blob under a ref of a remote, which is replaced only if nobody else was first.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::objects::read_objects;
use super::run::{GitFailure, output};

/// How long each call of git may take.
const TIME_LIMIT: Duration = Duration::from_secs(10);

pub struct RemoteBlob<'a> {
    pub folder: &'a Path,
    pub remote: String,
    pub reference: &'static str,
}

impl RemoteBlob<'_> {
    /// The id of the blob, or `None` before the first push.
    pub fn tip(&self) -> Result<Option<String>> {
        for line in self.git(&["ls-remote", "--", &self.remote, self.reference], "")?.lines() {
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
        let fetched = self
            .git(&[&["fetch", "--refmap="], &quiet[..], &["--", &self.remote, self.reference]].concat(), "");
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
        self.git(&[&["push", &lease], &plain[..], &["--", &self.remote, &refspec]].concat(), "")?;
        Ok(())
    }

    fn git(&self, arguments: &[&str], input: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&output(self.folder, arguments, input, TIME_LIMIT)?).into_owned())
    }
}
