//! The one task that sends diagnostics, so that they leave in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use jiff::Timestamp;
use rustc_hash::FxHashSet;
use tokio::sync::mpsc::UnboundedReceiver;
use tower_lsp::lsp_types::{self as lsp, notification, request};

use super::indexer::{Job, News};
use super::server::Shared;
use super::transport::Backlog;

/// Sleep does not count the time that a laptop is shut, so the clock is read again this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(300);

struct Publisher {
    shared: Arc<Shared>,
    /// The open files that have been published for; they get an empty list when they stop being plans.
    published: FxHashSet<PathBuf>,
    last_problem: String,
    is_scanning: bool,
}

pub async fn run(shared: Arc<Shared>, mut news: UnboundedReceiver<News>, backlog: Backlog) {
    let mut publisher = Publisher {
        shared: shared.clone(),
        published: FxHashSet::default(),
        last_problem: String::new(),
        is_scanning: false,
    };
    loop {
        let next_change = shared.session().next_change();
        let wait = next_change.map(|at| {
            Duration::try_from(Timestamp::now().duration_until(at)).unwrap_or_default().min(LONGEST_SLEEP)
        });
        tokio::select! {
            biased;
            () = shared.wake.notified() => {}
            Some(news) = news.recv() => publisher.hear(news).await,
            () = tokio::time::sleep(wait.unwrap_or_default()), if wait.is_some() => {
                let is_stale = shared.session().invalidate(|_, changes_at| changes_at.is_some_and(|at| at <= Timestamp::now()));
                publisher.refresh(is_stale);
            }
        }
        // No timer: the edits that have already arrived are applied, and then analysed once.
        let mut applied = usize::MAX;
        while backlog.load(Ordering::Relaxed) > 0
            || std::mem::replace(&mut applied, shared.edits.load(Ordering::Relaxed)) != applied
        {
            tokio::task::yield_now().await;
        }
        publisher.publish().await;
    }
}

impl Publisher {
    async fn publish(&mut self) {
        let (shared, client) = (self.shared.clone(), self.shared.client.clone());
        let closed = std::mem::take(&mut shared.session().closed);
        for (path, uri) in closed {
            if self.published.remove(&path) {
                client.publish_diagnostics(uri, Vec::new(), None).await;
            }
            _ = shared.session().jobs.send(Job::Closed(path));
        }
        while let Some((path, identity, diagnostics)) = self.analyse_next() {
            let is_due = if diagnostics.is_some() {
                (self.published.insert(path.clone()), true).1
            } else {
                self.published.remove(&path)
            };
            if is_due {
                client
                    .publish_diagnostics(
                        identity.uri,
                        diagnostics.unwrap_or_default(),
                        Some(identity.version),
                    )
                    .await;
            }
            _ = shared.session().jobs.send(Job::Typed(path));
        }
        let problems = std::mem::take(&mut shared.session().problems);
        for problem in problems {
            self.complain(problem).await;
        }
    }

    fn analyse_next(&self) -> Option<(PathBuf, super::convert::Identity, Option<Vec<lsp::Diagnostic>>)> {
        let mut session = self.shared.session();
        loop {
            let path = session.unpublished.extract_if(|_| true).next()?;
            let Some(identity) = session.open.get(&path).cloned() else { continue };
            let analyse = AssertUnwindSafe(|| {
                session.answer_at(&path, |request| {
                    Some(request.convert.diagnostics(&request.cx, request.findings))
                })
            });
            let diagnostics = catch_unwind(analyse).unwrap_or_default();
            return Some((path, identity, diagnostics));
        }
    }

    async fn complain(&mut self, problem: String) {
        if self.last_problem != problem {
            self.shared
                .client
                .show_message(lsp::MessageType::WARNING, super::commands::notice(&problem))
                .await;
            self.last_problem = problem;
        }
    }

    async fn hear(&mut self, news: News) {
        let client = self.shared.client.clone();
        match news {
            News::Diagnostics(path, diagnostics) => {
                let is_open = self.shared.session().open.contains_key(&path);
                match lsp::Url::from_file_path(&path) {
                    Ok(uri) if !is_open => client.publish_diagnostics(uri, diagnostics, None).await,
                    // What the indexer said before the file was opened must be cleared too, if it is no plan now.
                    _ => _ = self.published.insert(path),
                }
            }
            News::Changed(paths) => {
                let is_stale = self.shared.session().invalidate(|view, _| {
                    paths.iter().any(|path| view.has_looked_at(path)) || !view.is_current()
                });
                self.refresh(is_stale);
            }
            News::GitAnswered => {
                let is_stale = self.shared.session().invalidate(|view, _| view.asked_git());
                self.refresh(is_stale);
            }
            News::Problem(problem) => self.complain(problem).await,
            News::Scanned(done, all) => self.report_scan(done, all).await,
        }
    }

    async fn report_scan(&mut self, done: usize, all: usize) {
        let (client, token) = (self.shared.client.clone(), lsp::NumberOrString::String("planls/scan".into()));
        let (message, percentage) =
            (Some(format!("{done}/{all} files")), Some((done * 100 / all.max(1)) as u32));
        let progress = match (self.is_scanning, done < all) {
            (false, true) if self.shared.session().abilities.progress => {
                // The request is on its way before the first report; a keystroke must not wait for its answer.
                let (creator, params) =
                    (client.clone(), lsp::WorkDoneProgressCreateParams { token: token.clone() });
                tokio::spawn(
                    async move { creator.send_request::<request::WorkDoneProgressCreate>(params).await },
                );
                tokio::task::yield_now().await;
                lsp::WorkDoneProgress::Begin(lsp::WorkDoneProgressBegin {
                    title: "Checking plans".into(),
                    message,
                    percentage,
                    cancellable: None,
                })
            }
            (false, _) => return,
            (true, true) => lsp::WorkDoneProgress::Report(lsp::WorkDoneProgressReport {
                message,
                percentage,
                cancellable: None,
            }),
            (true, false) => lsp::WorkDoneProgress::End(lsp::WorkDoneProgressEnd { message }),
        };
        self.is_scanning = done < all;
        client
            .send_notification::<notification::Progress>(lsp::ProgressParams {
                token,
                value: lsp::ProgressParamsValue::WorkDone(progress),
            })
            .await;
    }

    /// An editor asks for decorations after its own edits, but must be told of any other change.
    fn refresh(&self, is_stale: bool) {
        let (client, abilities) = (self.shared.client.clone(), self.shared.session().abilities);
        if is_stale {
            tokio::spawn(async move {
                let lenses = futures::future::OptionFuture::from(
                    abilities.refreshes_lenses.then(|| client.code_lens_refresh()),
                );
                let hints = futures::future::OptionFuture::from(
                    abilities.refreshes_hints.then(|| client.inlay_hint_refresh()),
                );
                let colours = futures::future::OptionFuture::from(
                    abilities.refreshes_colours.then(|| client.semantic_tokens_refresh()),
                );
                _ = tokio::join!(lenses, hints, colours);
            });
        }
    }
}
