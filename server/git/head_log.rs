//! Where a worktree's `HEAD` has been lately. Git is asked, since a reftable keeps this log in no file of its own.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;

use super::run::run;

const MOST_ENTRIES: &str = "--max-count=500";
/// These bring the files along with `HEAD`. A reset, for one, may leave them as they are.
const UPDATING_COMMANDS: [&str; 6] = ["checkout", "merge", "pull", "rebase", "cherry-pick", "revert"];

#[derive(Default)]
pub struct HeadLog {
    /// False where nothing happened to `HEAD`, and where git keeps no log.
    pub has_entries: bool,
    /// Where the last move to another commit led. Making a commit is no move, as it changes no file.
    pub reached: Option<String>,
    /// Where the first move began, if the log goes back that far.
    pub left: Option<String>,
    pub may_have_kept_files: bool,
}

struct Entry<'a> {
    commit: &'a str,
    second: u64,
    /// It starts with the command that made the entry.
    message: &'a str,
}

/// The log counts in seconds, so it may begin up to a second before `time`.
pub fn head_log_since(top: &Path, time: SystemTime) -> Result<HeadLog> {
    let first_second = time.duration_since(UNIX_EPOCH)?.as_secs();
    let format = "--format=%H %gd %gs";
    let printed =
        run(top, &["log", "--walk-reflogs", MOST_ENTRIES, "--date=unix", format, "HEAD", "--"], "")?;
    let newest_first: Vec<Entry> = printed.lines().filter_map(parse_entry).collect();
    let mut log = HeadLog::default();
    for (position, entry) in newest_first.iter().enumerate() {
        if entry.second < first_second {
            break;
        }
        log.has_entries = true;
        let previous = newest_first.get(position + 1).map(|previous| previous.commit);
        // The entry that a new worktree starts with has no message.
        let is_creation = previous.is_none() && entry.message.is_empty();
        if is_creation || previous == Some(entry.commit) || entry.message.starts_with("commit") {
            continue;
        }
        log.reached.get_or_insert_with(|| entry.commit.to_owned());
        log.left = previous.map(str::to_owned);
        log.may_have_kept_files |=
            !UPDATING_COMMANDS.iter().any(|command| entry.message.starts_with(command));
    }
    Ok(log)
}

/// Reads `COMMIT HEAD@{SECOND} MESSAGE`.
fn parse_entry(line: &str) -> Option<Entry<'_>> {
    let (commit, rest) = line.split_once(' ')?;
    let (second, message) = rest.split_once("@{")?.1.split_once('}')?;
    Some(Entry { commit, second: second.parse().ok()?, message: message.trim_start() })
}
