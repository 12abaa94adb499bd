//! One message on each line of standard input and output. rmcp's own transport drops a line that it can't
//! parse, and the client then waits for ever.

use std::io::{self, BufRead, Write};

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ErrorData, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::syntax::json::without_lone_surrogates;
use crate::text::BOM;

pub struct Stdio {
    messages: mpsc::UnboundedReceiver<ClientJsonRpcMessage>,
}

impl Stdio {
    pub fn start() -> Self {
        let (sender, messages) = mpsc::unbounded_channel();
        std::thread::spawn(move || read_to_end(&sender));
        Self { messages }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + 'static {
        std::future::ready(write_line(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.messages.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read_to_end(sender: &mpsc::UnboundedSender<ClientJsonRpcMessage>) -> io::Result<()> {
    for line in io::stdin().lock().split(b'\n') {
        let text = without_lone_surrogates(&String::from_utf8_lossy(&line?));
        if let Some(message) = decode_or_refuse(text.trim_start_matches(BOM).trim())? {
            _ = sender.send(message);
        }
    }
    Ok(())
}

fn decode_or_refuse(line: &str) -> io::Result<Option<ClientJsonRpcMessage>> {
    if line.is_empty() {
        return Ok(None);
    }
    let value: Value = match serde_json::from_str(line) {
        Ok(value) => value,
        Err(error) => {
            refuse(&Value::Null, ErrorData::parse_error(format!("this is not JSON: {error}"), None))?;
            return Ok(None);
        }
    };
    if let Ok(message) = ClientJsonRpcMessage::deserialize(&value) {
        return Ok(Some(message));
    }
    // To answer these could start an endless exchange of errors.
    let is_notification = value["method"].is_string() && value.get("id").is_none();
    let is_reply = value.get("result").is_some() || value.get("error").is_some();
    if !is_notification && !is_reply {
        refuse(&value["id"], ErrorData::invalid_request("this is not a valid request", None))?;
    }
    Ok(None)
}

fn refuse(id: &Value, error: ErrorData) -> io::Result<()> {
    write_line(&json!({ "jsonrpc": "2.0", "id": id, "error": error }))
}

/// The lock keeps the lines of two threads apart.
fn write_line(message: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    let mut output = io::stdout().lock();
    output.write_all(line.as_bytes())?;
    output.flush()
}
