//! Standard input and output. tower-lsp ends the session at a message that it can't decode, so messages are
//! screened first; reading ahead also tells the publisher that more edits are on their way.

use std::io::{self, BufRead, Read, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::mpsc;
use tower_lsp::jsonrpc::{Request, Response};

use crate::text::words::{pattern, strip_word};

/// How many messages have arrived and are not yet handed to tower-lsp.
pub type Backlog = Arc<AtomicUsize>;

pub struct Input {
    frames: mpsc::UnboundedReceiver<Vec<u8>>,
    current: io::Cursor<Vec<u8>>,
    backlog: Backlog,
}

impl Input {
    pub fn from_stdin() -> Self {
        let (sender, frames) = mpsc::unbounded_channel();
        let backlog = Backlog::default();
        let arrived = backlog.clone();
        std::thread::spawn(move || {
            let mut stdin = io::BufReader::with_capacity(1 << 20, io::stdin().lock());
            let mut burst = Vec::new();
            while let Ok(Some(body)) = read_body(&mut stdin) {
                match decodable(&body) {
                    Some(body) => _ = write!(burst, "Content-Length: {}\r\n\r\n{body}", body.len()),
                    None => _ = writeln!(io::stderr(), "planls: skipped a message that is not JSON-RPC"),
                }
                if !burst.is_empty() && !holds_a_message(stdin.buffer()) {
                    arrived.fetch_add(1, Ordering::Relaxed);
                    _ = sender.send(std::mem::take(&mut burst));
                }
            }
        });
        Self { frames, current: io::Cursor::default(), backlog }
    }

    pub fn backlog(&self) -> Backlog {
        self.backlog.clone()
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
        length =
            strip_word(&line, "content-length:").and_then(|digits| digits.trim().parse().ok()).or(length);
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
    read_headers(&mut buffered)
        .is_ok_and(|length| length.is_some_and(|length| length <= buffered.len() as u64))
}

/// Half a surrogate pair, which an editor's buffer may hold, becomes one character of the same width.
fn decodable(body: &[u8]) -> Option<String> {
    let decodes = |text: &String| {
        serde_json::from_str::<Request>(text).is_ok() || serde_json::from_str::<Response>(text).is_ok()
    };
    let text = String::from_utf8_lossy(body);
    Some(text.to_string()).filter(decodes).or_else(|| {
        let escapes =
            pattern!(r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})");
        let mended = escapes.replace_all(&text, |found: &regex::Captures| {
            found.get(1).map_or(&found[0], |_| "\u{fffd}").to_owned()
        });
        Some(mended.into_owned()).filter(decodes)
    })
}

impl AsyncRead for Input {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.current.fill_buf()?.is_empty() {
            let Some(frames) = std::task::ready!(self.frames.poll_recv(context)) else {
                return Poll::Ready(Ok(()));
            };
            self.current = io::Cursor::new(frames);
        }
        std::task::ready!(Pin::new(&mut self.current).poll_read(context, buffer))?;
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
