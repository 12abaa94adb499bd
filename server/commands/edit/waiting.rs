//! `claim --next --wait`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;

use super::outlook::Outlook;
use super::{Attempt, EditReport, try_next};
use crate::model::{Prospect, Wanted};
use crate::workspace::Workspace;

const PAUSE: Duration = Duration::from_millis(200);
/// A new plan, or a change on the remote, shows in none of the files that are watched.
const RETRY_AFTER: Duration = Duration::from_secs(20);

pub struct Wait<'a> {
    pub file: Option<&'a Path>,
    pub wanted: &'a Wanted,
    pub timeout: Option<Duration>,
    /// It is told the reason whenever that changes.
    pub on_waiting: fn(&str),
}

/// Takes the next task, and waits for one while the work of others may free it.
pub fn claim_when_free(workspace: &Workspace, wait: &Wait) -> Result<EditReport> {
    let deadline = wait.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let mut last_reason = String::new();
    loop {
        let outlook = match try_next(workspace, wait.file, wait.wanted, false)? {
            Attempt::Claimed(report) => return Ok(*report),
            Attempt::Nothing(outlook) => outlook,
        };
        let verdict = outlook.verdict();
        if outlook.prospect != Prospect::Waiting || deadline.is_some_and(|end| end <= Instant::now()) {
            return Err(verdict.into());
        }
        if verdict.reason != last_reason {
            (wait.on_waiting)(&verdict.reason);
            last_reason = verdict.reason;
        }
        let retry_at = Instant::now() + RETRY_AFTER;
        sleep_while_waiting(workspace, wait, outlook, deadline.map_or(retry_at, |end| end.min(retry_at)))?;
    }
}

/// A change that frees nothing is only read. Trying to claim would take locks, and ask the remote.
fn sleep_while_waiting(workspace: &Workspace, wait: &Wait, mut outlook: Outlook, end: Instant) -> Result<()> {
    loop {
        std::thread::sleep(PAUSE.min(end.saturating_duration_since(Instant::now())));
        let has_lapse = outlook.changes_at.is_some_and(|lapse| lapse <= Timestamp::now());
        if has_lapse || !outlook.is_current(workspace) {
            outlook = Outlook::of(workspace, wait.file, wait.wanted)?;
        }
        if outlook.prospect != Prospect::Waiting || end <= Instant::now() {
            return Ok(());
        }
    }
}
