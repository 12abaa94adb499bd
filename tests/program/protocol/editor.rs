//! An editor with one plan open, which can save it, force a save, and restart its server.

use serde_json::{Value, json};

use super::editing;
use crate::support::client::{Client, edited};
use crate::support::{Project, each};

pub const FILE: &str = "tasks.md";

pub struct Editor {
    pub client: Client,
    pub project: Project,
    pub text: String,
    version: i64,
}

impl Editor {
    pub fn open(on_disk: &str, text: &str) -> Self {
        let project = Project::new(&[(FILE, on_disk)]);
        let client = editing(&project, FILE, text);
        Self { client, project, text: text.into(), version: 1 }
    }

    /// The server is killed, and a new one gets the buffer as it is.
    pub fn restart(&mut self) {
        self.client.server.kill().unwrap();
        self.client.server.wait().unwrap();
        self.client = editing(&self.project, FILE, &self.text);
        self.version = 1;
    }

    /// Does not wait for the server.
    pub fn change(&mut self, text: &str) {
        self.text = text.into();
        self.version += 1;
        self.client.change(FILE, self.version, Value::Null, text);
    }

    /// Returns the rules that the new text has findings of.
    pub fn set(&mut self, text: &str) -> Vec<String> {
        self.change(text);
        each(&self.client.diagnostics(FILE, self.version), "code").into_iter().map(String::from).collect()
    }

    pub fn rules(&mut self) -> Vec<String> {
        self.set(&self.text.clone())
    }

    pub fn message(&mut self) -> String {
        self.client.wait_for_method("window/showMessage")["params"]["message"].as_str().unwrap().to_owned()
    }

    pub fn action(&mut self, id: &str) -> Option<Value> {
        let menu = self.client.ask("codeAction", FILE, (0, 0));
        menu.as_array().unwrap().iter().find(|action| action["data"]["id"] == id).cloned()
    }

    /// The text that the merge action would give.
    pub fn merged(&mut self) -> Option<String> {
        let action = self.action("merge-disk")?;
        Some(edited(&self.text, &action["edit"]["documentChanges"][0]["edits"]))
    }

    pub fn document(&self) -> Value {
        json!({ "textDocument": { "uri": self.client.uri(FILE) }, "reason": 1 })
    }

    /// The text that a save would write.
    pub fn before_save(&mut self) -> String {
        match self.client.request("textDocument/willSaveWaitUntil", self.document()) {
            Value::Null => self.text.clone(),
            edits => edited(&self.text, &edits),
        }
    }

    pub fn save(&mut self) {
        let text = self.before_save();
        if text != self.text {
            self.change(&text);
        }
        self.force_save();
    }

    /// As Helix does, which asks the server nothing first.
    pub fn force_save(&mut self) {
        self.project.write(FILE, &self.text);
        self.say_saved();
    }

    pub fn say_saved(&mut self) {
        self.client.notify("textDocument/didSave", self.document());
    }
}
