//! Runs one check, within limits on its time and its output.

use std::io::{PipeReader, Read};
use std::num::NonZeroU32;
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::process::ProcessTree;
use super::progress::Progress;
use crate::checks::{Job, Run, Runner};
use crate::cli::values::number_from_one;
use crate::model::checks::Ending;
use crate::text::words::short_duration;

const MOST_OUTPUT_MEGABYTES: usize = 100;
const CHUNK_BYTES: usize = 64 * 1024;
const POLL: Duration = Duration::from_millis(10);
/// A process that has escaped the kill may hold the pipe open for ever.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(1);
/// A shell exits with this code when it can't find a program.
const NOT_FOUND: i32 = 127;

#[derive(Args, Clone, Copy, Default)]
pub struct RunArgs {
    /// Stop a check after this long [default: git's setting planls.verifyTimeout, or else 600]
    #[arg(long, value_name = "SECONDS", value_parser = number_from_one::<NonZeroU32>)]
    timeout: Option<NonZeroU32>,
}

impl Runner for RunArgs {
    fn run(&self, job: &Job) -> Run {
        let time_limit =
            self.timeout.map_or(job.time_limit, |seconds| Duration::from_secs(seconds.get().into()));
        let mut progress = Progress::start(job.command);
        let ending = match watch(job, time_limit, &mut progress) {
            Ok(status) if status.success() => Ending::Passed,
            Ok(status) => Ending::Failed(cause(status)),
            Err(error) => Ending::Failed(format!("{error:#}")),
        };
        Run { ending, took: progress.elapsed(), last_output: progress.finish() }
    }
}

/// An error's words follow "it" in a sentence. Dropping the tree ends all its processes.
fn watch(job: &Job, time_limit: Duration, progress: &mut Progress) -> Result<ExitStatus> {
    let (mut tree, output) = ProcessTree::start(job.program, job.folder).context("could not be started")?;
    let chunks = read_in_background(output);
    let status = loop {
        match chunks.recv_timeout(POLL) {
            Ok(chunk) => progress.add(&chunk),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
        }
        if let Some(status) = tree.try_wait().context("could not be watched")? {
            break status;
        }
        if progress.elapsed() > time_limit {
            let limit = short_duration(time_limit);
            bail!(
                "was stopped at the time limit of {limit}; --timeout or git's setting planls.verifyTimeout gives it longer"
            );
        }
        if progress.bytes() > MOST_OUTPUT_MEGABYTES << 20 {
            bail!("was stopped for printing more than {MOST_OUTPUT_MEGABYTES} MB");
        }
        progress.show();
    };
    drop(tree);
    let deadline = Instant::now() + LAST_OUTPUT_WAIT;
    while let Some(time_left) = deadline.checked_duration_since(Instant::now())
        && let Ok(chunk) = chunks.recv_timeout(time_left)
    {
        progress.add(&chunk);
    }
    Ok(status)
}

fn cause(status: ExitStatus) -> String {
    match status.code() {
        Some(NOT_FOUND) => format!("exited with code {NOT_FOUND}, which means that a program was not found"),
        Some(code) => format!("exited with code {code}"),
        None => format!("was ended by {status}"),
    }
}

/// The channel holds little, so a check that prints quickly waits instead of filling the memory.
fn read_in_background(mut output: PipeReader) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::sync_channel(4);
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(count @ 1..) = output.read(&mut buffer)
            && sender.send(buffer[..count].to_vec()).is_ok()
        {}
    });
    chunks
}
