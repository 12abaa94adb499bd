//! The thread that owns the session. It takes its messages in order, and analyses when none is waiting.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::{Notify, oneshot};
use tower_lsp::jsonrpc::{Error, Result};

use super::analysed::Check;
use super::git_thread::GitThread;
use super::outbox::Outbox;
use super::session::Session;
use super::transport::Backlog;
use super::{claims, indexer, panics};
use crate::workspace::Workspace;

/// Sleep does not count the time that a laptop is shut, so the clock is read again this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(300);
/// As much as a main thread has, since handlers follow the nesting of a document.
const STACK_BYTES: usize = 8 * 1024 * 1024;

type Work = Box<dyn FnOnce(&mut Session) + Send>;

enum Message {
    /// Nothing is published after this until `BurstEnded`.
    Edit(Work),
    BurstEnded,
    Other(Work),
}

/// None of its methods blocks, and each queues its work at once, so the order of calls is kept.
#[derive(Clone)]
pub struct Worker {
    pub git: GitThread,
    messages: mpsc::Sender<Message>,
    edits: Arc<Edits>,
}

#[derive(Default)]
struct Edits {
    count: AtomicUsize,
    arrived: Notify,
}

impl Worker {
    /// Starts the server's threads.
    pub fn spawn(workspace: Workspace, check: Check, outbox: Outbox, backlog: Backlog) -> Self {
        let (messages, inbox) = mpsc::channel();
        let from_git = messages.clone();
        let git = GitThread::spawn(workspace.store.clone(), move || send(&from_git, Session::on_git_answers));
        let from_indexer = messages.clone();
        let on_event = move |event| send(&from_indexer, |session| session.on_index_event(event));
        let jobs = indexer::spawn(workspace.clone(), check, git.clone(), Arc::new(on_event));
        let from_claims = messages.clone();
        let on_fault = move |fault| send(&from_claims, |session| session.publisher.warn(fault));
        let from_surveys = messages.clone();
        let on_change = move |main: PathBuf| send(&from_surveys, move |session| session.on_survey(&main));
        claims::follow_worktrees(workspace.clone(), on_change, on_fault);
        let session = Session::new(workspace, check, jobs, git.clone(), outbox);
        let thread = std::thread::Builder::new().name("worker".into()).stack_size(STACK_BYTES);
        thread.spawn(move || run(session, &inbox)).expect("a thread for the session");

        let worker = Self { git, messages, edits: Arc::default() };
        tokio::spawn(worker.clone().mark_ends_of_bursts(backlog));
        worker
    }

    /// Queues work that changes a document.
    pub fn edit(&self, work: impl FnOnce(&mut Session) + Send + 'static) {
        _ = self.messages.send(Message::Edit(Box::new(work)));
        self.edits.count.fetch_add(1, Ordering::Relaxed);
        self.edits.arrived.notify_one();
    }

    pub fn tell(&self, work: impl FnOnce(&mut Session) + Send + 'static) {
        send(&self.messages, work);
    }

    /// Fails if `work` panics. Work whose request was cancelled meanwhile is skipped.
    pub fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> impl Future<Output = Result<T>> {
        let (reply, answer) = oneshot::channel();
        let request = tracing::Span::current();
        self.tell(move |session| {
            if !reply.is_closed() {
                _ = reply.send(request.in_scope(|| work(session)));
            }
        });
        async { answer.await.map_err(|_| Error::internal_error()) }
    }

    /// Runs work that may take long on a thread of its own. Fails if `work` panics.
    pub async fn run_aside<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let request = tracing::Span::current();
        match tokio::task::spawn_blocking(move || request.in_scope(|| panics::catch(work))).await {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(panic)) => {
                self.tell(move |session| session.publisher.show_panic(&panic));
                Err(Error::internal_error())
            }
            Err(_) => Err(Error::internal_error()),
        }
    }

    /// There is no timer: a burst ends when every edit that has arrived has been passed on.
    async fn mark_ends_of_bursts(self, backlog: Backlog) {
        loop {
            self.edits.arrived.notified().await;
            loop {
                let before = self.edits.count.load(Ordering::Relaxed);
                tokio::task::yield_now().await;
                let has_new_edits = self.edits.count.load(Ordering::Relaxed) != before;
                if !has_new_edits && backlog.load(Ordering::Relaxed) == 0 {
                    break;
                }
            }
            _ = self.messages.send(Message::BurstEnded);
        }
    }
}

fn send(messages: &mpsc::Sender<Message>, work: impl FnOnce(&mut Session) + Send + 'static) {
    _ = messages.send(Message::Other(Box::new(work)));
}

fn run(mut session: Session, inbox: &mpsc::Receiver<Message>) {
    let mut is_in_burst = false;
    loop {
        let can_publish = !is_in_burst && session.has_unpublished();
        let patience = if can_publish { Duration::ZERO } else { sleep_until(session.next_expiry()) };
        match inbox.recv_timeout(patience) {
            Ok(Message::Edit(work)) => {
                is_in_burst = true;
                perform(&mut session, work);
            }
            Ok(Message::BurstEnded) => is_in_burst = false,
            Ok(Message::Other(work)) => perform(&mut session, work),
            Err(mpsc::RecvTimeoutError::Timeout) if can_publish => {
                perform(&mut session, Session::publish_next)
            }
            Err(mpsc::RecvTimeoutError::Timeout) => session.invalidate_expired(),
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn perform(session: &mut Session, work: impl FnOnce(&mut Session)) {
    if let Err(panic) = panics::catch(|| work(session)) {
        session.publisher.show_panic(&panic);
    }
}

/// How long a thread may sleep that has to be awake at `time`.
pub fn sleep_until(time: Option<Timestamp>) -> Duration {
    let Some(time) = time else { return LONGEST_SLEEP };
    Duration::try_from(Timestamp::now().duration_until(time)).unwrap_or_default().min(LONGEST_SLEEP)
}
