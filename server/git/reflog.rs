//! The log of where a worktree's `HEAD` has been.

use super::Checkout;

const REFLOG: &str = "logs/HEAD";

pub struct Reflog(Vec<u8>);

pub struct ReflogEntry {
    /// The message starts with the command that made the entry.
    pub message: String,
}

impl Reflog {
    pub fn holds(&self, commit: &str) -> bool {
        memchr::memmem::find(&self.0, commit.as_bytes()).is_some()
    }

    /// What git has added since the reflog had this length. `None` if git keeps no reflog, or has cut it.
    pub fn entries_after(&self, length: u64) -> Option<Vec<ReflogEntry>> {
        if self.0.is_empty() {
            return None;
        }
        let mut entries = Vec::new();
        for line in String::from_utf8_lossy(self.0.get(length as usize..)?).lines() {
            let (_change, message) = line.split_once('\t').unwrap_or((line, ""));
            entries.push(ReflogEntry { message: message.into() });
        }
        Some(entries)
    }
}

impl Checkout {
    pub fn reflog(&self) -> Reflog {
        Reflog(std::fs::read(self.own.join(REFLOG)).unwrap_or_default())
    }

    /// The length in bytes, or `None` where git keeps no reflog.
    pub fn reflog_length(&self) -> Option<u64> {
        Some(self.own.join(REFLOG).metadata().ok()?.len())
    }
}
