//! Tells when a buffer arrives at a certain text, without a look at all of it on each keystroke.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

use crate::text::{BOM, lines};

/// A fingerprint leaves out what an editor may change by itself: the BOM, the line ends and the last line break.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Fingerprint {
    length: usize,
    hash: u64,
}

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        Self { length: length_without_line_ends(text.trim_start_matches(BOM)), hash: hash(text) }
    }
}

/// Follows a buffer's length. A text is hashed only when it has the length of an expected one.
pub struct Lookout {
    length: usize,
}

impl Lookout {
    pub fn new(buffer: &str) -> Self {
        Self { length: length_without_line_ends(buffer) }
    }

    pub fn follow<'a>(&mut self, removed: &str, inserted: &str, buffer: &'a str) -> PresentText<'a> {
        self.length = self.length + length_without_line_ends(inserted) - length_without_line_ends(removed);
        PresentText { text: buffer, length: self.length, hash: None }
    }
}

pub struct PresentText<'a> {
    text: &'a str,
    length: usize,
    hash: Option<u64>,
}

impl PresentText<'_> {
    pub fn is(&mut self, other: Fingerprint) -> bool {
        self.length == other.length && *self.hash.get_or_insert_with(|| hash(self.text)) == other.hash
    }
}

fn length_without_line_ends(text: &str) -> usize {
    text.len() - memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).count()
}

fn hash(text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    for line in lines(text.trim_end()) {
        line.text.hash(&mut hasher);
    }
    hasher.finish()
}
