//! The file that is being replaced, and what writers without a lock do to it meanwhile.

use std::fs::File;
use std::io::Seek;
use std::path::Path;

use anyhow::{Result, bail};

use super::lock::{self, Wait};
use crate::disk::{read_bytes, read_text};

/// How the file differs from what was last seen of it.
pub enum Drift {
    None,
    Appended(Vec<u8>),
    Rewritten,
}

pub struct Original<'a> {
    pub path: &'a Path,
    /// `None` on Windows, where a file that is open can't be renamed over.
    locked: Option<File>,
    seen: Vec<u8>,
}

impl<'a> Original<'a> {
    pub fn lock(path: &'a Path, wait: &mut Wait) -> Result<Self> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            bail!("it is not a regular file");
        }
        let locked = if cfg!(windows) { None } else { Some(lock::lock_file(path, wait)?) };
        Ok(Self { path, locked, seen: Vec::new() })
    }

    pub fn read(&mut self) -> Result<String> {
        self.seen = self.bytes()?;
        read_text(self.seen.as_slice())
    }

    pub fn drift(&mut self) -> Result<Drift> {
        let drift = self.compare()?;
        // The check of the inode comes last, to be as close to the rename as it can.
        match &self.locked {
            Some(file) if !lock::is_at(file, self.path)? => Ok(Drift::Rewritten),
            _ => Ok(drift),
        }
    }

    /// The file has lost its name, but whoever opened it before can still write to it.
    pub fn drift_after_rename(&mut self) -> Result<Drift> {
        if self.locked.is_some() { self.compare() } else { Ok(Drift::None) }
    }

    fn compare(&mut self) -> Result<Drift> {
        let bytes = self.bytes()?;
        let drift = match bytes.strip_prefix(self.seen.as_slice()) {
            Some([]) => Drift::None,
            Some(tail) => Drift::Appended(tail.to_vec()),
            None => Drift::Rewritten,
        };
        self.seen = bytes;
        Ok(drift)
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        let mut file = match &self.locked {
            Some(file) => file.try_clone()?,
            None => File::open(self.path)?,
        };
        file.rewind()?;
        read_bytes(file)
    }
}
