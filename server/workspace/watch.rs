//! Watches folders for changes to their entries.

use std::collections::BTreeMap;
use std::env::consts::OS;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

pub use super::store::{Observation, is_scratch_name};

pub enum DiskEvent {
    /// `is_structural` if it was created, removed or renamed, and not only written.
    Changed { path: PathBuf, is_structural: bool },
    /// The system dropped events.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Single watches spare `target/` and `node_modules/`, where a recursive watch would take one for every folder.
    WatchPerFolder,
    /// macOS allows about twenty watches, and a recursive one counts once. On Windows a watch keeps its
    /// folder open, so that no folder above it can be renamed.
    WatchPerRoot,
}

impl Strategy {
    /// `os` is a value of [`OS`].
    pub fn of(os: &str) -> Self {
        if matches!(os, "macos" | "windows") { Self::WatchPerRoot } else { Self::WatchPerFolder }
    }
}

/// How changes in a folder reach us.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WatchKind {
    Single,
    Recursive,
    /// The recursive watch of a folder above covers this one.
    Inherited,
}

pub struct Watcher {
    system: RecommendedWatcher,
    strategy: Strategy,
    folders: BTreeMap<PathBuf, WatchKind>,
}

impl Watcher {
    pub fn new(strategy: Strategy, on_event: impl Fn(DiskEvent) + Send + 'static) -> notify::Result<Self> {
        // Our own reads must not wake us.
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(move |event| forward(event, &on_event), config)?;
        Ok(Self { system, strategy, folders: BTreeMap::new() })
    }

    pub fn is_watched(&self, folder: &Path) -> bool {
        self.folders.contains_key(folder)
    }

    /// Whether a watch of `folder` would use up nothing that is scarce.
    pub fn is_cheap(&self, folder: &Path) -> bool {
        self.strategy == Strategy::WatchPerFolder || self.recursive_watch_above(folder).is_some()
    }

    /// Whether the folder is watched now and was not before.
    pub fn watch(&mut self, folder: &Path) -> notify::Result<bool> {
        if self.is_watched(folder) {
            return Ok(false);
        }
        let kind = if self.inherits(folder) {
            WatchKind::Inherited
        } else {
            self.system.watch(folder, RecursiveMode::NonRecursive)?;
            WatchKind::Single
        };
        self.folders.insert(folder.to_owned(), kind);
        Ok(true)
    }

    /// Like [`Self::watch`], for a folder below which many more will be watched.
    pub fn watch_root(&mut self, root: &Path) -> notify::Result<bool> {
        if self.strategy == Strategy::WatchPerFolder || self.inherits(root) {
            return self.watch(root);
        }
        // An open file or an inner root may have been watched first. The root's watch takes their place.
        let earlier = self.watches_below(root);
        self.unwatch_below(root);
        let result = self.system.watch(root, RecursiveMode::Recursive);
        if result.is_ok() {
            self.folders.insert(root.to_owned(), WatchKind::Recursive);
        }
        for (folder, kind) in earlier {
            let again =
                if kind == WatchKind::Recursive { self.watch_root(&folder) } else { self.watch(&folder) };
            if let Err(error) = again {
                tracing::debug!(folder = %folder.display(), %error, "can't watch a folder again");
            }
        }
        result.and(Ok(true))
    }

    pub fn unwatch(&mut self, folder: &Path) {
        let Some(kind) = self.folders.remove(folder) else { return };
        if kind == WatchKind::Inherited {
            return;
        }
        // The watch of a deleted folder has ended by itself.
        if let Err(error) = self.system.unwatch(folder) {
            tracing::trace!(folder = %folder.display(), %error, "no watch to end");
        }
    }

    /// Ends the watches of `top` and of all folders in it.
    pub fn unwatch_below(&mut self, top: &Path) {
        for (folder, _) in self.watches_below(top).iter().rev() {
            self.unwatch(folder);
        }
    }

    fn watches_below(&self, top: &Path) -> Vec<(PathBuf, WatchKind)> {
        below(&self.folders, top).map(|(folder, kind)| (folder.clone(), *kind)).collect()
    }

