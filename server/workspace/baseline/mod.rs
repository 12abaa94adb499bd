//! The text that an editor last loaded or saved, which its buffer and the file both descend from.
//!
//! An editor does not say when it reloads a file, applies a merge or undoes one. So all three are known by the
//! text that the buffer arrives at.

mod arrivals;
mod fingerprint;
mod lost;
mod recent_edits;
mod replaced;
mod stored;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use arrivals::{Arrivals, Route};
use fingerprint::Lookout;
use lost::LostWork;
pub use lost::Step;
use recent_edits::RecentEdits;
use replaced::{ReplacedTexts, descends_from};
use stored::Stored;

use super::{Opened, snapshots};
use crate::analysis::incoming;
use crate::disk::{Stamp, read_file, read_file_lossily};
use crate::model::{Cause, Incoming};
use crate::text::{Span, diff, has_same_lines};

/// How long a save may take, with the coarsest file times.
const SAVING_TIME: Duration = Duration::from_secs(3);
const MOST_READS: usize = 5;

pub struct Baseline {
    path: PathBuf,
    base: Arc<str>,
    /// The file's text when it was last read. It shares `base`'s allocation unless the file has changed since.
    disk: Arc<str>,
    /// `None` where the file must be read again.
    stamp: Option<Stamp>,
    /// The buffer's first text, where that was not the file's and has not been looked at yet.
    opened_with: Option<String>,
    /// What the buffer lacked when that was last worked out, unless an edit has outdated it.
    incoming: Option<Arc<Incoming>>,
    arrivals: Arrivals,
    lookout: Lookout,
    recent_edits: RecentEdits,
    /// The text that the editor is about to write, where it says so.
    saving: Option<Arc<str>>,
    replaced: ReplacedTexts,
    lost: LostWork,
    /// `None` until the file is known to be part of a plan.
    stored: Option<Stored>,
}

impl Baseline {
    pub fn open(path: &Path, buffer: &str) -> Self {
        let stamp = Stamp::at(path);
        let disk: Arc<str> = read_file(path).unwrap_or_default().into();
        let is_as_on_disk = disk.is_empty() || has_same_lines(&disk, buffer);
        Self {
            path: path.to_owned(),
            base: disk.clone(),
            disk,
            stamp,
            opened_with: if is_as_on_disk { None } else { Some(buffer.to_owned()) },
            incoming: None,
            arrivals: Arrivals::default(),
            lookout: Lookout::new(buffer),
            recent_edits: RecentEdits::default(),
            saving: None,
            replaced: ReplacedTexts::default(),
            lost: LostWork::default(),
            stored: None,
        }
    }

    /// An editor may keep unsaved text for its next start, so the base of such text stays stored.
    pub fn close(&mut self, buffer: &str) {
        self.read_disk(buffer);
        let is_needed = self.has_diverged() || !has_same_lines(buffer, &self.base);
        if let Some(stored) = &mut self.stored {
            stored.keep(if is_needed { Some(&self.base) } else { None }, &self.lost);
        }
    }

    /// Makes the next read go to the disk, since a change may have kept the file's time and size.
    pub fn distrust_disk(&mut self) {
        self.stamp = None;
    }

    pub fn has_news_on_disk(&mut self, buffer: &str) -> bool {
        let known = self.disk.clone();
        self.distrust_disk();
        self.read_disk(buffer);
        !Arc::ptr_eq(&known, &self.disk)
    }

    /// The edits may be a reload of a text that the watcher has not reported yet.
    pub fn before_edits(&mut self, buffer: &str) {
        if let Some(incoming) = self.incoming.as_ref().filter(|incoming| incoming.merged.get().is_some()) {
            self.arrivals.expect_merge(incoming, buffer);
        }
        if self.stored.is_some() {
            self.read_disk(buffer);
        }
    }

    /// `inserted` has taken the place of `removed` at `span`, and so made `buffer`. Returns whether that
    /// completes a reload or a merge.
    pub fn after_edit(&mut self, span: Span, inserted: &str, removed: String, buffer: &str) -> bool {
        if removed == inserted {
            return false;
        }
        let mut text = self.lookout.follow(&removed, inserted, buffer);
        self.recent_edits.note(span, inserted, removed);
        if let Some(route) = self.arrivals.take(&mut text) {
            self.arrive(route, buffer);
            return true;
        }
        if self.lost.notice_undo(&mut text, buffer) {
            self.incoming = None;
        } else if let Some(incoming) = &mut self.incoming
            && !Arc::make_mut(incoming).follow(span, inserted, buffer)
        {
            self.incoming = None;
        }
        false
    }

