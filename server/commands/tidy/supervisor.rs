//! Whoever started a run, and may stop it.

use anyhow::Result;

pub trait Supervisor {
    /// Hears how many lookups on GitHub are done.
    fn progress(&self, done: usize, total: usize);

    /// The run asks this while gh runs and before each write. A cancelled run kills gh and writes nothing more.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// The run asks this under the lock before each write, with the tracker's text on disk. An error ends the run.
    fn allow_write(&self, _on_disk: &str) -> Result<()> {
        Ok(())
    }
}

/// A function serves where only the progress matters.
impl<F: Fn(usize, usize)> Supervisor for F {
    fn progress(&self, done: usize, total: usize) {
        self(done, total);
    }
}
