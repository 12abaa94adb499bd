//! The open documents and the workspace folders, as the client has told of them.

mod analyses;
mod saving;
#[cfg(test)]
mod tests;
mod typing;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use analyses::OpenFile;
use rustc_hash::{FxHashMap, FxHashSet};
use saving::Closed;
use serde_json::Value;
use tower_lsp::lsp_types as lsp;
pub use typing::Cursor;
use typing::{Change, Typist};

use super::analysed::Check;
pub use super::analysed::Request;
use super::capabilities::ClientFeatures;
use super::convert::{self, Convert, Identity};
use super::git_thread::GitThread;
use super::indexer::{IndexEvent, Job};
use super::outbox::{Outbox, Outgoing};
use super::panics;
use super::publisher::Publisher;
use super::rename::Prepared;
use crate::dialects::could_be_plan_file;
use crate::syntax::Document;
use crate::text::{Text, diff};
use crate::workspace::watch::DiskEvent;
use crate::workspace::{Baseline, Workspace, resolve_owner};

pub struct Session {
    pub workspace: Workspace,
    pub features: ClientFeatures,
    pub open: FxHashMap<PathBuf, Identity>,
    baselines: FxHashMap<PathBuf, Baseline>,
    last_closed: Option<Closed>,
    pub publisher: Publisher,
    pub roots: Vec<PathBuf>,
    pub prepared_rename: Option<Prepared>,
    files: FxHashMap<PathBuf, OpenFile>,
    /// The plan last asked about, for a command that names none.
    latest: Option<PathBuf>,
    /// Open files whose diagnostics are out of date.
    unpublished: FxHashSet<PathBuf>,
    /// An editor asks for decorations after its own edits, but must be told of any other change.
    needs_refresh: bool,
    typist: Typist,
    check: Check,
    indexer: mpsc::Sender<Job>,
    git: GitThread,
}

impl Session {
    pub fn new(
        workspace: Workspace,
        check: Check,
        indexer: mpsc::Sender<Job>,
        git: GitThread,
        outbox: Outbox,
    ) -> Self {
        Self {
            workspace,
            features: ClientFeatures::default(),
            open: FxHashMap::default(),
            baselines: FxHashMap::default(),
            last_closed: None,
            publisher: Publisher::new(outbox),
            roots: Vec::new(),
            prepared_rename: None,
            files: FxHashMap::default(),
            latest: None,
            unpublished: FxHashSet::default(),
            needs_refresh: false,
            typist: Typist::default(),
            check,
            indexer,
            git,
        }
    }

    pub fn tell_indexer(&self, job: Job) {
        _ = self.indexer.send(job);
    }

    pub fn initialize(&mut self, features: ClientFeatures, params: lsp::InitializeParams) {
        self.features = features;
        self.roots = folder_paths(&params.workspace_folders.unwrap_or_default());
        if self.roots.is_empty()
            && let Some(root) = params.root_uri.as_ref().and_then(convert::path)
        {
            self.roots.push(root);
        }
        self.configure(&params.initialization_options.unwrap_or_default());
    }

    pub fn scan_roots(&self) {
        self.tell_indexer(Job::SetRoots(self.roots.clone(), self.features));
    }

    pub fn change_roots(&mut self, change: &lsp::WorkspaceFoldersChangeEvent) {
        let removed = folder_paths(&change.removed);
        self.roots.retain(|root| !removed.contains(root));
        self.roots.extend(folder_paths(&change.added));
        self.scan_roots();
    }

    /// Reads `owner` from initialization options or settings, with or without a `planls` section.
    pub fn configure(&mut self, settings: &Value) {
        let section = settings.get("planls").unwrap_or(settings);
        let Some(owner) = section.get("owner") else { return };
        match resolve_owner(owner.as_str().filter(|owner| !owner.is_empty())) {
            Ok(owner) if owner == self.workspace.owner => {}
            Ok(owner) => {
                self.workspace.owner = owner;
                self.invalidate_where(|_| true);
            }
            Err(problem) => self.publisher.warn(problem.to_string()),
        }
    }

