//! A server with the plan open, into which the faulty item is typed and from which it is removed in turn.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::generate::{FAULTY_ITEM, NEAR_TOP, TASKS};
use crate::support::client::{Client, full_capabilities, notification, range};
use crate::support::{PLANLS, Project};

const WARM_UP_EDITS: usize = 4;
/// The protocol's number for a server that takes edits in place of whole texts.
const INCREMENTAL_SYNC: u64 = 2;

pub struct Typist {
    pub client: Client,
    pub version: i64,
    pub clean_text: String,
    faulty_text: String,
    is_planls: bool,
}

impl Typist {
    pub fn start(program: &str, project: &Project) -> Self {
        let mut command = Command::new(program);
        command.arg(if program == PLANLS { "lsp" } else { "server" });
        command.current_dir(&project.root).stderr(Stdio::null());
        command.env("XDG_CACHE_HOME", project.root.join(".cache"));
        // As editors do, it asks for an action's edit only once that is chosen.
        let mut capabilities = full_capabilities();
        capabilities["textDocument"]["codeAction"]["dataSupport"] = json!(true);
        capabilities["textDocument"]["codeAction"]["resolveSupport"] = json!({ "properties": ["edit"] });
        let mut client = Client::start(command, &project.root, true, capabilities);

        let clean_text = project.read(TASKS);
        let mut lines: Vec<&str> = clean_text.split_inclusive('\n').collect();
        lines.insert(NEAR_TOP as usize, FAULTY_ITEM);
        let faulty_text = lines.concat();

        client.open(TASKS, &clean_text);
        let mut typist = Self { client, version: 1, clean_text, faulty_text, is_planls: program == PLANLS };
        for _ in 0..WARM_UP_EDITS {
            typist.edit();
        }
        typist
    }

    /// From an edit to the diagnostics that show it.
    pub fn edit(&mut self) {
        self.version += 1;
        let is_faulty = self.version % 2 == 0;
        if !self.takes_edits() {
            let text = if is_faulty { &self.faulty_text } else { &self.clean_text };
            self.client.change(TASKS, self.version, Value::Null, text);
        } else if is_faulty {
            let at = range((NEAR_TOP, 0), (NEAR_TOP, 0));
            let mut messages = self.client.change_message(TASKS, self.version, at, FAULTY_ITEM);
            // planls shows the fault of a typed item once the cursor has left it.
            if self.is_planls {
                messages += &notification("planls/cursor", json!({}));
            }
            self.client.send_raw(&messages);
        } else {
            self.client.change(TASKS, self.version, range((NEAR_TOP, 0), (NEAR_TOP + 1, 0)), "");
        }
        self.client.published(TASKS, |params| shows_the_fault(params) == is_faulty);
    }

    /// From a letter at the end of the plan's title to the diagnostics for it.
    pub fn type_a_letter(&mut self) {
        let end_of_title = (0, 9999);
        self.version += 1;
        self.client.change(TASKS, self.version, range(end_of_title, end_of_title), "a");
        self.client.diagnostics(TASKS, self.version);
    }

    fn takes_edits(&self) -> bool {
        let sync = &self.client.capabilities["textDocumentSync"];
        *sync == INCREMENTAL_SYNC || sync["change"] == INCREMENTAL_SYNC
    }

    pub fn peak_megabytes(&self) -> f64 {
        self.megabytes("VmHWM:")
    }

    pub fn present_megabytes(&self) -> f64 {
        self.megabytes("VmRSS:")
    }

    fn megabytes(&self, field: &str) -> f64 {
        for line in proc_file(&self.client, "status").lines() {
            if let Some(value) = line.strip_prefix(field) {
                let kilobytes: f64 = value.trim().trim_end_matches(" kB").parse().unwrap();
                return kilobytes / 1024.0;
            }
        }
        f64::NAN
    }
}

/// The server's time and that of its children, in hundredths of a second.
pub fn processor_ticks(client: &Client) -> u64 {
    const USER_AND_SYSTEM_TIMES: [usize; 4] = [13, 14, 15, 16];
    let mut ticks = 0;
    for (position, field) in proc_file(client, "stat").split(' ').enumerate() {
        if USER_AND_SYSTEM_TIMES.contains(&position) {
            ticks += field.parse::<u64>().unwrap();
        }
    }
    ticks
}

/// Empty on a system other than Linux.
fn proc_file(client: &Client, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", client.server.id())).unwrap_or_default()
}

fn shows_the_fault(published: &Value) -> bool {
    let diagnostics = published["diagnostics"].as_array().unwrap();
    diagnostics.iter().any(|found| found["range"]["start"]["line"] == NEAR_TOP)
}
