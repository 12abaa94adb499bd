//! The file's last texts, which tell what a save has written over.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::lost::Step;
use crate::text::diff::distance;

const MOST_KEPT: usize = 3;
/// How long an editor on a busy machine may take to report a save.
const REPORTING_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct ReplacedTexts(VecDeque<Replaced>);

struct Replaced {
    /// From the buffer's base to the text that the file had.
    step: Step,
    /// The file's next text was the buffer's.
    is_by_buffer: bool,
    at: Instant,
}

impl ReplacedTexts {
    pub fn note(&mut self, step: Step, is_by_buffer: bool) {
        if self.0.len() == MOST_KEPT {
            let others = self.0.iter().position(|replaced| !replaced.is_by_buffer);
            self.0.remove(others.unwrap_or(0));
        }
        self.0.push_back(Replaced { step, is_by_buffer, at: Instant::now() });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The buffer has taken in the work of `disk`, and lacks only that of later texts.
    pub fn rebase(&mut self, disk: &Arc<str>) {
        match self.0.iter().position(|replaced| Arc::ptr_eq(&replaced.step.after, disk)) {
            Some(position) => _ = self.0.drain(..=position),
            None => self.0.clear(),
        }
        for replaced in &mut self.0 {
            replaced.step.before = disk.clone();
        }
    }

    /// What the file had and the buffer lacked when the editor wrote `saved`. Others may have written since, and
    /// the server may never have seen the editor's own text; then `was_written` tells whether there was a save.
    pub fn take_overwritten(&mut self, saved: &str, was_written: bool) -> Option<Step> {
        let mut recent = Vec::from(std::mem::take(&mut self.0));
        recent.retain(|replaced| replaced.at.elapsed() < REPORTING_TIME);
        let is_older = |replaced: &Replaced| was_written && !descends_from(saved, &replaced.step);
        let last = recent
            .iter()
            .rposition(|replaced| replaced.is_by_buffer)
            .or_else(|| recent.iter().rposition(is_older))?;
        let step = recent.swap_remove(last).step;
        if Arc::ptr_eq(&step.before, &step.after) { None } else { Some(step) }
    }
}

/// Whether a text of the file was made from `saved`, and not from the buffer's base.
pub fn descends_from(saved: &str, step: &Step) -> bool {
    distance(saved, &step.after) < distance(&step.before, &step.after)
}
