//! The session itself: its start, the sync of documents, odd clients, slow surroundings and its end.

mod documents;
mod each_dialect;
mod editor;
mod held_back;
mod interleaving;
mod keyboard;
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
use crate::support::client::{Client, full_capabilities};

pub fn serve(project: &Project, has_root: bool, capabilities: Value) -> Client {
    Client::start(project.command("lsp --stdio"), &project.root, has_root, capabilities)
}

/// An editor that has opened `text` as `path`, and has the first diagnostics for it.
pub fn editing(project: &Project, path: &str, text: &str) -> Client {
    let mut client = serve(project, true, full_capabilities());
    client.open(path, text);
    client.diagnostics(path, 1);
    client
}