    pub fn open(&mut self, item: lsp::TextDocumentItem) {
        let Some(path) = convert::path(&item.uri) else { return };
        self.open.insert(path.clone(), Identity { uri: item.uri, version: item.version });
        self.files.insert(path.clone(), OpenFile::default());
        if could_be_plan_file(&path) {
            self.open_baseline(&path, &item.text);
        }
        self.invalidate_with_dependents(&path);
        match panics::catch(|| Document::new(Text::from_editor(item.text))) {
            Ok(doc) => _ = self.workspace.store.buffers.insert(path, Arc::new(doc)),
            Err(panic) => self.lose_text(&path, panic),
        }
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let Some(path) = convert::path(&params.text_document.uri) else { return };
        // A change of the whole text says nothing of the cursor.
        if params.content_changes.iter().any(|change| change.range.is_none()) {
            self.stop_typing();
        } else {
            self.publish_before_keystroke();
        }
        let Some(identity) = self.open.get_mut(&path) else { return };
        identity.version = params.text_document.version;
        // With the analyses gone nothing else holds the document, so it is edited in place.
        let affected = self.invalidate_with_dependents(&path);
        let convert = Convert { features: self.features, open: &self.open };
        let Some(mut doc) = self.workspace.store.buffers.get_mut(&path) else { return };
        let baseline = self.baselines.get_mut(&path);
        let applied =
            panics::catch(|| apply(Arc::make_mut(&mut doc), params.content_changes, convert, baseline));
        drop(doc);
        match applied {
            Ok(changes) => self.note_changes(&path, &changes, &affected),
            Err(panic) => self.lose_text(&path, panic),
        }
    }

    pub fn close(&mut self, uri: &lsp::Url) {
        let Some(path) = convert::path(uri) else { return };
        let Some(identity) = self.open.remove(&path) else { return };
        if self.typed_file() == Some(&path) {
            self.stop_typing();
        }
        self.files.remove(&path);
        self.close_baseline(&path);
        self.workspace.store.buffers.remove(&path);
        self.invalidate_with_dependents(&path);
        self.publisher.clear(&path, identity.uri, None);
        self.tell_indexer(Job::Closed(path));
    }

    pub fn changed_on_disk(&self, uri: &lsp::Url) {
        if let Some(path) = convert::path(uri) {
            self.tell_indexer(Job::Disk(DiskEvent::Changed { path, is_structural: true }));
        }
    }

    /// The plan last asked about, or else any open file.
    pub fn latest_uri(&self) -> Option<lsp::Url> {
        let latest = self.latest.as_ref().and_then(|path| self.open.get(path));
        Some(latest.or(self.open.values().next())?.uri.clone())
    }

    pub fn on_index_event(&mut self, event: IndexEvent) {
        match event {
            IndexEvent::Diagnostics(path, _) if self.open.contains_key(&path) => {}
            IndexEvent::Diagnostics(path, diagnostics) => self.publisher.publish_unopened(path, diagnostics),
            IndexEvent::Stale(path) => self.invalidate_from_disk(&path),
            IndexEvent::Problem(problem) => self.publisher.warn(problem),
            IndexEvent::BadConfig(problem) => self.warn_of_config(&problem),
            IndexEvent::Panicked(panic) => self.publisher.show_panic(&panic),
            IndexEvent::Scanned(count) if self.features.progress => {
                self.publisher.send(Outgoing::Scanned(count));
            }
            IndexEvent::Scanned(_) => {}
            IndexEvent::PlansChanged => self.publisher.send(Outgoing::PlansChanged),
        }
    }

    pub fn on_git_answers(&mut self) {
        self.invalidate_where(OpenFile::asked_git);
        self.tell_indexer(Job::GitAnswered);
    }

    fn warn_of_config(&mut self, problem: &str) {
        self.publisher.warn(format!("{problem}. Until that is fixed, the default settings apply"));
    }
}

fn folder_paths(folders: &[lsp::WorkspaceFolder]) -> Vec<PathBuf> {
    folders.iter().filter_map(|folder| convert::path(&folder.uri)).collect()
}

fn apply(
    doc: &mut Document,
    changes: Vec<lsp::TextDocumentContentChangeEvent>,
    convert: Convert,
    mut baseline: Option<&mut Baseline>,
) -> Vec<Change> {
    if let Some(baseline) = &mut baseline {
        baseline.before_edits(doc.as_str());
    }
    let mut applied = Vec::new();
    for change in changes {
        let (span, inserted) = match change.range {
            Some(range) => (convert.span(doc, range), change.text.as_str()),
            None => diff::changed_part(doc.as_str(), &change.text),
        };
        let removed = doc.as_str()[span].to_owned();
        doc.edit(span, inserted);
        if change.range.is_some() {
            applied.push(Change::new(span.start, &removed, inserted, doc.as_str()));
        }
        // One message may hold a merge and the typing that followed it.
        if let Some(baseline) = &mut baseline
            && baseline.after_edit(span, inserted, removed, doc.as_str())
        {
            for not_typed in &mut applied {
                not_typed.place = None;
            }
        }
    }
    applied
}