    pub fn confirm_undo(&mut self) {
        self.lost.confirm_undo();
    }

    pub fn leave_lost_work_out(&mut self) {
        self.lost.forget();
    }

    /// Returns true once for each loss, so that the user is told once.
    pub fn take_news_of_loss(&mut self) -> bool {
        self.lost.take_news()
    }

    /// The editor is about to save `text`, which is the buffer with all that the file has gained.
    pub fn will_save(&mut self, text: &str, buffer: &str) {
        self.saving = Some(buffer.into());
        self.replaced.clear();
        if self.has_diverged() && has_same_lines(text, buffer) {
            self.base = self.disk.clone();
        }
    }

    /// Returns work that the save has overwritten although the editor asked for the merge: it did not wait for
    /// the answer, or the work came a moment later. Nobody meant to lose that.
    pub fn saved(&mut self, buffer: &str) -> Option<Step> {
        self.distrust_disk();
        self.read_disk(buffer);
        let has_asked = self.saving.is_some();
        let saved_text = self.saving.take().unwrap_or_else(|| buffer.into());
        self.lost.forget_if_unsure();
        // Another writer may have been quicker than this message. Neovim also reports a copy as a save.
        let is_written_over = self.has_diverged() && descends_from(&saved_text, &self.step_on_disk());
        let overwritten = self.replaced.take_overwritten(&saved_text, is_written_over);
        if is_written_over {
            self.base = saved_text;
        }
        if has_asked {
            return overwritten;
        }
        self.note_loss(overwritten?);
        None
    }

    pub fn note_loss(&mut self, step: Step) {
        self.lost.add(step);
    }

    /// Follows a buffer that was closed with the text `old`, and is opened again. Neovim reloads a file that way.
    pub fn reopen(&mut self, old: &str, new: &str) {
        self.before_edits(old);
        let (span, inserted) = diff::changed_part(old, new);
        self.after_edit(span, inserted, old[span].to_owned(), new);
    }

    /// The work that the buffer lacks. The file's comes before any that was overwritten.
    pub fn incoming(&mut self, opened: &Opened) -> Option<Arc<Incoming>> {
        let cx = opened.cx();
        let buffer = cx.viewed.doc.as_str();
        if self.stored.is_none() {
            self.recall(opened);
        }
        self.read_disk(buffer);
        let mut found = None;
        if self.has_diverged() {
            found = self.look_at(opened, Cause::ChangedOnDisk, self.step_on_disk());
            if found.is_none() {
                self.base = self.disk.clone();
            }
        }
        self.lost.join(|text, step| incoming::merge_into(text, Some(&cx), &step.before, &step.after).text);
        if let (None, Some(step)) = (&found, self.lost.step()) {
            found = self.look_at(opened, Cause::Overwritten, step.clone());
            if !self.lost.judge(found.as_ref().map(|incoming| incoming.changes().count())) {
                found = None;
            }
        } else if found.is_none() {
            self.incoming = None;
        }
        if let Some(stored) = &mut self.stored {
            stored.keep(Some(&self.base), &self.lost);
        }
        found
    }

    fn look_at(&mut self, opened: &Opened, cause: Cause, step: Step) -> Option<Arc<Incoming>> {
        let is_known = self.incoming.as_ref().is_some_and(|known| {
            known.cause == cause
                && Arc::ptr_eq(&known.base, &step.before)
                && Arc::ptr_eq(&known.theirs, &step.after)
        });
        if !is_known {
            // The old one goes first, since each holds a whole plan.
            if let Some(old) = self.incoming.take() {
                self.arrivals.expect_merge(&old, opened.subject.viewed.doc.as_str());
            }
            self.incoming = incoming::of(&opened.cx(), cause, &step.before, &step.after).map(Arc::new);
        }
        self.incoming.clone()
    }

