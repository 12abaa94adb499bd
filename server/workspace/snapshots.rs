//! Where the hook and the language server keep what they saw, in the user's cache. No plan needs any of it.

use std::fs::{self, DirBuilder, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::disk::read_file;

/// A new format gets a new folder.
const HOOK_FOLDER: &str = "planls/hook-1";
const EDITORS_FOLDER: &str = "planls/editors-1";
const SWEPT: &str = "swept";
const SWEEP_PERIOD: Duration = Duration::from_secs(5 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// An editor keeps unsaved text over a holiday.
const DAYS_FOR_EDITORS: u32 = 60;
const MOST_BYTES: u64 = 64 * 1024 * 1024;
/// What a file costs besides its content.
const FILE_BYTES: u64 = 4096;

/// A hash, which also names a file of the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(u64);

impl Digest {
    const DIGITS: usize = 16;

    pub fn of(value: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Self(hasher.finish())
    }

    pub fn parse(text: &str) -> Option<Self> {
        if text.len() != Self::DIGITS {
            return None;
        }
        u64::from_str_radix(text, 16).ok().map(Self)
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:0width$x}", self.0, width = Self::DIGITS)
    }
}

/// A file as the hook saw it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    Absent,
    Unreadable,
    Text(Digest),
}

impl Content {
    pub fn keep(snapshots: &Snapshots, path: &Path) -> Result<Self> {
        match read_file(path) {
            Ok(text) => Ok(Content::Text(snapshots.keep_text(&text)?)),
            Err(_) if path.exists() => Ok(Content::Unreadable),
            Err(_) => Ok(Content::Absent),
        }
    }
}

/// A folder of the cache, by its name.
#[derive(Clone, Copy)]
pub struct Shelf(&'static str);

impl Shelf {
    const TEXTS: Self = Self("texts");
    /// The calls that are under way.
    pub const CALLS: Self = Self("calls");
    pub const INDEXES: Self = Self("indexes");
    pub const JOURNALS: Self = Self("journals");
    pub const BASELINES: Self = Self("baselines");
    /// What each agent has claimed.
    pub const CLAIMS: Self = Self("claims");
    const ALL: [Self; 6] =
        [Self::TEXTS, Self::CALLS, Self::INDEXES, Self::JOURNALS, Self::BASELINES, Self::CLAIMS];
}

pub struct Snapshots {
    folder: PathBuf,
    most_age: Duration,
}

impl Snapshots {
    pub fn of_user() -> Result<Self> {
        Self::in_cache(HOOK_FOLDER, DAY)
    }

    pub fn of_editors() -> Result<Self> {
        Self::in_cache(EDITORS_FOLDER, DAY * DAYS_FOR_EDITORS)
    }

    fn in_cache(folder: &str, most_age: Duration) -> Result<Self> {
        let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
        let cache = match std::env::var_os(variable).map(PathBuf::from) {
            Some(cache) if cache.is_absolute() => cache,
            _ => std::env::home_dir().context("there is no home folder")?.join(".cache"),
        };
        Ok(Self { folder: cache.join(folder), most_age })
    }

    pub fn keep_text(&self, text: &str) -> Result<Digest> {
        let digest = Digest::of(text);
        // A text that is still in use must not be swept.
        match File::options().write(true).open(self.path(Shelf::TEXTS, digest)) {
            Ok(file) if file.metadata()?.len() == text.len() as u64 => file.set_modified(SystemTime::now())?,
            _ => self.write_bytes(Shelf::TEXTS, digest, text.as_bytes())?,
        }
        Ok(digest)
    }

    pub fn text(&self, digest: Digest) -> Result<String> {
        let path = self.path(Shelf::TEXTS, digest);
        let text = read_file(&path)?;
        if Digest::of(&text) != digest {
            fs::remove_file(path)?;
            bail!("the snapshot {digest} is damaged");
        }
        Ok(text)
    }

    /// `None` also for a record that is damaged.
    pub fn read<T: DeserializeOwned>(&self, shelf: Shelf, key: Digest) -> Option<T> {
        read_record(&self.path(shelf, key))
    }

    /// Of two processes that take a record at once, only one gets it.
    pub fn take<T: DeserializeOwned>(&self, shelf: Shelf, key: Digest) -> Option<T> {
        let record = self.read(shelf, key);
        fs::remove_file(self.path(shelf, key)).ok()?;
        record
    }

    pub fn remove(&self, shelf: Shelf, key: Digest) {
        _ = fs::remove_file(self.path(shelf, key));
    }

    pub fn recent<T: DeserializeOwned>(&self, shelf: Shelf, most_age: Duration) -> Vec<T> {
        let mut records = Vec::new();
        for file in self.files(shelf) {
            if file.age <= most_age {
                records.extend(read_record(&file.path));
            }
        }
        records
    }

    pub fn write(&self, shelf: Shelf, key: Digest, record: &impl Serialize) -> Result<()> {
        Ok(self.write_bytes(shelf, key, &serde_json::to_vec(record)?)?)
    }

    /// Removes what is old, and the oldest of what is too much.
    pub fn sweep_if_due(&self) -> Result<()> {
        let marker = self.folder.join(SWEPT);
        if marker.metadata().is_ok_and(|metadata| age(&metadata) < SWEEP_PERIOD) {
            return Ok(());
        }
        create_private_folder(&self.folder)?;
        File::create(marker)?.set_modified(SystemTime::now())?;
        let mut files: Vec<StoredFile> = Shelf::ALL.into_iter().flat_map(|shelf| self.files(shelf)).collect();
        files.sort_by_key(|file| file.age);
        let mut bytes = 0;
        for file in files {
            bytes += file.bytes + FILE_BYTES;
            if file.age > self.most_age || bytes > MOST_BYTES {
                _ = fs::remove_file(file.path);
            }
        }
        Ok(())
    }

    fn path(&self, shelf: Shelf, key: Digest) -> PathBuf {
        self.folder.join(shelf.0).join(key.to_string())
    }

    /// Readers see the whole file or nothing. It is not synced, since it need not outlive the machine's run.
    fn write_bytes(&self, shelf: Shelf, key: Digest, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(shelf, key);
        let unfinished = path.with_extension(std::process::id().to_string());
        if fs::write(&unfinished, bytes).is_err() {
            create_private_folder(&self.folder.join(shelf.0))?;
            fs::write(&unfinished, bytes)?;
        }
        fs::rename(unfinished, path)
    }

    fn files(&self, shelf: Shelf) -> Vec<StoredFile> {
        let mut files = Vec::new();
        let Ok(entries) = fs::read_dir(self.folder.join(shelf.0)) else { return files };
        for entry in entries.flatten() {
            if let Ok(metadata) = entry.metadata() {
                files.push(StoredFile { path: entry.path(), age: age(&metadata), bytes: metadata.len() });
            }
        }
        files
    }
}

struct StoredFile {
    path: PathBuf,
    age: Duration,
    bytes: u64,
}

fn read_record<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_str(&fs::read_to_string(path).ok()?).ok()
}

fn age(metadata: &fs::Metadata) -> Duration {
    match metadata.modified() {
        Ok(time) => age_of(time),
        Err(_) => Duration::MAX,
    }
}

/// How far a time lies from now, in either direction, since clocks are set back too.
pub fn age_of(time: SystemTime) -> Duration {
    time.elapsed().unwrap_or_else(|ahead| ahead.duration())
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
