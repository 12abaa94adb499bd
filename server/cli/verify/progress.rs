//! What is shown on standard error while a check runs. A short run shows nothing.

use std::time::{Duration, Instant};

use anstream::adapter::strip_str;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::output::{self, DIM};
use crate::text::words::{excerpt, printable, short_duration};

const QUIET_TIME: Duration = Duration::from_secs(2);
/// Where no terminal shows a clock, a line gives the time this often.
const TIME_LINE_PERIOD: Duration = Duration::from_secs(15);
/// An agent may be reading, and pays for each byte.
const MOST_SHOWN_BYTES: usize = 200_000;
const MOST_LAST_BYTES: usize = 4000;
const MOST_LAST_LINES: usize = 40;

pub struct Progress {
    name: String,
    started: Instant,
    /// The start of the output, as far as it is not shown yet.
    unshown: Vec<u8>,
    /// The end of the output.
    last: Vec<u8>,
    bytes: usize,
    has_said_cut: bool,
    next_time_line: Duration,
    /// It is made once the run is long, and is hidden without a terminal.
    clock: Option<ProgressBar>,
}

impl Progress {
    pub fn start(command: &str) -> Self {
        Self {
            name: excerpt(command),
            started: Instant::now(),
            unshown: Vec::new(),
            last: Vec::new(),
            bytes: 0,
            has_said_cut: false,
            next_time_line: QUIET_TIME,
            clock: None,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn add(&mut self, chunk: &[u8]) {
        let room = MOST_SHOWN_BYTES.saturating_sub(self.bytes);
        self.unshown.extend(&chunk[..chunk.len().min(room)]);
        self.bytes += chunk.len();
        self.last.extend_from_slice(chunk);
        self.last.drain(..self.last.len().saturating_sub(MOST_LAST_BYTES));
    }

    pub fn show(&mut self) {
        let elapsed = self.elapsed();
        if elapsed < QUIET_TIME {
            return;
        }
        let time_line = format!("`{}` has run for {}", self.name, short_duration(elapsed));
        let clock = self.clock.get_or_insert_with(new_clock);
        clock.set_message(time_line.clone());
        if clock.is_hidden() && elapsed >= self.next_time_line {
            output::to_stderr(&format!("{time_line}\n"));
            self.next_time_line = elapsed + TIME_LINE_PERIOD;
        }
        // Whole lines are shown, so that no character or colour code is cut in two.
        let is_cut = self.bytes > MOST_SHOWN_BYTES;
        let whole_lines =
            self.unshown.iter().rposition(|byte| b"\n\r".contains(byte)).map_or(0, |end| end + 1);
        self.show_output(if is_cut { self.unshown.len() } else { whole_lines });
        if is_cut && !std::mem::replace(&mut self.has_said_cut, true) {
            self.print("The rest of the output is not shown.\n");
        }
    }

    /// The last lines of the output.
    pub fn finish(mut self) -> String {
        if let Some(clock) = self.clock.take() {
            clock.finish_and_clear();
            self.show_output(self.unshown.len());
        }
        let lines = plain_lines(&self.last);
        lines[lines.len().saturating_sub(MOST_LAST_LINES)..].join("\n").trim_matches('\n').to_owned()
    }

    fn show_output(&mut self, bytes: usize) {
        let lines = plain_lines(&Vec::from_iter(self.unshown.drain(..bytes)));
        if !lines.is_empty() {
            self.print(&lines.iter().map(|line| format!("  {DIM}|{DIM:#} {line}\n")).collect::<String>());
        }
    }

    fn print(&self, text: &str) {
        match &self.clock {
            Some(clock) => clock.suspend(|| output::to_stderr(text)),
            None => output::to_stderr(text),
        }
    }
}

fn new_clock() -> ProgressBar {
    ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::default_spinner())
}

/// The output may quote any file, so nothing in it may steer the terminal.
fn plain_lines(output: &[u8]) -> Vec<String> {
    let text = strip_str(&String::from_utf8_lossy(output)).to_string().replace("\r\n", "\n");
    text.split_terminator(['\n', '\r']).map(|line| printable(line).into_owned()).collect()
}
