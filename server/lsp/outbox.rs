//! The one task that sends what the client did not ask for, so that it leaves in order.

use tokio::sync::mpsc;
use tower_lsp::Client;
use tower_lsp::lsp_types::{self as lsp, notification};

use super::capabilities::ClientFeatures;
use super::commands::notice;
use super::plans::PlansChanged;
use super::progress::{self, Bar, Count, Progress};

pub enum Outgoing {
    Diagnostics(lsp::PublishDiagnosticsParams),
    Message(lsp::MessageType, String),
    /// Makes the editor ask for its lenses, hints and colours again.
    Refresh(ClientFeatures),
    Scanned(Count),
    PlansChanged,
}

pub type Outbox = mpsc::UnboundedSender<Outgoing>;

pub fn spawn(client: Client) -> Outbox {
    let (outbox, messages) = mpsc::unbounded_channel();
    tokio::spawn(run(client, messages));
    outbox
}

async fn run(client: Client, mut messages: mpsc::UnboundedReceiver<Outgoing>) {
    let mut scan: Option<Progress> = None;
    while let Some(message) = messages.recv().await {
        match message {
            Outgoing::Diagnostics(params) => {
                client.send_notification::<notification::PublishDiagnostics>(params).await;
            }
            Outgoing::Message(level, text) => client.show_message(level, notice(&text)).await,
            Outgoing::PlansChanged => client.send_notification::<PlansChanged>(()).await,
            Outgoing::Refresh(features) => refresh(&client, features),
            Outgoing::Scanned(count) if count.done == count.total => scan = None,
            Outgoing::Scanned(count) => {
                scan.get_or_insert_with(|| scan_bar().show(client.clone())).report(count);
            }
        }
    }
}

fn scan_bar() -> Bar {
    Bar {
        token: progress::new_token(),
        needs_creating: true,
        title: "Checking plans",
        unit: "files",
        is_cancellable: false,
    }
}

/// These are requests, and diagnostics must not wait for their answers.
fn refresh(client: &Client, features: ClientFeatures) {
    if features.refreshes_lenses {
        let client = client.clone();
        tokio::spawn(async move { client.code_lens_refresh().await });
    }
    if features.refreshes_hints {
        let client = client.clone();
        tokio::spawn(async move { client.inlay_hint_refresh().await });
    }
    if features.refreshes_colours {
        let client = client.clone();
        tokio::spawn(async move { client.semantic_tokens_refresh().await });
    }
}
