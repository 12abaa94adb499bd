//! What stops a tidy run that an editor started: a cancel, the end of the session, or typing.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dashmap::DashMap;
use tower_lsp::lsp_types::ProgressToken;

use super::ending::Ending;
use super::progress::{Count, Progress};
use super::worker::Worker;
use crate::commands::tidy::Supervisor;
use crate::syntax::Document;
use crate::text::has_same_lines;

/// The tracker is locked during this wait.
const WORKER_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Cancellation {
    is_cancelled: Arc<AtomicBool>,
    ending: Ending,
}

impl Cancellation {
    fn request(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed) || self.ending.has_begun()
    }
}

/// The runs that are under way, by the tokens of their progress bars.
pub struct Runs {
    by_token: DashMap<ProgressToken, Cancellation>,
    ending: Ending,
}

/// Dropping a run cancels it. On `$/cancelRequest`, tower-lsp drops the handler that holds it.
pub struct Run<'a> {
    pub cancellation: Cancellation,
    token: ProgressToken,
    runs: &'a Runs,
}

impl Runs {
    pub fn new(ending: Ending) -> Self {
        Self { by_token: DashMap::new(), ending }
    }

    pub fn start(&self, token: ProgressToken) -> Run<'_> {
        let cancellation = Cancellation { is_cancelled: Arc::default(), ending: self.ending.clone() };
        self.by_token.insert(token.clone(), cancellation.clone());
        Run { cancellation, token, runs: self }
    }

    pub fn cancel(&self, token: &ProgressToken) {
        if let Some(cancellation) = self.by_token.get(token) {
            cancellation.request();
        }
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.cancellation.request();
        self.runs.by_token.remove(&self.token);
    }
}

pub struct EditorSupervisor<'a> {
    pub progress: Option<Progress>,
    pub cancellation: Cancellation,
    pub worker: Worker,
    pub path: &'a Path,
    pub text_at_start: &'a str,
}

impl EditorSupervisor<'_> {
    /// Asking the worker takes in the edits that are still in its queue.
    fn buffer(&self) -> Result<Option<Arc<Document>>> {
        let (reply, answer) = mpsc::channel();
        let path = self.path.to_owned();
        self.worker.tell(move |session| {
            _ = reply.send(session.workspace.store.buffers.get(&path).map(|buffer| buffer.clone()));
        });
        answer.recv_timeout(WORKER_PATIENCE).context("the server is too busy to tidy; try again")
    }
}

impl Supervisor for EditorSupervisor<'_> {
    fn progress(&self, done: usize, total: usize) {
        if let Some(progress) = &self.progress {
            progress.report(Count { done, total });
        }
    }

    fn is_cancelled(&self) -> bool {
        self.cancellation.is_requested()
    }

    fn allow_write(&self, on_disk: &str) -> Result<()> {
        let Some(buffer) = self.buffer()? else { return Ok(()) };
        // A buffer that only lags behind another writer holds nothing that could be lost.
        if has_same_lines(buffer.as_str(), self.text_at_start) {
            return Ok(());
        }
        require_same_lines(buffer.as_str(), on_disk)
    }
}

pub fn require_same_lines(buffer: &str, on_disk: &str) -> Result<()> {
    ensure!(
        has_same_lines(buffer, on_disk),
        "the file on disk differs from the editor's; save or reload it first"
    );
    Ok(())
}
