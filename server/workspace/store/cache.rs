//! Values made from files, kept while the file is unchanged and up to a total size.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::disk::Stamp;

/// What an entry costs besides its content, so that empty files count too.
const ENTRY_BYTES: usize = 1024;

#[derive(Default)]
pub struct Cache<T, const MOST_BYTES: usize> {
    state: Mutex<Contents<T>>,
}

#[derive(Default)]
struct Contents<T> {
    entries: FxHashMap<PathBuf, Entry<T>>,
    bytes: usize,
    /// This count of all uses orders the entries by age.
    uses: u64,
}

struct Entry<T> {
    stamp: Stamp,
    value: Arc<T>,
    bytes: usize,
    last_use: u64,
}

impl<T, const MOST_BYTES: usize> Cache<T, MOST_BYTES> {
    pub fn get(&self, path: &Path, stamp: Stamp) -> Option<Arc<T>> {
        let mut state = self.lock();
        let this_use = state.next_use();
        let entry = state.entries.get_mut(path)?;
        if entry.stamp != stamp {
            return None;
        }
        entry.last_use = this_use;
        Some(entry.value.clone())
    }

    pub fn insert(&self, path: &Path, stamp: Stamp, value: Arc<T>, content_bytes: usize) {
        let bytes = content_bytes + ENTRY_BYTES;
        let mut state = self.lock();
        state.remove(path);
        if state.bytes + bytes > MOST_BYTES {
            // Making room for many at once keeps the sorting rare.
            state.shrink_to((MOST_BYTES / 2).saturating_sub(bytes));
        }
        let last_use = state.next_use();
        state.entries.insert(path.to_owned(), Entry { stamp, value, bytes, last_use });
        state.bytes += bytes;
    }

    pub fn remove(&self, path: &Path) {
        self.lock().remove(path);
    }

    pub fn clear(&self) {
        self.lock().shrink_to(0);
    }

    fn lock(&self) -> MutexGuard<'_, Contents<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Contents<T> {
    fn next_use(&mut self) -> u64 {
        self.uses += 1;
        self.uses
    }

    fn remove(&mut self, path: &Path) {
        if let Some(entry) = self.entries.remove(path) {
            self.bytes -= entry.bytes;
        }
    }

    /// Drops the entries that were used longest ago.
    fn shrink_to(&mut self, bytes: usize) {
        let mut paths: Vec<PathBuf> = self.entries.keys().cloned().collect();
        paths.sort_by_cached_key(|path| self.entries[path].last_use);
        for path in paths {
            if self.bytes <= bytes {
                break;
            }
            self.remove(&path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Small = Cache<(), { 10 * ENTRY_BYTES }>;

    fn insert(cache: &Small, name: &str) {
        cache.insert(Path::new(name), Stamp::default(), Arc::default(), 0);
    }

    fn holds(cache: &Small, name: &str) -> bool {
        cache.get(Path::new(name), Stamp::default()).is_some()
    }

    #[test]
    fn a_full_cache_drops_what_was_used_longest_ago() {
        let cache = Small::default();
        insert(&cache, "often used");
        for number in 0..100 {
            insert(&cache, &number.to_string());
            assert!(holds(&cache, "often used"));
            assert!(cache.lock().entries.len() <= 10);
        }
        assert!(holds(&cache, "99"));
        assert!(!holds(&cache, "0"));
    }

    #[test]
    fn a_changed_file_is_not_served() {
        let cache = Small::default();
        insert(&cache, "tasks.md");
        assert!(cache.get(Path::new("tasks.md"), Stamp { length: 1, ..Stamp::default() }).is_none());
    }
}
