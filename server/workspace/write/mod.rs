//! Locked, atomic and durable replacement of a file.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::store::read_text;
use super::{Change, shown};

/// Another program that rewrites the file without pause would otherwise hold us for ever.
const MOST_ATTEMPTS: usize = 200;

/// Locks, reads, decides and replaces. Nothing is written if the text stays the same.
pub fn update<T>(
    path: &Path,
    dry_run: bool,
    mut decide: impl FnMut(&str) -> Result<(String, T)>,
) -> Result<(Change, T)> {
    let reading = || format!("can't read {}", shown(path));
    // The target of a link is replaced, so the link stays one.
    let real = dunce::canonicalize(path).with_context(reading)?;
    let _turn = (!dry_run)
        .then(|| lock_turn(&real))
        .transpose()
        .with_context(|| format!("can't lock {}", shown(path)))?;
    // What a writer put into the old file in the instant before our rename, and what we left in its place.
    let mut overtaken: Option<(String, String)> = None;
    for _ in 0..MOST_ATTEMPTS {
        let mut file = File::open(&real).with_context(reading)?;
        if cfg!(unix) && !dry_run {
            file.lock().with_context(|| format!("can't lock {}", shown(path)))?;
            // The lock is on an inode, which a rename may have replaced while we waited.
            if same_file::Handle::from_file(file.try_clone()?)? != same_file::Handle::from_path(&real)? {
                continue;
            }
            _ = fs::remove_file(temporary(&real));
        }
        let on_disk = read_text(&file).with_context(reading)?;
        let old = overtaken
            .take()
            .filter(|(_, ours)| *ours == on_disk)
            .map_or_else(|| on_disk.clone(), |(theirs, _)| theirs);
        let (new, value) = decide(&old)?;
        if dry_run || new == on_disk {
            return Ok((Change { old, new }, value));
        }
        let is_unchanged = || fs::read(&real).is_ok_and(|bytes| bytes == on_disk.as_bytes());
        if !replace(&real, &new, is_unchanged).with_context(|| format!("can't write {}", shown(path)))? {
            continue;
        }
        match file.rewind().map_err(Into::into).and_then(|()| read_text(&file)) {
            Ok(theirs) if theirs != on_disk && theirs.starts_with(&on_disk) => {
                overtaken = Some((theirs, new))
            }
            _ => return Ok((Change { old, new }, value)),
        }
    }
    bail!("can't write {}: another program keeps changing it", shown(path))
}

/// One planls at a time in a folder. The file's own lock is not enough: if another program replaces
/// the file, two of us could hold locks on two inodes and share the temporary file.
fn lock_turn(real: &Path) -> io::Result<File> {
    let file = if cfg!(unix) {
        File::open(real.parent().unwrap_or(real))?
    } else {
        // Windows can't lock a folder, and can't rename over a locked file.
        let name = std::hash::BuildHasher::hash_one(
            &rustc_hash::FxBuildHasher,
            real.to_string_lossy().to_lowercase(),
        );
        File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(std::env::temp_dir().join(format!("planls-{name:x}.lock")))?
    };
    match file.lock() {
        // NFS locks no folder; the lock on the file still holds there.
        Err(_) if cfg!(unix) => Ok(file),
        result => result.map(|()| file),
    }
}

/// The name is fixed, so that the next write clears what a killed one left.
fn temporary(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.planls-tmp", path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Writes or replaces a file under a lock that the caller holds, unless `may_replace` says no at the last moment.
pub fn replace(path: &Path, text: &str, may_replace: impl FnOnce() -> bool) -> io::Result<bool> {
    let (temporary, old) = (temporary(path), path.metadata().ok());
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    _ = fs::remove_file(&temporary);
    let attempt = || {
        let mut file = File::create_new(&temporary)?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; anyone may keep a group of theirs.
                _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&file, None, Some(old.gid())));
            }
            file.set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        if !may_replace() {
            return Ok(false);
        }
        fs::rename(&temporary, path)?;
        sync_folder_of(path).map(|()| true)
    };
    let result = attempt();
    if !matches!(result, Ok(true)) {
        _ = fs::remove_file(&temporary);
    }
    result
}

pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    path.parent().filter(|_| cfg!(unix)).map_or(Ok(()), |folder| File::open(folder)?.sync_all())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_by_a_writer_without_the_lock_is_decided_on_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tasks.md");
        fs::write(&path, "a\n").unwrap();
        let mut seen = Vec::new();
        let decide = |text: &str| {
            if seen.is_empty() {
                fs::write(&path, "a\ntheirs\n")?;
            }
            seen.push(text.to_owned());
            Ok((format!("{text}ours\n"), ()))
        };
        update(&path, false, decide).unwrap();
        assert_eq!(seen, ["a\n", "a\ntheirs\n"]);
        assert_eq!(fs::read_to_string(&path).unwrap(), "a\ntheirs\nours\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
