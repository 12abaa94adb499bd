//! Runs `gh`.

use std::cell::OnceCell;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Output, Stdio};
use std::time::Duration;

use serde::de::DeserializeOwned;
use tokio::process::Command;

use crate::text::words::excerpt;

/// gh's exit code.
const NOT_LOGGED_IN: i32 = 4;

pub struct Gh<'a> {
    folder: &'a Path,
    timeout: Duration,
    /// A failure that every further call would meet too.
    dead_end: OnceCell<String>,
}

impl<'a> Gh<'a> {
    pub fn new(folder: &'a Path, timeout: Duration) -> Self {
        Self { folder, timeout, dead_end: OnceCell::new() }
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
            return Err(format!("gh gave no answer within {} s", self.timeout.as_secs()));
        };
        match result {
            Ok(output) => Ok(output),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(self.give_up("gh is not installed")),
            Err(error) => Err(self.give_up(&format!("can't run gh: {error}"))),
        }
    }

    fn failure(&self, output: &Output) -> String {
        if output.status.code() == Some(NOT_LOGGED_IN) {
            return self.give_up("gh is not logged in; run `gh auth login`");
        }
        excerpt(&String::from_utf8_lossy(&output.stderr))
    }

    /// Makes `failure` the result of all further calls.
    fn give_up(&self, failure: &str) -> String {
        self.dead_end.get_or_init(|| failure.to_owned()).clone()
    }
}
