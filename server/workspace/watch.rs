//! Watches single folders. A recursive watch would also cover `target/` and `node_modules/`.

use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::FxHashSet;

pub enum Event {
    /// `is_structural` if it was created, removed or renamed, and not only written.
    Changed { path: PathBuf, is_structural: bool },
    /// The system dropped events.
    Lost,
}

pub struct Watcher {
    watcher: RecommendedWatcher,
    folders: FxHashSet<PathBuf>,
}

impl Watcher {
    pub fn new(hear: impl Fn(Event) + Send + 'static) -> notify::Result<Self> {
        let handle = move |event: notify::Result<notify::Event>| match event {
            Ok(event) if event.need_rescan() => hear(Event::Lost),
            Ok(event) => {
                let is_structural =
                    !matches!(event.kind, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)));
                event.paths.into_iter().for_each(|path| hear(Event::Changed { path, is_structural }));
            }
            Err(_) => {}
        };
        // Our own reads must not wake us.
        let watcher =
            RecommendedWatcher::new(handle, notify::Config::default().with_event_kinds(EventKindMask::CORE))?;
        Ok(Self { watcher, folders: FxHashSet::default() })
    }

    /// Whether the folder is watched now and was not before.
    pub fn watch(&mut self, folder: &Path) -> notify::Result<bool> {
        if self.folders.contains(folder) {
            return Ok(false);
        }
        self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
        Ok(self.folders.insert(folder.to_owned()))
    }

    pub fn is_watched(&self, folder: &Path) -> bool {
        self.folders.contains(folder)
    }

    /// A folder that was deleted or renamed needs a new watch if it comes back.
    pub fn forget(&mut self, gone: &Path) {
        for folder in self.folders.extract_if(|folder| folder.starts_with(gone)) {
            _ = self.watcher.unwatch(&folder);
        }
    }
}
