//! A person who types key by key in an editor that reports its cursor, and all that the editor is told meanwhile.

use serde_json::{Value, json};

use super::editing;
use crate::support::client::{Client, edited, range};
use crate::support::{Project, each};

pub const BY_HAND: u8 = 1;
pub const AFTER_DELAY: u8 = 2;
pub const ON_FOCUS_CHANGE: u8 = 3;

pub struct Keyboard {
    pub client: Client,
    pub project: Project,
    pub path: &'static str,
    /// It is ASCII.
    pub text: String,
    cursor: usize,
    version: i64,
}

impl Keyboard {
    /// The first file is opened, with the cursor at its `$0`.
    pub fn open(files: &[(&'static str, &str)]) -> Self {
        let (path, marked) = files[0];
        let text = marked.replace("$0", "");
        let project = Project::new(files);
        project.write(path, &text);
        let client = editing(&project, path, &text);
        Self { client, project, path, text, cursor: marked.find("$0").unwrap(), version: 1 }
    }

    /// Returns the rules of each list of findings that the editor got, apart from repeats.
    pub fn types(&mut self, keys: &str) -> Vec<Vec<String>> {
        let mut seen = Vec::new();
        for key in keys.chars() {
            seen.append(&mut self.press(key));
        }
        seen.dedup();
        seen
    }

    /// `\x08` is Backspace.
    pub fn press(&mut self, key: char) -> Vec<Vec<String>> {
        if key == '\x08' {
            self.cursor -= 1;
            self.replace(self.cursor, self.cursor + 1, "");
        } else {
            self.replace(self.cursor, self.cursor, &key.to_string());
            self.cursor += 1;
        }
        if key == '\n' {
            self.report_cursor();
        }
        self.seen()
    }

    pub fn goes_behind(&mut self, words: &str) {
        self.cursor = self.text.find(words).unwrap() + words.len();
        self.report_cursor();
    }

    pub fn saves(&mut self, reason: u8) -> Vec<Vec<String>> {
        let params = json!({ "textDocument": { "uri": self.client.uri(self.path) }, "reason": reason });
        let edits = self.client.request("textDocument/willSaveWaitUntil", params.clone());
        if !edits.is_null() {
            self.is_given(&edited(&self.text, &edits));
        }
        self.project.write(self.path, &self.text);
        self.client.notify("textDocument/didSave", params);
        self.seen()
    }

    /// The editor puts another text into the buffer, as one edit of all its lines. The cursor keeps its offset.
    pub fn is_given(&mut self, text: &str) {
        self.replace(0, self.text.len(), text);
    }

    /// Waits for the findings of the present text. Returns the rules of each list that has come since the last call.
    pub fn seen(&mut self) -> Vec<Vec<String>> {
        // The answer comes after all that the earlier messages did, and the file's event then brings a fresh list.
        self.client.ask("foldingRange", self.path, (0, 0));
        let mut seen = self.take_unread();
        let event = json!({ "uri": self.client.uri(self.path), "type": 2 });
        self.client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [event] }));
        loop {
            let params = self.client.published(self.path, |_| true);
            seen.push(rules(&params));
            if params["version"] == self.version {
                seen.dedup();
                return seen;
            }
        }
    }

    fn take_unread(&mut self) -> Vec<Vec<String>> {
        let uri = self.client.uri(self.path);
        let is_list = |message: &Value| message["params"]["uri"] == uri;
        let lists = self.client.unread.iter().filter(|message| is_list(message));
        let seen = lists.map(|message| rules(&message["params"])).collect();
        self.client.unread.retain(|message| !is_list(message));
        seen
    }

    fn replace(&mut self, start: usize, end: usize, text: &str) {
        self.version += 1;
        self.client.change(self.path, self.version, range(self.position(start), self.position(end)), text);
        self.text.replace_range(start..end, text);
    }

    fn report_cursor(&mut self) {
        self.client.notify("planls/cursor", self.client.params(self.path, self.position(self.cursor)));
    }

    fn position(&self, offset: usize) -> (u64, u64) {
        let before = &self.text[..offset];
        let column = before.rsplit('\n').next().unwrap().len();
        (before.matches('\n').count() as u64, column as u64)
    }
}

fn rules(published: &Value) -> Vec<String> {
    each(&published["diagnostics"], "code").into_iter().map(String::from).collect()
}
