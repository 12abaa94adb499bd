//! The temporary file that takes a file's place.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

/// On Windows, a virus scanner or an indexer holds a new file for a moment.
const MOST_RENAME_RETRIES: usize = 100;
const RENAME_PAUSE: Duration = Duration::from_millis(20);

/// Writes or replaces a file that is guarded by a lock which the caller holds.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let mut replacement = Replacement::write(path, text)?;
    while !replacement.try_rename()? {}
    Ok(sync_folder_of(path)?)
}

/// Replaces a file of planls's own by way of `temporary`, so that a reader sees it whole. It is not synced to disk.
pub fn replace_unsynced(path: &Path, temporary: &Path, text: &str) -> io::Result<()> {
    // A killed writer may have left it behind.
    _ = fs::remove_file(temporary);
    File::create_new(temporary)?.write_all(text.as_bytes())?;
    fs::rename(temporary, path)
}

/// The name is fixed, so that the next write under the same lock clears what a killed one left.
pub fn temporary_for(path: &Path) -> PathBuf {
    hidden_sibling(path, "planls-tmp")
}

pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// The temporary file is removed when this is dropped, unless it was renamed.
pub struct Replacement<'a> {
    target: &'a Path,
    temporary: PathBuf,
    file: File,
    retries: usize,
    is_renamed: bool,
}

impl<'a> Replacement<'a> {
    pub fn write(target: &'a Path, text: &str) -> Result<Self> {
        let temporary = temporary_for(target);
        _ = fs::remove_file(&temporary);
        // Once it has the target's name, others append to it too.
        let file = File::options().create_new(true).write(true).append(cfg!(unix)).open(&temporary)?;
        let mut replacement = Self { target, temporary, file, retries: 0, is_renamed: false };
        if let Ok(old) = target.metadata() {
            replacement.inherit(&old)?;
        }
        replacement.append(text.as_bytes())?;
        replacement.file.sync_all()?;
        Ok(replacement)
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    /// False, after a pause, if another program has either file open and it is worth trying again.
    pub fn try_rename(&mut self) -> Result<bool> {
        match fs::rename(&self.temporary, self.target) {
            Ok(()) => self.is_renamed = true,
            Err(error) if is_held_open(&error) && self.retries < MOST_RENAME_RETRIES => {
                self.retries += 1;
                thread::sleep(RENAME_PAUSE);
            }
            Err(error) => return Err(explain_rename(error)),
        }
        Ok(self.is_renamed)
    }

    fn inherit(&self, old: &Metadata) -> Result<()> {
        if old.permissions().readonly() {
            bail!("it is read-only");
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away.
            if self.file.metadata()?.uid() != old.uid() && fchown(&self.file, Some(old.uid()), None).is_err()
            {
                bail!("it belongs to another user, and replacing it would make it yours");
            }
            // Anyone may keep a group of theirs.
            _ = fchown(&self.file, None, Some(old.gid()));
        }
        Ok(self.file.set_permissions(old.permissions())?)
    }
}

impl Drop for Replacement<'_> {
    fn drop(&mut self) {
        if !self.is_renamed {
            _ = fs::remove_file(&self.temporary);
        }
    }
}

pub(super) fn explain_rename(error: io::Error) -> anyhow::Error {
    if error.kind() == ErrorKind::ResourceBusy {
        return anyhow::anyhow!(
            "it is mounted by itself, as with `docker run -v FILE:FILE`, and can't be replaced; \
             mount its folder instead"
        );
    }
    error.into()
}

/// `.NAME.ENDING` beside `path`.
pub fn hidden_sibling(path: &Path, ending: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}.{ending}"))
}

/// Whether `path` is a lock, a journal or an unfinished text that lies beside a plan during an edit.
pub fn is_own_scratch_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.to_string_lossy().starts_with("planls-"))
}

/// Whether Windows refused because another program has the file open, or is deleting it.
pub fn is_held_open(error: &io::Error) -> bool {
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}
