//! The record of an edit to several files, which lasts until the last of them is written.
//!
//! Its writer keeps it locked, so a journal that is not locked is that of a process which was stopped.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::lock::{Wait, is_at};
use super::replacement::{hidden_sibling, sync_folder_of, temporary_for};
use super::version_of;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Journal {
    version: u32,
    pub command: String,
    /// The names of the main file's tasks. They show whether it was written, even after a later tick.
    pub tasks_before: Vec<String>,
    pub tasks_after: Vec<String>,
    pub companions: Vec<Companion>,
}

/// A file that is written after the main one.
#[derive(Serialize, Deserialize)]
pub struct Companion {
    /// From the main file's folder, so that the plan can be moved.
    pub path: String,
    pub old: String,
    pub new: String,
}

/// A journal's file, which no other process uses until this is dropped.
pub struct JournalFile {
    path: PathBuf,
    file: File,
}

impl Journal {
    pub fn new(
        command: &str,
        tasks_before: Vec<String>,
        tasks_after: Vec<String>,
        companions: Vec<Companion>,
    ) -> Self {
        Self { version: VERSION, command: command.into(), tasks_before, tasks_after, companions }
    }
}

impl JournalFile {
    pub fn path_for(main: &Path) -> PathBuf {
        hidden_sibling(main, "planls-journal")
    }

    /// The caller holds the lock of `main`. The file gets its name only once it is whole and locked.
    pub fn create(main: &Path, journal: &Journal) -> Result<Self> {
        let path = Self::path_for(main);
        if path.symlink_metadata().is_ok() {
            bail!("another edit of the plan's files is not finished; try again once it is");
        }
        // The next write of the main file clears what a killed process leaves under this name.
        let temporary = temporary_for(main);
        _ = fs::remove_file(&temporary);
        let mut file = File::create_new(&temporary)?;
        file.lock()?;
        // It holds the text of the plan's files, so it is no more public than they are.
        file.set_permissions(main.metadata()?.permissions())?;
        file.write_all(&serde_json::to_vec(journal)?)?;
        file.sync_all()?;
        fs::rename(&temporary, &path)?;
        sync_folder_of(&path)?;
        Ok(Self { path, file })
    }

    /// The journal that a stopped process has left. One that is still in use is waited for.
    pub fn take_over(main: &Path, warn: fn(&str)) -> Result<Option<Self>> {
        let path = Self::path_for(main);
        let mut wait = Wait::new(&path, warn);
        while path.is_file() {
            let file = match File::options().read(true).write(true).open(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => break,
                opened => opened?,
            };
            match file.try_lock() {
                Ok(()) if is_at(&file, &path).unwrap_or(false) => return Ok(Some(Self { path, file })),
                Ok(()) | Err(TryLockError::WouldBlock) => wait.pause()?,
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        Ok(None)
    }

    /// Whether a stopped process has left a journal. It neither waits nor writes.
    pub fn is_abandoned(main: &Path) -> bool {
        let path = Self::path_for(main);
        if !path.is_file() {
            return false;
        }
        let Ok(file) = File::open(&path) else { return false };
        file.try_lock_shared().is_ok() && is_at(&file, &path).unwrap_or(false)
    }

    pub fn read(&self) -> Result<Journal> {
        let text = io::read_to_string(&self.file)?;
        version_of(&text, VERSION)?;
        match serde_json::from_str(&text) {
            Ok(journal) => Ok(journal),
            Err(_) => bail!("it is damaged; check the ids in the plan's other files, and delete it"),
        }
    }

    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(&self.path)?;
        sync_folder_of(&self.path)
    }
}
