//! The session itself: its start, the sync of documents, odd clients, slow surroundings and its end.

mod documents;
mod held_back;
mod late_edits;
mod lifetime;
mod logging;
mod random;
#[cfg(unix)]
mod stalls;
mod typing;
mod unsaved;

use serde_json::Value;

use crate::support::Project;
use crate::support::client::Client;

pub fn serve(project: &Project, has_root: bool, capabilities: Value) -> Client {
    Client::start(project.command("lsp --stdio"), &project.root, has_root, capabilities)
}
