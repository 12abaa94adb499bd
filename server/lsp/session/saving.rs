//! A save brings what changed on disk into the buffer first, so that writing over the file loses nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp::lsp_types::{self as lsp, MessageType};

use super::{Request, Session};
use crate::analysis::incoming;
use crate::lsp::convert;
use crate::lsp::outbox::Outgoing;
use crate::model::Cause;
use crate::rules::overwritten_work;
use crate::syntax::Document;
use crate::text::words::counted;
use crate::workspace::{Baseline, Opened, Step, Workspace};

/// The buffer that was closed last. Neovim reloads a file by closing and opening it.
pub struct Closed {
    path: PathBuf,
    text: String,
    baseline: Baseline,
}

impl Session {
    /// The answer to `willSaveWaitUntil`. No editor can be trusted to ask before it overwrites a newer file.
    pub fn edits_before_save(&mut self, uri: &lsp::Url) -> Option<Vec<lsp::TextEdit>> {
        let path = convert::path(uri)?;
        let buffer = self.workspace.store.buffers.get(&path)?.clone();
        // A write may have kept the file's time and size.
        if self.baselines.get_mut(&path)?.has_news_on_disk(buffer.as_str()) {
            self.invalidate_from_disk(&path);
        }
        let merge = |request: &Request| {
            request.cx.incoming.filter(|incoming| incoming.cause == Cause::ChangedOnDisk)?;
            let merged = incoming::merged(&request.cx)?;
            let edits = request.convert.text_edits(request.doc(), incoming::edits(&request.cx, merged));
            Some((edits, merged.clone()))
        };
        let (edits, merged) = self.answer(uri, merge).unzip();
        let saved_text = merged.as_ref().map_or(buffer.as_str(), |merged| &merged.text);
        self.baselines.get_mut(&path)?.will_save(saved_text, buffer.as_str());
        if let Some(conflicts @ 1..) = merged.map(|merged| merged.conflicts) {
            let conflicts = counted(conflicts, "conflict");
            let problem = "you and another program changed the same lines, so the file now has both versions";
            self.warn_about(
                &path,
                &format!("{problem} ({conflicts}). Search for <<<<<<< and keep what you want"),
            );
        }
        edits
    }

    pub fn saved(&mut self, uri: &lsp::Url) {
        self.stop_typing_if_saved_by_hand();
        let Some(path) = convert::path(uri) else { return };
        let buffer = self.workspace.store.buffers.get(&path).map(|buffer| buffer.clone());
        if let (Some(baseline), Some(buffer)) = (self.baselines.get_mut(&path), buffer) {
            if let Some(overwritten) = baseline.saved(buffer.as_str())
                && let Err(error) = put_back(&self.workspace, &path, &overwritten)
            {
                tracing::warn!("can't put back what a save overwrote: {error:#}");
                baseline.note_loss(overwritten);
            }
            self.invalidate_from_disk(&path);
        }
        self.changed_on_disk(uri);
    }

    pub fn change_baseline(&mut self, uri: &lsp::Url, change: impl FnOnce(&mut Baseline)) {
        if let Some(path) = convert::path(uri)
            && let Some(baseline) = self.baselines.get_mut(&path)
        {
            change(baseline);
            self.invalidate_from_disk(&path);
        }
    }

    pub fn close_baselines(&mut self) {
        for path in Vec::from_iter(self.baselines.keys().cloned()) {
            self.close_baseline(&path);
        }
    }

    pub(super) fn open_baseline(&mut self, path: &Path, text: &str) {
        let baseline = match self.last_closed.take_if(|closed| closed.path == path) {
            Some(mut closed) => {
                closed.baseline.reopen(&closed.text, text);
                closed.baseline
            }
            None => Baseline::open(path, text),
        };
        self.baselines.insert(path.to_owned(), baseline);
    }

    pub(super) fn close_baseline(&mut self, path: &Path) {
        if let (Some(mut baseline), Some(buffer)) =
            (self.baselines.remove(path), self.workspace.store.buffers.get(path))
        {
            baseline.close(buffer.as_str());
            self.last_closed =
                Some(Closed { path: path.to_owned(), text: buffer.as_str().to_owned(), baseline });
        }
    }

    /// Gives an analysis the work that its buffer lacks. A loss is also shown as a message, whatever the rule's level.
    pub(super) fn add_incoming(&mut self, path: &Path, opened: &mut Opened) {
        let Some(baseline) = self.baselines.get_mut(path) else { return };
        opened.subject.incoming = baseline.incoming(opened);
        if let Some(incoming) = &opened.subject.incoming
            && incoming.cause == Cause::Overwritten
            && baseline.take_news_of_loss()
        {
            self.warn_about(path, &overwritten_work::message(incoming));
        }
    }

    fn warn_about(&self, path: &Path, problem: &str) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.publisher.send(Outgoing::Message(MessageType::WARNING, format!("{name}: {problem}")));
    }
}

/// Merges the work into the file, from which the editor then gets it like any other change.
fn put_back(workspace: &Workspace, path: &Path, work: &Step) -> anyhow::Result<()> {
    if workspace.view().place_of(path).is_none() {
        return Ok(());
    }
    workspace.writer(false).update(path, |text| {
        let opened = workspace.open_if_main(path, Arc::new(Document::from_file(text)));
        let cx = opened.as_ref().map(Opened::cx);
        Ok((incoming::merge_into(text, cx.as_ref(), &work.before, &work.after).text, ()))
    })?;
    Ok(())
}
