//! Remembers what the client has been told, so that it is cleared in time and not told twice.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tower_lsp::lsp_types::{self as lsp, MessageType, PublishDiagnosticsParams};

use super::convert::Identity;
use super::outbox::{Outbox, Outgoing};
use super::panics::Panic;

pub struct Publisher {
    outbox: Outbox,
    /// The files that get an empty list when they are closed or stop being plans.
    published: FxHashSet<PathBuf>,
    last_problem: String,
    has_shown_panic: bool,
}

impl Publisher {
    pub fn new(outbox: Outbox) -> Self {
        Self { outbox, published: FxHashSet::default(), last_problem: String::new(), has_shown_panic: false }
    }

    pub fn send(&self, message: Outgoing) {
        _ = self.outbox.send(message);
    }

    pub fn publish_open(&mut self, path: &Path, identity: &Identity, diagnostics: Vec<lsp::Diagnostic>) {
        self.published.insert(path.to_owned());
        let params = PublishDiagnosticsParams::new(identity.uri.clone(), diagnostics, Some(identity.version));
        self.send(Outgoing::Diagnostics(params));
    }

    pub fn publish_unopened(&mut self, path: PathBuf, diagnostics: Vec<lsp::Diagnostic>) {
        let Ok(uri) = lsp::Url::from_file_path(&path) else { return };
        if diagnostics.is_empty() {
            self.published.remove(&path);
        } else {
            self.published.insert(path);
        }
        self.send(Outgoing::Diagnostics(PublishDiagnosticsParams::new(uri, diagnostics, None)));
    }

    pub fn clear(&mut self, path: &Path, uri: lsp::Url, version: Option<i32>) {
        if self.published.remove(path) {
            self.send(Outgoing::Diagnostics(PublishDiagnosticsParams::new(uri, Vec::new(), version)));
        }
    }

    pub fn warn(&mut self, problem: String) {
        if self.last_problem != problem {
            tracing::warn!("{problem}");
            self.send(Outgoing::Message(MessageType::WARNING, problem.clone()));
            self.last_problem = problem;
        }
    }

    /// Only the first is shown: one fault may hit every file at every keystroke.
    pub fn show_panic(&mut self, panic: &Panic) {
        if !self.has_shown_panic {
            self.has_shown_panic = true;
            self.send(Outgoing::Message(MessageType::ERROR, panic.notice()));
        }
    }
}
