//! One planls at a time, and a wait for that with a message and a limit.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail};

use crate::disk::shown;

const POLL: Duration = Duration::from_millis(5);
const SILENT_WAIT: Duration = Duration::from_secs(1);
/// How long a writer waits for one holder of the lock.
const MOST_WAIT: Duration = Duration::from_secs(8);
/// How long a writer waits in a queue that keeps moving.
const MOST_WAIT_IN_ALL: Duration = Duration::from_secs(60);

pub struct Wait<'a> {
    path: &'a Path,
    warn: fn(&str),
    has_warned: bool,
    started: Instant,
    /// When the file was created. Every write makes a new one, so a change shows that the queue moves.
    created: Option<SystemTime>,
    last_moved: Instant,
}

impl<'a> Wait<'a> {
    pub fn new(path: &'a Path, warn: fn(&str)) -> Self {
        let now = Instant::now();
        Self { path, warn, has_warned: false, started: now, created: creation_time(path), last_moved: now }
    }

    /// Sleeps before the next try, or fails once the wait has been too long.
    pub fn pause(&mut self) -> Result<()> {
        let created = creation_time(self.path);
        if created != self.created {
            self.created = created;
            self.last_moved = Instant::now();
        }
        if self.last_moved.elapsed() > MOST_WAIT || self.started.elapsed() > MOST_WAIT_IN_ALL {
            bail!(
                "another process still holds its lock after {} s; end any planls that is suspended or stuck, and try again",
                self.started.elapsed().as_secs()
            );
        }
        if !self.has_warned && self.last_moved.elapsed() > SILENT_WAIT {
            self.has_warned = true;
            (self.warn)(&format!("waiting for another process to unlock {}", shown(self.path)));
        }
        thread::sleep(POLL);
        Ok(())
    }
}

fn creation_time(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.created().ok()
}

/// The right to write, until this is dropped. The file's own lock is not enough: if another program
/// replaces the file, two of us could hold locks on two inodes and share the temporary file.
pub struct FolderLock {
    _lock: File,
}

impl FolderLock {
    /// Locks the folder.
    #[cfg(not(windows))]
    pub fn take(path: &Path, wait: &mut Wait) -> Result<Self> {
        let folder = File::open(path.parent().unwrap_or(path))?;
        // Any other error is passed over: NFS locks no folder, and the lock on the file still holds there.
        while let Err(TryLockError::WouldBlock) = folder.try_lock() {
            wait.pause()?;
        }
        Ok(Self { _lock: folder })
    }

    /// Windows can't lock a folder, or rename over a locked file. So the lock is a file beside the target,
    /// which all users see, only one can open, and the system deletes even if the process is killed.
    #[cfg(windows)]
    pub fn take(path: &Path, wait: &mut Wait) -> Result<Self> {
        use std::os::windows::fs::OpenOptionsExt;

        use anyhow::Context;

        use super::replacement::{hidden_sibling, is_held_open};

        const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        options.share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        loop {
            match options.open(hidden_sibling(path, "planls-lock")) {
                Ok(file) => return Ok(Self { _lock: file }),
                Err(error) if is_held_open(&error) => wait.pause().context(error)?,
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// Opens and locks the file that `path` names once the lock is ours.
pub fn lock_file(path: &Path, wait: &mut Wait) -> Result<File> {
    loop {
        // NFS gives an exclusive lock only to a handle that is open for writing.
        let Ok(file) = File::options().read(true).write(true).open(path) else {
            // There may be nothing to change. If there is, the replacement says why it is refused.
            return Ok(File::open(path)?);
        };
        match file.try_lock() {
            Ok(()) if is_at(&file, path)? => return Ok(file),
            Ok(()) | Err(TryLockError::WouldBlock) => wait.pause()?,
            Err(TryLockError::Error(error)) => bail!("it can't be locked: {error}"),
        }
    }
}

/// A lock is on an inode, which a rename may have replaced.
pub fn is_at(file: &File, path: &Path) -> Result<bool> {
    Ok(same_file::Handle::from_file(file.try_clone()?)? == same_file::Handle::from_path(path)?)
}
