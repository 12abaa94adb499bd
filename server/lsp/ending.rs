//! The end of a session: `shutdown`, `exit`, the end of the input, or the end of the client's process.

use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::watch;

const PROCESS_POLL: Duration = Duration::from_secs(3);

#[derive(Clone, Default)]
pub struct Ending(watch::Sender<State>);

#[derive(Clone, Copy, Default)]
struct State {
    has_shut_down: bool,
    has_exited: bool,
    has_left: bool,
}

impl Ending {
    pub fn note_shutdown(&self) {
        self.0.send_modify(|state| state.has_shut_down = true);
    }

    pub fn note_exit(&self) {
        self.0.send_modify(|state| state.has_exited = true);
    }

    pub fn note_client_left(&self) {
        self.0.send_modify(|state| state.has_left = true);
    }

    /// Whether the client no longer wants anything to be written.
    pub fn has_begun(&self) -> bool {
        let state = *self.0.borrow();
        state.has_shut_down || state.has_left
    }

    /// False after an `exit` without `shutdown`.
    pub fn is_orderly(&self) -> bool {
        let state = *self.0.borrow();
        state.has_shut_down || !state.has_exited
    }

    pub async fn client_left(&self) {
        // The sender is `self`, so the wait can't fail.
        _ = self.0.subscribe().wait_for(|state| state.has_left).await;
    }

    /// A client's children may keep our input open after it. This does nothing where `/proc` does not show
    /// the process, as on other systems than Linux and in a container.
    pub fn follow_process(&self, process: u32) {
        let entry = PathBuf::from(format!("/proc/{process}"));
        if !entry.exists() {
            return;
        }
        let ending = self.clone();
        std::thread::spawn(move || {
            while entry.exists() {
                std::thread::sleep(PROCESS_POLL);
            }
            tracing::info!(process, "the client's process is gone");
            ending.note_client_left();
        });
    }
}
