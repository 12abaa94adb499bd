//! Runs `gh`.

use std::cell::{Cell, OnceCell};
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Output, Stdio};
use std::time::Duration;

use serde::de::DeserializeOwned;
use tokio::process::Command;

use crate::text::words::{excerpt, pattern};

/// gh's exit code.
const NOT_LOGGED_IN: i32 = 4;
/// Without this limit, a dead network would cost the time-out again for every few tickets.
const MOST_TIMEOUTS_IN_A_ROW: usize = 4;

pub struct Gh<'a> {
    folder: &'a Path,
    timeout: Duration,
    /// A failure that every further call would meet too.
    dead_end: OnceCell<String>,
    timeouts_in_a_row: Cell<usize>,
}

impl<'a> Gh<'a> {
    pub fn new(folder: &'a Path, timeout: Duration) -> Self {
        Self { folder, timeout, dead_end: OnceCell::new(), timeouts_in_a_row: Cell::new(0) }
    }

    /// Reads the JSON that gh prints.
    pub async fn call<T: DeserializeOwned>(&self, arguments: &[&str]) -> Result<T, String> {
        if let Some(failure) = self.dead_end.get() {
            return Err(failure.clone());
        }
        let output = self.run(arguments).await?;
        if !output.status.success() {
            return Err(self.failure(&output));
        }
        serde_json::from_slice(&output.stdout)
            .map_err(|error| format!("gh gave an answer that planls can't read: {error}"))
    }

    async fn run(&self, arguments: &[&str]) -> Result<Output, String> {
        let mut command = Command::new("gh");
        command
            .args(arguments)
            .current_dir(self.folder)
            .envs([("GH_PROMPT_DISABLED", "1"), ("GH_NO_UPDATE_NOTIFIER", "1"), ("NO_COLOR", "1")])
            .env_remove("CLICOLOR_FORCE")
            .env_remove("GH_FORCE_TTY")
            .stdin(Stdio::null())
            .kill_on_drop(true);
        let Ok(result) = tokio::time::timeout(self.timeout, command.output()).await else {
            return Err(self.timed_out());
        };
        self.timeouts_in_a_row.set(0);
        match result {
            Ok(output) => Ok(output),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(self.give_up(
                "gh is not installed; planls needs this command of GitHub's to look up PRs and issues",
            )),
            Err(error) => Err(self.give_up(&format!("can't run gh: {error}"))),
        }
    }

    fn timed_out(&self) -> String {
        let failure = format!("gh gave no answer within {} s", self.timeout.as_secs());
        self.timeouts_in_a_row.set(self.timeouts_in_a_row.get() + 1);
        if self.timeouts_in_a_row.get() >= MOST_TIMEOUTS_IN_A_ROW {
            self.give_up("gh gave no answer several times in a row");
        }
        failure
    }

    fn failure(&self, output: &Output) -> String {
        if output.status.code() == Some(NOT_LOGGED_IN) {
            return self.give_up("gh is not logged in; run `gh auth login`");
        }
        let message = String::from_utf8_lossy(&output.stderr);
        // GitHub may ban a client that goes on calling.
        if pattern!(r"(?i-u)rate limit|abuse detection|HTTP 429").is_match(&message) {
            return self.give_up("GitHub's rate limit is reached; try again later");
        }
        excerpt(&message)
    }

    /// Makes `failure` the result of all further calls.
    fn give_up(&self, failure: &str) -> String {
        self.dead_end.get_or_init(|| failure.to_owned()).clone()
    }
}
