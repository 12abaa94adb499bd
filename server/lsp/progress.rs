//! A progress bar in the editor.

use std::sync::atomic::{AtomicU32, Ordering};

use tokio::sync::mpsc;
use tower_lsp::Client;
use tower_lsp::lsp_types::{self as lsp, WorkDoneProgress, notification, request};

#[derive(Clone, Copy)]
pub struct Count {
    pub done: usize,
    pub total: usize,
}

impl Count {
    fn percentage(self) -> u32 {
        (self.done * 100 / self.total.max(1)) as u32
    }
}

pub struct Bar {
    pub token: lsp::ProgressToken,
    /// False if the token came with the client's request.
    pub needs_creating: bool,
    pub title: &'static str,
    /// What is counted, in the plural.
    pub unit: &'static str,
    pub is_cancellable: bool,
}

/// The bar ends when this and its clones are dropped.
#[derive(Clone)]
pub struct Progress(mpsc::UnboundedSender<Count>);

impl Progress {
    pub fn report(&self, count: Count) {
        _ = self.0.send(count);
    }
}

pub fn new_token() -> lsp::ProgressToken {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    lsp::ProgressToken::String(format!("planls/{}", NEXT.fetch_add(1, Ordering::Relaxed)))
}

impl Bar {
    /// Nothing waits for the client: reports are queued until it has accepted the token.
    pub fn show(self, client: Client) -> Progress {
        let (sender, counts) = mpsc::unbounded_channel();
        tokio::spawn(self.run(client, counts));
        Progress(sender)
    }

    async fn run(self, client: Client, mut counts: mpsc::UnboundedReceiver<Count>) {
        if self.needs_creating {
            let params = lsp::WorkDoneProgressCreateParams { token: self.token.clone() };
            if let Err(error) = client.send_request::<request::WorkDoneProgressCreate>(params).await {
                tracing::debug!(%error, "the client refused a progress bar");
                return;
            }
        }
        let cancellable = Some(self.is_cancellable);
        let begin = lsp::WorkDoneProgressBegin {
            title: self.title.into(),
            cancellable,
            message: None,
            percentage: Some(0),
        };
        self.send(&client, WorkDoneProgress::Begin(begin)).await;
        while let Some(count) = counts.recv().await {
            let report = lsp::WorkDoneProgressReport {
                cancellable,
                message: Some(format!("{}/{} {}", count.done, count.total, self.unit)),
                percentage: Some(count.percentage()),
            };
            self.send(&client, WorkDoneProgress::Report(report)).await;
        }
        self.send(&client, WorkDoneProgress::End(lsp::WorkDoneProgressEnd::default())).await;
    }

    async fn send(&self, client: &Client, progress: WorkDoneProgress) {
        let value = lsp::ProgressParamsValue::WorkDone(progress);
        let params = lsp::ProgressParams { token: self.token.clone(), value };
        client.send_notification::<notification::Progress>(params).await;
    }
}
