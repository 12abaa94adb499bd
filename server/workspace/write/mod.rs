//! Locked, atomic and durable replacement of a file, beside writers that take no lock.

mod change;
mod create;
pub mod journal;
mod lock;
mod original;
pub mod relocate;
mod replacement;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
pub use change::Change;
use create::create_folder_of;
pub use create::{create_skeleton, landing_place};
pub use lock::{FolderLock, Wait};
use original::{Drift, Original};
use replacement::Replacement;
pub use replacement::{is_own_scratch_file, replace_unsynced, temporary_for};
use replacement::{replace, sync_folder_of};

use super::Refusal;
use super::file_format::version_of;
use crate::disk::{read_file, real, shown};
use crate::git;

/// Deciding again puts appended lines in their right place, but a steady appender would never let that
/// end. From this attempt on, they are copied behind the new text.
const FIRST_ATTEMPT_TO_COPY: usize = 3;
/// How long another program may keep rewriting the file before planls gives up.
const MOST_RETRY_TIME: Duration = Duration::from_secs(5);
/// How long the replaced file is watched for a write by a program that opened it before the rename.
const GRACE: Duration = Duration::from_millis(2);
const GRACE_BESIDE_A_WRITER: Duration = Duration::from_millis(50);

/// Changes files. The lock covers a folder, so an update must not start another in the same folder.
#[derive(Clone, Copy)]
pub struct Writer {
    pub dry_run: bool,
    /// Tells the user of a wait or a loss while the write goes on.
    pub warn: fn(&str),
}

impl Writer {
    /// Locks, reads, decides and replaces. Nothing is written if the text stays the same.
    ///
    /// `decide` is called again if another program changes the file meanwhile, but never once its edit is
    /// in the file. An error means that the edit is not in the file.
    pub fn update<T>(
        self,
        path: &Path,
        mut decide: impl FnMut(&str) -> Result<(String, T)>,
    ) -> Result<(Change, T)> {
        let reading = || format!("can't read {}", shown(path));
        let writing = || format!("can't write {}", shown(path));
        if self.dry_run {
            let old = read_file(path).with_context(reading)?;
            let (new, value) = decide(&old)?;
            return Ok((Change { path: path.to_owned(), old, new }, value));
        }
        // The target of a link is replaced, so the link stays one.
        let real = dunce::canonicalize(path).with_context(reading)?;
        refuse_git_file(&real)?;
        let mut wait = Wait::new(&real, self.warn);
        let _lock = FolderLock::take(&real, &mut wait).with_context(writing)?;
        let started = Instant::now();
        let mut attempt = 1;
        loop {
            let mut original = Original::lock(&real, &mut wait).with_context(writing)?;
            let old = original.read().with_context(reading)?;
            let (new, value) = decide(&old)?;
            if new == old || self.try_replace(original, &new, attempt).with_context(writing)? {
                return Ok((Change { path: path.to_owned(), old, new }, value));
            }
            if attempt > FIRST_ATTEMPT_TO_COPY && started.elapsed() > MOST_RETRY_TIME {
                bail!("{}: another program keeps changing it", writing());
            }
            attempt += 1;
        }
    }

    /// As [`Self::update`], where a file that does not exist yet counts as empty. Missing folders are made.
    pub fn update_or_create<T>(
        self,
        path: &Path,
        mut decide: impl FnMut(&str) -> Result<(String, T)>,
    ) -> Result<(Change, T)> {
        if fs::symlink_metadata(path).is_ok() {
            return self.update(path, decide);
        }
        if self.dry_run {
            let (new, value) = decide("")?;
            return Ok((Change { path: path.to_owned(), old: String::new(), new }, value));
        }
        refuse_git_file(&real(path))?;
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).with_context(|| format!("can't write {}", shown(folder)))?;
        if let Err(error) = File::create_new(path)
            && error.kind() != ErrorKind::AlreadyExists
        {
            return Err(error).with_context(|| format!("can't write {}", shown(path)));
        }
        self.update(path, decide)
    }

    /// Changes or creates a file that is guarded by a lock which the caller already holds.
    pub fn update_under_lock(self, path: &Path, edit: impl FnOnce(&str) -> String) -> Result<Change> {
        let old = if path.exists() { read_file(path)? } else { String::new() };
        let new = edit(&old);
        if !self.dry_run && new != old {
            refuse_git_file(&real(path))?;
            create_folder_of(path)?;
            replace(&dunce::canonicalize(path).unwrap_or(path.to_owned()), &new)?;
        }
        Ok(Change { path: path.to_owned(), old, new })
    }

    /// False if the file is no longer the one that was read, and was left alone.
    fn try_replace(self, mut original: Original, text: &str, attempt: usize) -> Result<bool> {
        let mut replacement = Replacement::write(original.path, text)?;
        loop {
            match original.drift()? {
                Drift::None => {}
                Drift::Appended(bytes) if attempt >= FIRST_ATTEMPT_TO_COPY => replacement.append(&bytes)?,
                Drift::Appended(_) | Drift::Rewritten => return Ok(false),
            }
            if replacement.try_rename()? {
                break;
            }
        }
        let grace = if attempt == 1 { GRACE } else { GRACE_BESIDE_A_WRITER };
        if let Err(error) = settle(&mut original, &mut replacement, grace) {
            (self.warn)(&format!("{} is written, but {error:#}", shown(original.path)));
        }
        Ok(true)
    }
}

/// A plan may be a link to anything, and git's settings approve what planls runs.
fn refuse_git_file(real_path: &Path) -> Result<()> {
    if git::is_own_file(real_path) {
        bail!(Refusal(format!(
            "{} is one of git's own files, so planls does not write to it",
            shown(real_path)
        )));
    }
    Ok(())
}

/// Makes the rename durable, and copies over what still arrives in the replaced file.
fn settle(original: &mut Original, replacement: &mut Replacement, grace: Duration) -> Result<()> {
    // Late lines are copied at once, so that they stand before the ones that go to the new file.
    copy_late_lines(original, replacement)?;
    let synced = sync_folder_of(original.path);
    thread::sleep(grace);
    copy_late_lines(original, replacement)?;
    synced.context("its folder could not be synced to disk")
}

fn copy_late_lines(original: &mut Original, replacement: &mut Replacement) -> Result<()> {
    match original.drift_after_rename().context("the text that it replaced can't be checked")? {
        Drift::None => Ok(()),
        Drift::Appended(bytes) => replacement.append(&bytes).context("lines just appended to it are lost"),
        Drift::Rewritten => bail!("what another program saved to it in the same instant is lost"),
    }
}
