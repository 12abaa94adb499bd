//! A language client over a child process's standard streams.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(25);

pub struct Client {
    pub server: Child,
    pub root: PathBuf,
    pub capabilities: Value,
    /// What the server has sent and no test has asked for yet.
    pub unread: VecDeque<Value>,
    /// By method, how the server's own requests are answered. Any other gets null.
    pub replies: HashMap<&'static str, Reply>,
    input: Option<ChildStdin>,
    output: mpsc::Receiver<Value>,
    next_id: i64,
}

pub enum Reply {
    Result(Value),
    Refusal,
    Silence,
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

/// Applies LSP text edits, which are in order, to ASCII text.
pub fn edited(text: &str, edits: &Value) -> String {
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let start = offset(text, &edit["range"]["start"]);
        let end = offset(text, &edit["range"]["end"]);
        result.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    result
}

/// The position's column counts UTF-16 units.
fn offset(text: &str, position: &Value) -> usize {
    let line = position["line"].as_u64().unwrap() as usize;
    let character = position["character"].as_u64().unwrap() as usize;
    let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let in_front = Vec::from_iter(text[line_start..].encode_utf16().take(character));
    line_start + String::from_utf16(&in_front).unwrap().len()
}

pub fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

pub fn notification(method: &str, params: Value) -> String {
    framed(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string())
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut length = None;
    for line in output.lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        if let Some(digits) = line.strip_prefix("Content-Length: ") {
            length = digits.parse().ok();
        }
    }
    let mut body = vec![0; length?];
    output.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}

impl Client {
    /// Starts a server and initializes it, with `root` as its workspace if `has_root`.
    pub fn start(command: Command, root: &Path, has_root: bool, capabilities: Value) -> Self {
        let mut params = json!({ "processId": null, "rootUri": null, "capabilities": capabilities });
        if has_root {
            let uri = Url::from_file_path(root).unwrap();
            params["rootUri"] = json!(uri);
            params["workspaceFolders"] = json!([{ "uri": uri, "name": "root" }]);
        }
        let mut client = Self::spawn(command, root);
        client.initialize(params);
        client
    }

    /// Starts a server, and says nothing to it yet.
    pub fn spawn(mut command: Command, root: &Path) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, output) = mpsc::channel();
        let mut stdout = BufReader::with_capacity(64 * 1024, server.stdout.take().unwrap());
        std::thread::spawn(move || {
            while let Some(message) = read_message(&mut stdout) {
                _ = sender.send(message);
            }
        });
        Self {
            input: server.stdin.take(),
            server,
            root: root.to_owned(),
            capabilities: Value::Null,
            unread: VecDeque::new(),
            replies: HashMap::from([("workspace/applyEdit", Reply::Result(json!({ "applied": true })))]),
            output,
            next_id: 0,
        }
    }

    pub fn initialize(&mut self, params: Value) {
        self.capabilities = self.request("initialize", params)["capabilities"].take();
        self.notify("initialized", json!({}));
    }

    /// As when the editor crashes.
    pub fn hang_up(&mut self) {
        self.input = None;
    }

    pub fn uri(&self, path: &str) -> String {
        Url::from_file_path(self.root.join(path)).unwrap().into()
    }

    pub fn send_raw(&mut self, frames: &str) {
        self.input.as_mut().unwrap().write_all(frames.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_raw(&notification(method, params));
    }

    pub fn send(&mut self, method: &str, params: Value) -> i64 {
        self.next_id += 1;
        let request = json!({ "jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params });
        self.send_raw(&framed(&request.to_string()));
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
            self.reply_to(&message);
            if is_it(&message) {
                return message;
            }
            self.unread.push_back(message);
        }
    }

    fn reply_to(&mut self, message: &Value) {
        let (Some(method), Some(id)) = (message["method"].as_str(), message.get("id")) else { return };
        let mut response = json!({ "jsonrpc": "2.0", "id": id });
        match self.replies.get(method) {
            Some(Reply::Result(result)) => response["result"] = result.clone(),
            Some(Reply::Refusal) => response["error"] = json!({ "code": -32603, "message": "refused" }),
            Some(Reply::Silence) => return,
            None => response["result"] = Value::Null,
        }
        // A server that has ended can't be answered, and what it sent is still worth reading.
        if let Some(input) = &mut self.input {
            _ = input.write_all(framed(&response.to_string()).as_bytes());
        }
    }

    #[track_caller]
    pub fn wait_for_method(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)
    }

    /// The methods of the unread messages.
    pub fn unread_methods(&self) -> Vec<&str> {
        self.unread.iter().filter_map(|message| message["method"].as_str()).collect()
    }

    #[track_caller]
    pub fn response(&mut self, id: i64) -> Value {
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    /// The whole response, which may be an error.
    #[track_caller]
    pub fn try_request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.response(id)
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.try_request(method, params);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].take()
    }

    /// Parameters that suit any request about a place in a document.
    pub fn params(&self, path: &str, (line, character): (u64, u64)) -> Value {
        json!({
            "textDocument": { "uri": self.uri(path) },
            "position": { "line": line, "character": character },
            "range": range((line, character), (line, character)),
            "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        })
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, path: &str, at: (u64, u64)) -> Value {
        self.request(&format!("textDocument/{method}"), self.params(path, at))
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "languageId": "markdown", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change_message(&self, path: &str, version: i64, range: Value, text: &str) -> String {
        let params = json!({
            "textDocument": { "uri": self.uri(path), "version": version },
            "contentChanges": [{ "range": range, "text": text }],
        });
        notification("textDocument/didChange", params)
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

    /// Says that the cursor has left the plan, and waits for the findings that were held back till then.
    #[track_caller]
    pub fn findings_after_leaving(&mut self, path: &str) -> Value {
        self.notify("planls/cursor", json!({}));
        self.published(path, |params| params["diagnostics"] != json!([]))["diagnostics"].take()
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
        if let Some(mut stderr) = self.server.stderr.take() {
            stderr.read_to_string(&mut errors).unwrap();
        }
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
