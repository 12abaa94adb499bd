//! The text that an editor last loaded or saved, which its buffer and the file both descend from.
//!
//! An editor does not say when it reloads a file or has applied a merge. So both are known by the text
//! that the buffer arrives at.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rustc_hash::FxBuildHasher;

use super::Opened;
use super::store::Stamp;
use crate::analysis::incoming;
use crate::disk::read_file;
use crate::text::{has_same_lines, line_ending, with_uniform_line_ends};

const MOST_MERGES: usize = 8;
const MOST_PAST_TEXTS: usize = 64;
/// How long a save may take, with the coarsest file times.
const SAVING_TIME: Duration = Duration::from_secs(3);

pub struct Baseline {
    path: PathBuf,
    base: Arc<str>,
    /// The file's text when it was last read. It shares `base`'s allocation unless the file has changed since.
    disk: Arc<str>,
    /// `None` where the file must be read again.
    stamp: Option<Stamp>,
    /// The buffer's first text, where that was not the file's and has not been looked at yet.
    opened_with: Option<String>,
    /// The ways in which the buffer may be about to catch up, oldest first.
    possible: VecDeque<Merge>,
    /// The merges that the buffer took since the last save, and may undo.
    applied: VecDeque<Merge>,
    /// The buffer's earlier texts identify the editor's own write, where typing went on meanwhile.
    past_texts: VecDeque<PastText>,
    /// The base is a guess, or a merge was undone.
    needs_consent: bool,
}

/// A step of the buffer and its base. A reload is one too.
struct Merge {
    before: Arc<str>,
    after: Arc<str>,
    old_base: Arc<str>,
    new_base: Arc<str>,
}

struct PastText {
    hash: u64,
    replaced_at: SystemTime,
}

impl Baseline {
    pub fn open(path: &Path, buffer: &str) -> Self {
        let stamp = stamp_of(path);
        let disk: Arc<str> = read_file(path).unwrap_or_default().into();
        let is_as_on_disk = disk.is_empty() || has_same_lines(&disk, buffer);
        Self {
            path: path.to_owned(),
            base: disk.clone(),
            disk,
            stamp,
            opened_with: if is_as_on_disk { None } else { Some(buffer.to_owned()) },
            possible: VecDeque::new(),
            applied: VecDeque::new(),
            past_texts: VecDeque::new(),
            needs_consent: false,
        }
    }

    pub fn needs_consent(&self) -> bool {
        self.needs_consent
    }

    /// Makes the next read go to the disk, since a change may have kept the file's time and size.
    pub fn distrust_disk(&mut self) {
        self.stamp = None;
    }

    pub fn before_edit(&mut self, buffer: &str) {
        let past = PastText { hash: hash(buffer), replaced_at: SystemTime::now() };
        push_bounded(&mut self.past_texts, past, MOST_PAST_TEXTS);
    }

    pub fn after_edit(&mut self, buffer: &str) {
        if let Some(position) = self.possible.iter().rposition(|merge| has_same_lines(buffer, &merge.after)) {
            self.possible.drain(..position);
            let Some(merge) = self.possible.pop_front() else { return };
            self.base = merge.new_base.clone();
            self.needs_consent = false;
            self.past_texts.clear();
            // Going back to a text that was only out of date is an edit, such as reopening a task.
            if !has_same_lines(&merge.before, &merge.old_base) {
                push_bounded(&mut self.applied, merge, MOST_MERGES);
            }
        } else if let Some(merge) = self.applied.pop_back_if(|merge| has_same_lines(buffer, &merge.before)) {
            self.base = merge.old_base.clone();
            self.needs_consent = true;
            push_bounded(&mut self.possible, merge, MOST_MERGES);
        } else if self.has_diverged() && has_same_lines(buffer, &self.disk) {
            self.settle();
        }
    }

    pub fn saved(&mut self, buffer: &str) {
        self.distrust_disk();
        self.read_disk(buffer);
        // Neovim also reports a copy under another name as a save.
        let was_written = self.written_at().is_some_and(|at| at + SAVING_TIME >= SystemTime::now());
        if self.has_diverged() && was_written {
            self.settle();
            self.base = buffer.into();
        }
    }

    /// Gives an analysis of the buffer what the file has gained.
    pub fn add_incoming(&mut self, opened: &mut Opened) {
        if !opened.cx().views_main() {
            return;
        }
        let buffer = opened.subject.viewed.doc.clone();
        let buffer = buffer.as_str();
        if let Some(text) = self.opened_with.take()
            && let Some(base) = incoming::presumed_base(&opened.subject, opened.facts(), &text, &self.base)
        {
            self.base = base.into();
            self.needs_consent = true;
        }
        self.read_disk(buffer);
        if !self.has_diverged() {
            return;
        }
        match incoming::of(&opened.subject, opened.facts(), &self.base, &self.disk) {
            Some(incoming) => {
                self.expect(buffer.into(), incoming.merged.as_str().into());
                opened.subject.incoming = Some(Arc::new(incoming));
            }
            None => self.base = self.disk.clone(),
        }
    }

    fn has_diverged(&self) -> bool {
        !Arc::ptr_eq(&self.base, &self.disk)
    }

    /// The buffer descends from the file as it is.
    fn settle(&mut self) {
        self.base = self.disk.clone();
        self.opened_with = None;
        self.possible.clear();
        self.applied.clear();
        self.past_texts.clear();
        self.needs_consent = false;
    }

    fn expect(&mut self, before: Arc<str>, after: Arc<str>) {
        let merge = Merge { before, after, old_base: self.base.clone(), new_base: self.disk.clone() };
        push_bounded(&mut self.possible, merge, MOST_MERGES);
    }

    /// A file that is gone or can't be read has nothing to merge, and counts as unchanged.
    fn read_disk(&mut self, buffer: &str) {
        let stamp = stamp_of(&self.path);
        if stamp.is_some() && stamp == self.stamp {
            return;
        }
        self.stamp = stamp;
        let Ok(text) = read_file(&self.path) else {
            self.disk = self.base.clone();
            return;
        };
        if text == *self.disk {
            return;
        }
        self.disk = text.into();
        if has_same_lines(&self.disk, buffer) || self.is_editors_write(buffer) {
            self.settle();
        } else if has_same_lines(&self.disk, &self.base) {
            self.base = self.disk.clone();
        } else {
            self.expect(self.base.clone(), self.disk.clone());
        }
    }

    /// Whether the file holds what the buffer did when the file was written.
    fn is_editors_write(&self, buffer: &str) -> bool {
        let Some(written_at) = self.written_at() else { return false };
        let written = hash(&with_uniform_line_ends(&self.disk, line_ending(buffer)));
        self.past_texts
            .iter()
            .any(|past| past.hash == written && past.replaced_at + SAVING_TIME >= written_at)
    }

    fn written_at(&self) -> Option<SystemTime> {
        self.path.metadata().ok()?.modified().ok()
    }
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    Some(Stamp::of(&path.metadata().ok()?))
}

fn hash(text: &str) -> u64 {
    FxBuildHasher.hash_one(text.trim_end())
}

fn push_bounded<T>(queue: &mut VecDeque<T>, value: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(value);
}
