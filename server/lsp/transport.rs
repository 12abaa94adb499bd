//! Standard input and output. Messages are screened before tower-lsp gets them, since it ends the session
//! at one that it can't decode, and hangs on `exit` while the input stays open. Reading ahead also tells
//! when more edits are on their way.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::mpsc;
use tower_lsp::jsonrpc::{Request, Response};

use super::ending::Ending;
use crate::syntax::json::without_lone_surrogates;
use crate::text::words::strip_word;

const READ_AHEAD_BYTES: usize = 1024 * 1024;

/// How many batches of messages have arrived and are not yet handed to tower-lsp.
pub type Backlog = Arc<AtomicUsize>;

pub struct Input {
    batches: mpsc::UnboundedReceiver<Vec<u8>>,
    current: io::Cursor<Vec<u8>>,
    pub backlog: Backlog,
}

impl Input {
    pub fn from_stdin(ending: Ending) -> Self {
        let (sender, batches) = mpsc::unbounded_channel();
        let backlog = Backlog::default();
        let reader = MessageReader { batch: Vec::new(), sender, backlog: backlog.clone(), ending };
        std::thread::spawn(move || reader.run());
        Self { batches, current: io::Cursor::default(), backlog }
    }
}

struct MessageReader {
    /// Messages that arrived together.
    batch: Vec<u8>,
    sender: mpsc::UnboundedSender<Vec<u8>>,
    backlog: Backlog,
    ending: Ending,
}

struct Screened {
    json: String,
    /// `None` for a response.
    method: Option<String>,
}

impl MessageReader {
    fn run(mut self) {
        let mut stdin = BufReader::with_capacity(READ_AHEAD_BYTES, io::stdin().lock());
        while let Ok(Some(body)) = read_body(&mut stdin) {
            match screen(&body) {
                Some(message) if message.method.as_deref() == Some("exit") => {
                    self.ending.note_exit();
                    break;
                }
                Some(message) => self.add(&message),
                // `eprintln!` would panic if the client has closed that stream.
                None => _ = writeln!(io::stderr(), "planls: skipped a message that is not JSON-RPC"),
            }
            if !holds_a_message(stdin.buffer()) {
                self.hand_over();
            }
        }
        self.hand_over();
        self.ending.note_client_left();
    }

    fn add(&mut self, message: &Screened) {
        if message.method.as_deref() == Some("shutdown") {
            self.ending.note_shutdown();
        }
        self.batch.extend(format!("Content-Length: {}\r\n\r\n", message.json.len()).as_bytes());
        self.batch.extend(message.json.as_bytes());
    }

    fn hand_over(&mut self) {
        if !self.batch.is_empty() {
            self.backlog.fetch_add(1, Ordering::Relaxed);
            _ = self.sender.send(std::mem::take(&mut self.batch));
        }
    }
}

/// The length of the body that follows the headers; `None` at the end of the input.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    for line in input.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if line.trim().is_empty() && length.is_some() {
            return Ok(length);
        }
        if let Some(digits) = strip_word(&line, "content-length:")
            && let Ok(number) = digits.trim().parse()
        {
            length = Some(number);
        }
    }
    Ok(None)
}

fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(body))
}

fn holds_a_message(mut buffered: &[u8]) -> bool {
    match read_headers(&mut buffered) {
        Ok(Some(length)) => length <= buffered.len() as u64,
        _ => false,
    }
}

/// `None` for what tower-lsp could not decode.
fn screen(body: &[u8]) -> Option<Screened> {
    let text = String::from_utf8_lossy(body);
    decode(&text).or_else(|| decode(&without_lone_surrogates(&text)))
}

fn decode(json: &str) -> Option<Screened> {
    if let Ok(request) = serde_json::from_str::<Request>(json) {
        return Some(Screened { json: json.to_owned(), method: Some(request.method().to_owned()) });
    }
    serde_json::from_str::<Response>(json).ok()?;
    Some(Screened { json: json.to_owned(), method: None })
}

impl AsyncRead for Input {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.current.fill_buf()?.is_empty() {
            let Some(batch) = ready!(self.batches.poll_recv(context)) else {
                return Poll::Ready(Ok(()));
            };
            self.current = io::Cursor::new(batch);
        }
        ready!(Pin::new(&mut self.current).poll_read(context, buffer))?;
        if self.current.fill_buf()?.is_empty() {
            self.backlog.fetch_sub(1, Ordering::Relaxed);
        }
        Poll::Ready(Ok(()))
    }
}

/// Writes on the calling thread; tokio's own would add a thread's wake-up to every answer.
pub struct Output;

impl AsyncWrite for Output {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(io::stdout().write_all(bytes).map(|()| bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(io::stdout().flush())
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.poll_flush(context)
    }
}