    fn recursive_watch_above<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        if self.strategy == Strategy::WatchPerFolder {
            return None;
        }
        folder.ancestors().find(|above| self.folders.get(*above) == Some(&WatchKind::Recursive))
    }

    /// A recursive watch does not reach through a link.
    fn inherits(&self, folder: &Path) -> bool {
        let Some(root) = self.recursive_watch_above(folder) else { return false };
        let (Ok(real_root), Ok(real_folder)) = (root.canonicalize(), folder.canonicalize()) else {
            return false;
        };
        real_folder.strip_prefix(real_root) == folder.strip_prefix(root)
    }
}

/// The entries for `top` and for all paths in it. Paths sort by their components, so these lie together.
pub fn below<'a, T>(
    map: &'a BTreeMap<PathBuf, T>,
    top: &'a Path,
) -> impl Iterator<Item = (&'a PathBuf, &'a T)> {
    let from_top = map.range::<Path, _>((Bound::Included(top), Bound::Unbounded));
    from_top.take_while(move |(path, _)| path.starts_with(top))
}

/// The keys of [`below`], for a caller that goes on to change the map.
pub fn paths_below<T>(map: &BTreeMap<PathBuf, T>, top: &Path) -> Vec<PathBuf> {
    below(map, top).map(|(path, _)| path.clone()).collect()
}

fn forward(event: notify::Result<notify::Event>, on_event: &impl Fn(DiskEvent)) {
    let event = match event {
        Ok(event) => event,
        Err(error) => {
            tracing::warn!(%error, "the watcher failed");
            return;
        }
    };
    if event.need_rescan() {
        tracing::warn!("the system dropped events of the watcher");
        on_event(DiskEvent::Lost);
        return;
    }
    let is_structural = !is_write(event.kind, OS);
    for path in event.paths {
        on_event(DiskEvent::Changed { path, is_structural });
    }
}

fn is_write(kind: EventKind, os: &str) -> bool {
    match kind {
        EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)) => true,
        // Windows says no more of any write. On the BSDs it means that a folder has gained or lost a folder.
        EventKind::Modify(ModifyKind::Any) => os == "windows",
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc;
    use std::time::Duration;

    use notify::event::{CreateKind, RemoveKind, RenameMode};

    use super::*;

    /// These are the kinds that notify makes of Windows' five actions.
    #[test]
    fn windows_has_one_watch_a_root_and_tells_a_write_from_a_structural_change() {
        assert_eq!(Strategy::of("windows"), Strategy::WatchPerRoot);
        assert_eq!(Strategy::of("linux"), Strategy::WatchPerFolder);
        assert!(is_write(EventKind::Modify(ModifyKind::Any), "windows"));
        assert!(!is_write(EventKind::Modify(ModifyKind::Any), "freebsd"));
        for kind in [
            EventKind::Create(CreateKind::File),
            EventKind::Remove(RemoveKind::Any),
            EventKind::Modify(ModifyKind::Name(RenameMode::From)),
            EventKind::Modify(ModifyKind::Name(RenameMode::To)),
        ] {
            assert!(!is_write(kind, "windows"), "{kind:?}");
        }
    }

    #[test]
    fn one_recursive_watch_serves_all_folders_of_a_root() {
        let temporary = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(temporary.path()).unwrap();
        let folders: Vec<PathBuf> = (0..50).map(|number| root.join(format!("plans/{number}"))).collect();
        for folder in &folders {
            fs::create_dir_all(folder).unwrap();
        }
        let (sender, events) = mpsc::channel();
        let mut watcher =
            Watcher::new(Strategy::WatchPerRoot, move |event| drop(sender.send(event))).unwrap();
        watcher.watch(&folders[49]).unwrap();
        watcher.watch_root(&folders[0]).unwrap();
        watcher.watch_root(&root).unwrap();
        for folder in &folders {
            watcher.watch(folder).unwrap();
        }
        assert_eq!(watcher.system.watched_paths().unwrap().len(), 1);

        let plan = folders[49].join("tasks.md");
        fs::write(&plan, "").unwrap();
        let mut events = std::iter::from_fn(|| events.recv_timeout(Duration::from_secs(120)).ok());
        assert!(events.any(|event| matches!(event, DiskEvent::Changed { path, .. } if path == plan)));
    }
}
