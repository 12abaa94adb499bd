//! A language client over a child process's standard streams.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub server: Child,
    pub root: PathBuf,
    pub capabilities: Value,
    /// What the server has sent and no test has asked for yet.
    pub unread: VecDeque<Value>,
    input: ChildStdin,
    output: mpsc::Receiver<Value>,
    next_id: i64,
}

pub fn full_capabilities() -> Value {
    json!({
        "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "completion": { "completionItem": { "snippetSupport": true } },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "publishDiagnostics": { "versionSupport": true },
        },
        "workspace": { "workspaceEdit": { "documentChanges": true }, "codeLens": { "refreshSupport": true } },
        "window": { "workDoneProgress": true },
    })
}

pub fn range(from: (u64, u64), to: (u64, u64)) -> Value {
    json!({ "start": { "line": from.0, "character": from.1 }, "end": { "line": to.0, "character": to.1 } })
}

pub fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let headers: Vec<String> =
        output.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut body =
        vec![0; headers.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())?];
    output.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}

impl Client {
    /// Starts a server and initializes it, with `root` as its workspace if `has_root`.
    pub fn start(mut command: Command, root: &Path, has_root: bool, capabilities: Value) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, output) = mpsc::channel();
        let mut stdout = BufReader::with_capacity(1 << 16, server.stdout.take().unwrap());
        std::thread::spawn(move || {
            while read_message(&mut stdout).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        let input = server.stdin.take().unwrap();
        let mut client = Self {
            server,
            root: root.to_owned(),
            capabilities: Value::Null,
            unread: VecDeque::new(),
            input,
            output,
            next_id: 0,
        };
        let uri = has_root.then(|| Url::from_file_path(root).unwrap());
        let folders = uri.as_ref().map(|uri| json!([{ "uri": uri, "name": "root" }]));
        let result = client.request("initialize", json!({ "processId": null, "rootUri": uri, "workspaceFolders": folders, "capabilities": capabilities }));
        client.capabilities = result["capabilities"].clone();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, path: &str) -> String {
        Url::from_file_path(self.root.join(path)).unwrap().into()
    }

    pub fn send_raw(&mut self, frames: &str) {
        self.input.write_all(frames.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_raw(&framed(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string()));
    }

    pub fn send(&mut self, method: &str, params: Value) -> i64 {
        self.next_id += 1;
        self.send_raw(&framed(
            &json!({ "jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params }).to_string(),
        ));
        self.next_id
    }

    /// The first message that passes the test. The server's own requests are answered on the way.
    #[track_caller]
    pub fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        if let Some(position) = self.unread.iter().position(&is_it) {
            return self.unread.remove(position).unwrap();
        }
        loop {
            let Ok(message) = self.output.recv_timeout(PATIENCE) else {
                panic!("the server went silent; unread: {:?}", self.unread)
            };
            if message.get("method").is_some() && message.get("id").is_some() {
                let result = if message["method"] == "workspace/applyEdit" {
                    json!({ "applied": true })
                } else {
                    Value::Null
                };
                self.send_raw(&framed(
                    &json!({ "jsonrpc": "2.0", "id": message["id"], "result": result }).to_string(),
                ));
            }
            if is_it(&message) {
                return message;
            }
            self.unread.push_back(message);
        }
    }

    #[track_caller]
    pub fn response(&mut self, id: i64) -> Value {
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let mut response = self.response(id);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].take()
    }

    /// Parameters that suit any request about a place in a document.
    pub fn params(&self, path: &str, (line, character): (u64, u64)) -> Value {
        json!({
            "textDocument": { "uri": self.uri(path) }, "position": { "line": line, "character": character },
            "range": range((line, character), (line, character)), "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        })
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, path: &str, at: (u64, u64)) -> Value {
        self.request(&format!("textDocument/{method}"), self.params(path, at))
    }

    pub fn open(&mut self, path: &str, text: &str) {
        self.notify("textDocument/didOpen", json!({ "textDocument": { "uri": self.uri(path), "languageId": "markdown", "version": 1, "text": text } }));
    }

    pub fn change_message(&self, path: &str, version: i64, range: Value, text: &str) -> String {
        let params = json!({ "textDocument": { "uri": self.uri(path), "version": version }, "contentChanges": [{ "range": range, "text": text }] });
        framed(&json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params }).to_string())
    }

    pub fn change(&mut self, path: &str, version: i64, range: Value, text: &str) {
        self.send_raw(&self.change_message(path, version, range, text));
    }

    /// Waits for diagnostics that pass the test, and drops the earlier ones for that file.
    #[track_caller]
    pub fn published(&mut self, path: &str, is_it: impl Fn(&Value) -> bool) -> Value {
        let uri = self.uri(path);
        loop {
            let mut message = self.wait_for(|message| {
                message["method"] == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri
            });
            if is_it(&message["params"]) {
                return message["params"].take();
            }
        }
    }

    #[track_caller]
    pub fn diagnostics(&mut self, path: &str, version: i64) -> Value {
        self.published(path, |params| params["version"] == version)["diagnostics"].take()
    }

    /// Waits until the file has findings of exactly these rules.
    #[track_caller]
    pub fn expect_rules(&mut self, path: &str, rules: &[&str]) {
        self.published(path, |params| super::each(&params["diagnostics"], "code") == rules);
    }

    /// Stops the server, and returns what it wrote to standard error.
    pub fn stop(&mut self) -> String {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        let mut errors = String::new();
        self.server.stderr.take().map(|mut stderr| stderr.read_to_string(&mut errors));
        assert_eq!(self.server.wait().unwrap().code(), Some(0));
        errors
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
