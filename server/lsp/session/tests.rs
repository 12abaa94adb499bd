//! The server's threads with rules that panic, which the program itself has no way to be given.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tokio::sync::mpsc::{self, UnboundedReceiver};
use tower_lsp::lsp_types::{self as lsp, MessageType};

use crate::lsp::capabilities::ClientFeatures;
use crate::lsp::outbox::Outgoing;
use crate::lsp::transport::Backlog;
use crate::lsp::worker::Worker;
use crate::model::{Cx, Finding};
use crate::workspace::{Overrides, Workspace};

const FATAL: &str = "- [ ] Panic here\n";
const HARMLESS: &str = "- [ ] Carry on\n";

fn fragile_check(cx: &Cx) -> Vec<Finding> {
    assert!(cx.text != FATAL, "a rule went wrong");
    Vec::new()
}

struct Editor {
    worker: Worker,
    outgoing: UnboundedReceiver<Outgoing>,
    errors_shown: Vec<String>,
}

impl Editor {
    fn start(root: &Path) -> Self {
        let (outbox, outgoing) = mpsc::unbounded_channel();
        let workspace = Workspace::new(Overrides::default(), Some("me")).unwrap();
        let worker = Worker::spawn(workspace, fragile_check, outbox, Backlog::default());
        let params = lsp::InitializeParams { root_uri: Some(uri(root)), ..Default::default() };
        worker.tell(|session| session.initialize(ClientFeatures::default(), params));
        worker.tell(|session| session.scan_roots());
        Self { worker, outgoing, errors_shown: Vec::new() }
    }

    fn open(&self, path: &Path, text: &str) {
        let item = lsp::TextDocumentItem::new(uri(path), "markdown".into(), 1, text.into());
        self.worker.edit(|session| session.open(item));
    }

    /// The messages of the next diagnostics.
    async fn next_diagnostics(&mut self) -> Vec<String> {
        loop {
            match tokio::time::timeout(Duration::from_secs(120), self.outgoing.recv()).await.unwrap().unwrap()
            {
                Outgoing::Diagnostics(params) => {
                    return params.diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect();
                }
                Outgoing::Message(MessageType::ERROR, text) => self.errors_shown.push(text),
                _ => {}
            }
        }
    }
}

fn uri(path: &Path) -> lsp::Url {
    lsp::Url::from_file_path(path).unwrap()
}

const NOT_CHECKED: &str = "This file is not checked, because planls failed on it: a rule went wrong";
const NOTICE: &str = "internal error (a rule went wrong); please report it with the server's log";

#[tokio::test]
async fn a_panic_marks_the_open_file_every_time_and_is_announced_once() {
    let root = tempfile::tempdir().unwrap();
    let plan = root.path().join("tasks.md");
    let mut editor = Editor::start(root.path());
    for _ in 0..2 {
        editor.open(&plan, FATAL);
        assert_eq!(editor.next_diagnostics().await, [NOT_CHECKED]);
    }
    editor.open(&plan, HARMLESS);
    while !editor.next_diagnostics().await.is_empty() {}
    assert_eq!(editor.errors_shown, [NOTICE]);
}

#[tokio::test]
async fn a_panic_marks_an_unopened_file_until_it_changes() {
    let root = tempfile::tempdir().unwrap();
    let plan = root.path().join("tasks.md");
    fs::write(&plan, FATAL).unwrap();
    let mut editor = Editor::start(root.path());
    assert_eq!(editor.next_diagnostics().await, [NOT_CHECKED]);
    fs::write(&plan, HARMLESS).unwrap();
    assert!(editor.next_diagnostics().await.is_empty());
    assert_eq!(editor.errors_shown, [NOTICE]);
}
