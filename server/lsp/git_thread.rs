//! Answers the questions that analyses have for git. A slow git holds up nothing else.

use std::sync::{Arc, mpsc};

use tokio::sync::watch;

use super::panics;
use crate::workspace::Store;

#[derive(Clone)]
pub struct GitThread {
    store: Arc<Store>,
    wake: mpsc::SyncSender<()>,
    rounds: watch::Sender<()>,
}

impl GitThread {
    pub fn spawn(store: Arc<Store>, on_answers: impl Fn() + Send + 'static) -> Self {
        // One waiting call stands for all.
        let (wake, calls) = mpsc::sync_channel(1);
        let handle = Self { store: store.clone(), wake, rounds: watch::Sender::default() };
        let rounds = handle.rounds.clone();
        std::thread::spawn(move || {
            for () in calls {
                if panics::catch(|| store.git.answer_pending()).is_ok() && store.git.take_news() {
                    on_answers();
                }
                rounds.send_replace(());
            }
        });
        handle
    }

    pub fn wake_if_asked(&self) {
        if self.store.git.has_pending() || self.store.git.has_news() {
            _ = self.wake.try_send(());
        }
    }

    /// Ends when git has next been through its questions.
    pub async fn next_answers(&self) {
        let mut rounds = self.rounds.subscribe();
        _ = self.wake.try_send(());
        _ = rounds.changed().await;
    }
}