    /// After a restart of the editor or the server, the buffer may descend from an older text than the file's.
    fn recall(&mut self, opened: &Opened) {
        let mut stored = Stored::read(&self.path, &mut self.lost);
        if let Some(text) = self.opened_with.take() {
            let presumed = || incoming::presumed_base(&opened.subject, opened.facts(), &text, &self.base);
            if let Some(base) = stored.take_base_of(&text, &self.base).or_else(|| presumed().map(Arc::from)) {
                self.base = base;
                self.arrivals.expect_reload(&self.disk);
            }
        }
        self.stored = Some(stored);
    }

    fn has_diverged(&self) -> bool {
        !Arc::ptr_eq(&self.base, &self.disk)
    }

    fn step_on_disk(&self) -> Step {
        Step { before: self.base.clone(), after: self.disk.clone() }
    }

    fn arrive(&mut self, by: Route, buffer: &str) {
        match by {
            Route::Reload => {
                self.lost.watch_for_undo(&self.base, buffer, false);
                self.replaced.clear();
                self.base =
                    if has_same_lines(buffer, &self.disk) { self.disk.clone() } else { buffer.into() };
            }
            Route::Merge { from, disk, is_undo_sure } => {
                if let Some(from) = from {
                    self.lost.watch_for_undo(&from, buffer, is_undo_sure);
                }
                self.replaced.rebase(&disk);
                if let Some(saving) = &mut self.saving {
                    *saving = buffer.into();
                }
                self.base = disk;
            }
            Route::Restoration => self.lost.forget(),
        }
        self.incoming = None;
        self.recent_edits.clear();
    }

    fn read_disk(&mut self, buffer: &str) {
        let stamp = Stamp::at(&self.path);
        if stamp.is_some() && stamp == self.stamp {
            return;
        }
        self.stamp = stamp;
        let Some(text) = self.read_between_writes().filter(|text| !text.contains('\0')) else { return };
        // A program that writes a file may first move it away or empty it, and may write it in pieces.
        if text == *self.disk || text.is_empty() {
            return;
        }
        let was_piece = self.has_diverged() && text.starts_with(&*self.disk) && !self.disk.ends_with('\n');
        let replaced = self.step_on_disk();
        self.disk = text.into();
        let is_buffers_text = has_same_lines(&self.disk, buffer) || self.is_editors_write(buffer);
        if !was_piece {
            self.replaced.note(replaced, is_buffers_text);
        }
        if let Some(stored) = &mut self.stored {
            stored.distrust();
        }
        if is_buffers_text {
            self.base = self.disk.clone();
            self.opened_with = None;
            self.arrivals.clear();
            self.recent_edits.clear();
        } else if has_same_lines(&self.disk, &self.base) {
            self.base = self.disk.clone();
        } else {
            self.arrivals.expect_reload(&self.disk);
        }
    }

    /// A read that overlaps a write may join the start of the old text to the end of the new one.
    fn read_between_writes(&mut self) -> Option<String> {
        for _ in 0..MOST_READS {
            // A byte that is not UTF-8 must not cost the other writer's work.
            let read =
                if self.base.is_empty() { read_file(&self.path) } else { read_file_lossily(&self.path) };
            let before = std::mem::replace(&mut self.stamp, Stamp::at(&self.path));
            if before == self.stamp {
                return read.ok();
            }
        }
        self.distrust_disk();
        None
    }

    /// Whether the file holds what the buffer did when the file was written.
    fn is_editors_write(&self, buffer: &str) -> bool {
        self.written_at().is_some_and(|at| self.recent_edits.led_from(&self.disk, buffer, at - SAVING_TIME))
    }

    fn written_at(&self) -> Option<SystemTime> {
        Stamp::at(&self.path)?.modified
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_during_a_write_never_joins_two_texts() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tasks.md");
        std::fs::write(&path, "- [ ] \n").unwrap();
        let mut baseline = Baseline::open(&path, "- [ ] \n");
        std::thread::scope(|scope| {
            let writer = scope.spawn(|| {
                for length in 1..2000 {
                    std::fs::write(&path, format!("- [ ] {}\n", "a".repeat(length))).unwrap();
                    std::thread::sleep(Duration::from_micros(100));
                }
            });
            while !writer.is_finished() {
                baseline.has_news_on_disk("");
                assert!(baseline.disk.lines().count() == 1, "{:?}", baseline.disk);
            }
        });
    }
}
