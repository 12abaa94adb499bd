//! `status --watch`.

use std::io::{ErrorKind, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use console::Term;

use super::StatusArgs;
use super::screen::{self, Screen};
use crate::cli::Exit;
use crate::cli::arguments::Format;
use crate::cli::output::{self, YELLOW};
use crate::commands;
use crate::text::words::one_line;
use crate::workspace::Workspace;

const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
/// A pause is this many times as long as the look before it, so that the agents keep the processor.
const PAUSE_PER_LOOK: u32 = 10;
const TIME_BETWEEN_FETCHES: Duration = Duration::from_secs(30);

/// What was said beside the report. It is drawn with it, since the next drawing would wipe it.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn run(workspace: &Workspace, options: &StatusArgs) -> Result<Exit> {
    let mut drawn = None;
    let mut last_fetch: Option<Instant> = None;
    let mut fetch_warnings = Vec::new();
    loop {
        // Nothing is remembered from one look to the next, so each shows what `status` would.
        let workspace = Workspace { store: Arc::default(), warn: keep_warning, ..workspace.clone() };
        if last_fetch.is_none_or(|time| time.elapsed() >= TIME_BETWEEN_FETCHES) {
            options.fetch.run(&workspace, &options.paths);
            (last_fetch, fetch_warnings) = (Some(Instant::now()), take_warnings());
        }
        let start = Instant::now();
        let picture = Picture::take(&workspace, options, &fetch_warnings)?;
        let pause = SHORTEST_PAUSE.max(start.elapsed() * PAUSE_PER_LOOK);
        if drawn.as_ref() != Some(&picture) {
            match picture.draw(options.format) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(Exit::Clean),
                result => result?,
            }
            drawn = Some(picture);
        }
        std::thread::sleep(pause);
    }
}

#[derive(PartialEq)]
struct Picture {
    warnings: String,
    report: String,
    screen: Option<Screen>,
}

impl Picture {
    fn take(workspace: &Workspace, options: &StatusArgs, earlier_warnings: &[String]) -> Result<Self> {
        let status = commands::status(workspace, &options.paths, options.reviewed);
        let errors = status.errors.iter().map(|error| format!("{error:#}"));
        let mut warnings = String::new();
        for warning in earlier_warnings.iter().cloned().chain(take_warnings()).chain(errors) {
            warnings += &format!("{YELLOW}warning:{YELLOW:#} {}\n", one_line(&warning));
        }
        if options.format == Format::Json {
            return Ok(Self {
                warnings,
                report: output::json_text(&status.answer.report(), true)?,
                screen: None,
            });
        }
        let screen = Screen::of_terminal();
        let room = screen
            .map(|screen| Screen { rows: screen.rows.saturating_sub(screen.rows_for(&warnings)), ..screen });
        Ok(Self { report: screen::fitted(&status.answer, room, options.all), warnings, screen })
    }

    /// A terminal is cleared first. A pipe gets one report after the other.
    fn draw(&self, format: Format) -> std::io::Result<()> {
        let mut out = anstream::stdout();
        let Some(screen) = self.screen else {
            output::to_stderr(&self.warnings);
            let gap = if format == Format::Text { "\n" } else { "" };
            return write!(out, "{}{gap}", self.report).and_then(|()| out.flush());
        };
        Term::stdout().clear_screen()?;
        // What needs a person is at the top, so it is the end that a small terminal loses.
        let mut rows = 0;
        for line in self.warnings.lines().chain(self.report.lines()) {
            rows += screen.rows_for(line).max(1);
            if rows >= screen.rows {
                break;
            }
            writeln!(out, "{line}")?;
        }
        out.flush()
    }
}

fn keep_warning(message: &str) {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner).push(message.into());
}

fn take_warnings() -> Vec<String> {
    std::mem::take(&mut WARNINGS.lock().unwrap_or_else(PoisonError::into_inner))
}
