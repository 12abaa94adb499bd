//! A number that stands for a title.

use serde::{Deserialize, Serialize};

use super::words::{is_meaningful_sign, stamp, without_stamp};

/// FNV-1a. The ledger stores it, and unlike the standard hashers it is the same in every release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(u32);

const OFFSET_BASIS: u32 = 0x811c_9dc5;
const PRIME: u32 = 0x0100_0193;

impl Digest {
    /// Stands for no task.
    pub const NONE: Self = Self(0);

    /// Titles get one digest if they differ only in letter case, punctuation, emphasis or a stamp.
    pub fn of(title: &str) -> Self {
        let mut digest = Self(OFFSET_BASIS);
        fold(title, |letter| digest.add(letter.encode_utf8(&mut [0; 4]).as_bytes()));
        digest
    }

    /// Stands for `inner` inside `self`.
    pub fn and(mut self, inner: Self) -> Self {
        self.add(&inner.0.to_le_bytes());
        self
    }

    pub fn number(self) -> u32 {
        self.0
    }

    fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(PRIME);
        }
    }
}

/// Whether two open tasks have one title. What looks like a stamp is part of such a title.
pub fn is_same_title(one: &str, other: &str) -> bool {
    are_equal(one, other) && stamp(one) == stamp(other)
}

/// Two different titles may share a digest, so this has the last word.
pub(super) fn are_equal(one: &str, other: &str) -> bool {
    let folded = |title| {
        let mut text = String::new();
        fold(title, |letter| text.push(letter));
        text
    };
    one == other || folded(one) == folded(other)
}

/// Gives the title's words in lower case, with single spaces between them.
fn fold(title: &str, mut push: impl FnMut(char)) {
    let (mut has_word, mut needs_space) = (false, false);
    for letter in without_stamp(title).chars() {
        if !letter.is_alphanumeric() && !is_meaningful_sign(letter) {
            needs_space = has_word;
            continue;
        }
        if needs_space {
            push(' ');
        }
        (has_word, needs_space) = (true, false);
        if letter.is_ascii() {
            push(letter.to_ascii_lowercase());
        } else {
            for lower in letter.to_lowercase() {
                push(lower);
            }
        }
    }
    // A title of signs alone, such as an emoji, is known by those.
    if !has_word {
        for sign in title.trim().chars() {
            push(sign);
        }
    }
}
