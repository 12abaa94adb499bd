//! The one way in which git is run: with a time limit, logged, and with git's own reason on failure.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use process_wrap::std::{ChildWrapper, CommandWrap};

pub const TIME_LIMIT: Duration = Duration::from_secs(30);
const EXIT_POLL: Duration = Duration::from_micros(200);

/// Git sets these for a hook. They would make every folder stand for the hook's repository.
const REPOSITORY_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

/// Git ran and said no, as against a git that could not be started or gave no answer in time.
#[derive(Debug)]
pub struct GitFailure {
    pub code: Option<i32>,
    pub reason: String,
}

impl std::fmt::Display for GitFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.code {
            _ if !self.reason.is_empty() => write!(f, "git: {}", self.reason),
            Some(code) => write!(f, "git exited with code {code}"),
            None => write!(f, "git was killed"),
        }
    }
}

impl std::error::Error for GitFailure {}

/// What git prints for `arguments` and `input`.
pub fn run(folder: &Path, arguments: &[&str], input: &str) -> Result<String> {
    run_within(folder, arguments, input, TIME_LIMIT)
}

pub fn run_within(folder: &Path, arguments: &[&str], input: &str, time_limit: Duration) -> Result<String> {
    Ok(String::from_utf8_lossy(&output(folder, arguments, input, time_limit)?).into_owned())
}

/// What git prints, trimmed. `None` where git says, with exit code 1, that there is no such thing.
pub fn answer(folder: &Path, arguments: &[&str]) -> Result<Option<String>> {
    match run(folder, arguments, "") {
        Ok(output) => Ok(Some(output.trim().to_owned())),
        Err(error) if matches!(error.downcast_ref(), Some(GitFailure { code: Some(1), .. })) => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn output(folder: &Path, arguments: &[&str], input: &str, time_limit: Duration) -> Result<Vec<u8>> {
    output_of(command(folder).into(), arguments, input, time_limit)
}

/// Hands each field of what git prints with `-z` to `take`, and stops git once that has had enough.
pub fn read_fields(
    folder: &Path,
    arguments: &[&str],
    mut take: impl FnMut(&str) -> ControlFlow<()>,
) -> Result<()> {
    let _span = tracing::debug_span!("git", ?folder, ?arguments).entered();
    let mut git = command(folder);
    // Git would otherwise be free to hold back what it has found.
    git.args(arguments).env("GIT_FLUSH", "1").stdin(Stdio::null()).stderr(Stdio::null());
    let mut child = git.spawn().context("can't run git")?;
    let stdout = child.stdout.take().context("can't read git's answer")?;
    let (sender, fields) = mpsc::channel();
    thread::spawn(move || {
        for field in BufReader::new(stdout).split(0).map_while(Result::ok) {
            _ = sender.send(field);
        }
    });
    let deadline = Instant::now() + TIME_LIMIT;
    let outcome = loop {
        match fields.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(field) if take(&String::from_utf8_lossy(&field)).is_continue() => {}
            Ok(_) => break Ok(()),
            Err(RecvTimeoutError::Timeout) => break Err(anyhow!("git gave no answer within {TIME_LIMIT:?}")),
            Err(RecvTimeoutError::Disconnected) => match child.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => bail!(GitFailure { code: status.code(), reason: String::new() }),
                None if Instant::now() < deadline => thread::sleep(EXIT_POLL),
                None => break Err(anyhow!("git did not end within {TIME_LIMIT:?}")),
            },
        }
    };
    _ = child.kill();
    _ = child.wait();
    outcome
}

/// Git asks for no password here, fetches no missing object, and starts no file monitor or signature check.
/// A command that reads the working tree still runs the repository's filters.
pub fn command(folder: &Path) -> Command {
    let mut command = Command::new("git");
    for variable in REPOSITORY_VARIABLES {
        command.env_remove(variable);
    }
    command
        .args(["-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "--literal-pathspecs"])
        .current_dir(folder)
        .envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("GIT_TERMINAL_PROMPT", "0")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// As [`output`], for a [`command`] that the caller has prepared further.
pub fn output_of(
    mut git: CommandWrap,
    arguments: &[&str],
    input: &str,
    time_limit: Duration,
) -> Result<Vec<u8>> {
    let folder = git.command().get_current_dir().unwrap_or(Path::new("")).to_owned();
    let _span = tracing::debug_span!("git", ?folder, ?arguments).entered();
    git.command_mut().args(arguments);
    let output = run_to_end(git, input, time_limit)
        .inspect_err(|error| tracing::warn!(?folder, ?arguments, "{error:#}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let reason = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    let failure = GitFailure { code: output.status.code(), reason };
    // A silent exit code is how git answers "no".
    if !failure.reason.is_empty() {
        tracing::warn!(?folder, ?arguments, "{failure}");
    }
    Err(failure.into())
}

fn run_to_end(mut git: CommandWrap, input: &str, time_limit: Duration) -> Result<Output> {
    let mut child = git.spawn().context("can't run git")?;
    if let Some(output) = wait_for(child.as_mut(), input, time_limit) {
        return output.context("can't read git's answer");
    }
    _ = child.kill();
    bail!("git gave no answer within {time_limit:?}")
}

/// `None` when time is up. No thread is joined, since a child of git may keep a pipe open after it.
fn wait_for(child: &mut dyn ChildWrapper, input: &str, time_limit: Duration) -> Option<io::Result<Output>> {
    let deadline = Instant::now() + time_limit;
    let time_left = || deadline.saturating_duration_since(Instant::now());
    let mut stdin = child.stdin().take()?;
    let input = input.to_owned();
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    let stdout = read_in_background(child.stdout().take()?);
    let stderr = read_in_background(child.stderr().take()?);
    let stdout = stdout.recv_timeout(time_left()).ok()?;
    let stderr = stderr.recv_timeout(time_left()).ok()?.unwrap_or_default();
    while !time_left().is_zero() {
        match child.try_wait() {
            Ok(Some(status)) => return Some(stdout.map(|stdout| Output { status, stdout, stderr })),
            Ok(None) => thread::sleep(EXIT_POLL),
            Err(error) => return Some(Err(error)),
        }
    }
    None
}

fn read_in_background(mut pipe: impl Read + Send + 'static) -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let result = pipe.read_to_end(&mut bytes);
        _ = sender.send(result.and(Ok(bytes)));
    });
    receiver
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_carries_the_reason_and_the_code() {
        let folder = tempfile::tempdir().unwrap();
        let error = run(folder.path(), &["hash-object", "absent.md"], "").unwrap_err();
        let failure: &GitFailure = error.downcast_ref().unwrap();
        assert_eq!(failure.code, Some(128));
        assert!(failure.reason.contains("absent.md"), "{failure}");
    }

    #[cfg(unix)]
    #[test]
    fn a_git_that_hangs_is_stopped() {
        let folder = tempfile::tempdir().unwrap();
        assert!(Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
        let error =
            output(folder.path(), &["hash-object", "pipe"], "", Duration::from_millis(100)).unwrap_err();
        assert_eq!(error.to_string(), "git gave no answer within 100ms");
    }
}
