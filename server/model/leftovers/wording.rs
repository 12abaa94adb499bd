//! Whether two titles name one piece of work.

use std::hash::{BuildHasher, Hasher};

use rustc_hash::{FxBuildHasher, FxHashSet, FxHasher};

use crate::model::Task;
use crate::model::id::numbering_of;
use crate::text::words::{folded, is_any_word, is_listed, split_digits, strip_word};

/// A title that starts like this is a step that plans repeat on purpose.
const ROUTINE_VERBS: &str = "run rerun re commit push checkpoint verify validate ensure confirm check repeat \
    review lint mark bump";
/// So is one that has no other words than these.
const ROUTINE_WORDS: &str = "add update write fix make create implement refactor test tests testing unit \
    integration failing pass passing doc docs document documentation readme changelog dependencies cleanup \
    clean up build deploy release merge open pr error handling logging code changes manual manually it the a \
    an all and for of to above this step";
/// These say nothing of what a task is about.
const FILLER_WORDS: &str = "create add implement build write make a an the and for with in of to on";
/// Work of these kinds comes before the thing itself, often under the same ticket.
const PREPARATIONS: &str = "design research spike plan spec specify test tests investigate reproduce draft \
    stub scaffold prototype partial partially part";
/// These letters and a number are a label that several tasks share.
const LABELS: [&str; 10] = ["P", "US", "FR", "NFR", "SC", "AC", "REQ", "V", "M", "Q"];
const OPENERS: [char; 3] = ['*', '[', '`'];
const STAMP_WORDS: [&str; 7] = ["done", "completed", "fixed", "merged", "commit", "pr #", "loop"];

const MOST_LETTERS_OF_CODE: usize = 8;
/// A title of more words is a description, of which little survives a rewording.
const MOST_WORDS_OF_SHORT_TITLE: usize = 16;
const LEAST_KEPT_PERCENT_OF_SHORT: usize = 80;
const LEAST_KEPT_PERCENT_OF_LONG: usize = 40;

/// Equal for texts that differ only in letter case, spacing, emphasis or a stamp of completion.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(title: &str) -> Self {
        let mut hasher = FxHasher::default();
        for byte in significant_bytes(title) {
            hasher.write_u8(byte);
        }
        Self(hasher.finish())
    }

    pub fn and(self, inner: Self) -> Self {
        Self(FxBuildHasher.hash_one((self, inner)))
    }
}

pub fn is_same(one: &str, other: &str) -> bool {
    significant_bytes(one).eq(significant_bytes(other))
}

fn significant_bytes(title: &str) -> impl Iterator<Item = u8> {
    let bytes = without_stamp(title).bytes();
    bytes.filter(|&byte| byte > b' ' && byte != b'*' && byte != b'`').map(|byte| byte.to_ascii_lowercase())
}

/// Strips `✅` and `(done in 4f2a9c1)`.
fn without_stamp(title: &str) -> &str {
    let is_ornament = |c: char| matches!(c, ' ' | '.' | '*' | '✅');
    let title = title.trim_matches(is_ornament);
    if let Some(unclosed) = title.strip_suffix(')')
        && let Some((before, remark)) = unclosed.rsplit_once('(')
    {
        let is_date = remark.starts_with("20") && remark.as_bytes().get("2026".len()) == Some(&b'-');
        if is_date || STAMP_WORDS.iter().any(|word| strip_word(remark, word).is_some()) {
            return before.trim_end_matches(is_ornament);
        }
    }
    title
}

pub fn is_routine(title: &str) -> bool {
    let folded = folded(title);
    let mut words = folded.split(' ').filter(|word| !word.contains(|c: char| c.is_ascii_digit())).peekable();
    words.next_if_eq(&"step");
    words.peek().is_some_and(|first| is_listed(first, ROUTINE_VERBS))
        || words.all(|word| is_listed(word, ROUTINE_WORDS))
}

pub fn is_specific(title: &str) -> bool {
    const FEWEST_WORDS: usize = 3;
    /// In a script without spaces.
    const FEWEST_SIGNS: usize = 6;
    title.split_whitespace().count() >= FEWEST_WORDS
        || title.chars().filter(|&sign| sign >= '\u{2e80}').count() >= FEWEST_SIGNS
}

pub enum Likeness {
    /// The finished title starts with all of the open one.
    Contained,
    Reworded,
    Unlike,
}

/// Agents reword an item as they tick it, and say more of it.
pub fn likeness(open: &str, done: &str) -> Likeness {
    let [open, done] = [open, done].map(|title| folded(without_stamp(title)));
    let [open_words, done_words] = [&open, &done].map(|title| telling_words(title));
    let is_short = open_words.len() <= MOST_WORDS_OF_SHORT_TITLE;
    let is_preparation = done_words.difference(&open_words).any(|word| is_listed(word, PREPARATIONS));
    if open_words.is_empty() || (is_short && is_preparation) {
        return Likeness::Unlike;
    }
    if done.strip_prefix(&open).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ')) {
        return Likeness::Contained;
    }
    // `Add the cart model` and `Add the order model` are two tasks that were given one id.
    let is_sibling = is_short && open_words.len() == done_words.len() && open_words != done_words;
    let kept_percent = 100 * open_words.intersection(&done_words).count() / open_words.len();
    let enough = if is_short { LEAST_KEPT_PERCENT_OF_SHORT } else { LEAST_KEPT_PERCENT_OF_LONG };
    if kept_percent >= enough && !is_sibling { Likeness::Reworded } else { Likeness::Unlike }
}

fn telling_words(folded: &str) -> FxHashSet<&str> {
    folded.split_whitespace().filter(|word| !is_listed(word, FILLER_WORDS)).collect()
}

/// A task's written id, or what its title starts with in place of one, such as `**R14**` or `2.3`.
pub struct Code<'a> {
    pub id: &'a str,
    /// Those in front of its number.
    pub letters: &'a str,
    /// It can't be a word of the title.
    pub is_set_off: bool,
}

impl<'a> Code<'a> {
    pub fn of(text: &'a str, task: &Task) -> Option<Self> {
        if let Some(written) = task.id_span {
            let id = &text[written];
            return Some(Self { id, letters: leading_capitals(id), is_set_off: true });
        }
        let title = text[task.title].trim_start_matches(OPENERS);
        if let Some(id) = numbering_of(title) {
            return Some(Self { id, letters: "", is_set_off: true });
        }
        let letters = leading_capitals(title);
        let number = title[letters.len()..].trim_start_matches('-');
        let (digits, _) = split_digits(number);
        if digits.is_empty() || letters.is_empty() || letters.len() > MOST_LETTERS_OF_CODE {
            return None;
        }
        let behind = number.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
        if is_any_word(letters, &LABELS) {
            return None;
        }
        let id = title[..title.len() - behind.len()].trim_end_matches('.');
        Some(Self { id, letters, is_set_off: behind.starts_with(['*', ']', ':']) })
    }

    /// The rest of the title, where that starts with the code.
    pub fn behind<'t>(&self, title: &'t str) -> &'t str {
        title.trim_start_matches(OPENERS).strip_prefix(self.id).unwrap_or(title)
    }

    pub fn is_plain_number(&self) -> bool {
        self.letters.is_empty() && !self.id.contains('.')
    }
}

fn leading_capitals(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_uppercase).count()]
}
