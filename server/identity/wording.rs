//! What became of a title's words.

use super::digest::are_equal;
use super::words::{self, is_respelling};
use crate::text::SpanOf;
use crate::text::words::is_listed;

/// These words say nothing of what a task is about. The second line has the common parts of paths.
const FILLERS: &str = "a an the all and for with in of to on that is it now their \
    src lib app py ts tsx js rs go md 的 了 和 与 在 把 将";
/// Any of these verbs may stand for another.
const MAKING: &str = "create add implement build write make fix \
    created added implemented built wrote made fixed";
/// Work of these kinds is not the thing itself, though it often has the same ticket.
const OTHER_WORK: &str = "design research spike plan spec specify test tests investigate reproduce draft \
    stub scaffold prototype partial partially part document docs remove delete revert not no never don \
    nicht kein keine pas non não sin не нет без 不 别 勿 测 안 +";
/// These signs set a remark off from the title.
const REMARK_SIGNS: &str = "([-–—:;,.!→✅（，。：；";

/// A title of more words is a description, of which little survives a rewording.
const MOST_WORDS_OF_SHORT_TITLE: usize = 24;
const LEAST_KEPT_PERCENT_OF_SHORT: usize = 80;
const LEAST_KEPT_PERCENT_OF_LONG: usize = 40;
const WORDS_OF_START: usize = 2;
/// These two keep the comparison of huge titles quick.
const MOST_WORDS: usize = 400;
const MOST_RESPELT_PAIRS: usize = 36;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rewording {
    None,
    /// The new title is the old one with a remark behind it.
    Remarked,
    /// The old title was the new one with a remark behind it.
    Unremarked,
    /// The new title says all that the old one did, or much of it where that was a long description.
    Retold,
    Shortened,
    /// Words went and others came, as between `Add the cart model` and `Add the order model`.
    Replaced,
}

pub struct Overlap {
    pub rewording: Rewording,
    /// How many of the telling words of both titles they share.
    pub percent: usize,
    pub shared_words: usize,
    /// Both start with the same name, as `**Rate limit** - missing` and `**Rate limit** - done` do.
    pub has_same_start: bool,
}

/// A title, ready to be compared with many others.
#[derive(Clone)]
pub struct Wording {
    title: String,
    /// The telling words in lower case, in the title's order.
    words: Vec<String>,
    /// Sorted, and each once.
    stems: Vec<String>,
    /// The stems of those words that name another kind of work.
    other_work: Vec<String>,
    is_making: bool,
    is_short: bool,
}

impl Wording {
    pub fn of(title: &str) -> Self {
        let title = words::without_stamp(title);
        let mut words = Vec::new();
        let mut is_making = false;
        for (position, written) in
            words::split(title).flat_map(words::parts_of_name).take(MOST_WORDS).enumerate()
        {
            let word = written.to_lowercase();
            let is_name = written == "A" && position > 0;
            if position == 0 && is_listed(&word, MAKING) {
                is_making = true;
            } else if is_name || !is_listed(&word, FILLERS) {
                words.push(word);
            }
        }
        let mut stems = stems_of(&words);
        stems.sort_unstable();
        stems.dedup();
        let other_work = stems_of(words.iter().filter(|word| is_listed(word, OTHER_WORK)));
        let is_short = words::count(title) <= MOST_WORDS_OF_SHORT_TITLE;
        Self { title: title.to_owned(), words, stems, other_work, is_making, is_short }
    }

    /// How many telling words it has.
    pub fn count(&self) -> usize {
        self.stems.len()
    }

    pub fn overlap(&self, new: &Self) -> Overlap {
        let (mut lost, mut gained) = (self.stems_beyond(new), new.stems_beyond(self));
        if (1..=MOST_RESPELT_PAIRS).contains(&(lost.len() * gained.len())) {
            self.forgive_respellings(new, &mut lost, &mut gained);
        }
        let kept = self.stems.len() - lost.len();
        let start = self.words.first_chunk::<WORDS_OF_START>();
        Overlap {
            rewording: self.rewording(new, lost.len(), gained.len()),
            percent: 100 * 2 * kept / (self.stems.len() + new.stems.len()).max(1),
            shared_words: kept,
            has_same_start: start.is_some() && start == new.words.first_chunk(),
        }
    }

    /// `lost` and `gained` count the telling words that only one of the titles has.
    fn rewording(&self, new: &Self, lost: usize, gained: usize) -> Rewording {
        if lost == 0 && gained == 0 && are_equal(&self.title, &new.title) {
            return Rewording::None;
        }
        if lost == 0 && has_remark_behind(&new.title, &self.title) {
            return Rewording::Remarked;
        }
        if gained == 0 && has_remark_behind(&self.title, &new.title) {
            return Rewording::Unremarked;
        }
        let kept_percent = 100 * (self.stems.len() - lost) / self.stems.len().max(1);
        if kept_percent == 0 || (self.is_short && (self.names_other_work(new) || new.names_other_work(self)))
        {
            return Rewording::Replaced;
        }
        let is_retold = if lost == 0 && gained == 0 {
            // `Convert CSV to JSON` is not `Convert JSON to CSV`.
            stems_of(&self.words) == stems_of(&new.words) || keeps_order(&self.title, &new.title)
        } else if gained == 0 {
            return Rewording::Shortened;
        } else if self.is_short {
            kept_percent >= LEAST_KEPT_PERCENT_OF_SHORT && gained > 2 * lost
        } else {
            kept_percent >= LEAST_KEPT_PERCENT_OF_LONG
        };
        if is_retold { Rewording::Retold } else { Rewording::Replaced }
    }

    fn stems_beyond(&self, other: &Self) -> Vec<&str> {
        let stems = self.stems.iter().filter(|stem| other.stems.binary_search(stem).is_err());
        stems.map(String::as_str).collect()
    }

    fn forgive_respellings(&self, new: &Self, lost: &mut Vec<&str>, gained: &mut Vec<&str>) {
        for &stem in &lost.clone() {
            let old_word = self.word_of(stem);
            let is_same =
                |other: &&str| other.get(..1) == stem.get(..1) && is_respelling(old_word, new.word_of(other));
            if let Some(position) = gained.iter().position(is_same) {
                gained.remove(position);
                lost.retain(|&other| other != stem);
            }
        }
    }

    fn word_of<'s>(&'s self, stem: &'s str) -> &'s str {
        match self.words.iter().find(|word| word.starts_with(stem)) {
            Some(word) => word,
            None => stem,
        }
    }

    /// Whether this title asks for another kind of work on the thing that `other` is about.
    fn names_other_work(&self, other: &Self) -> bool {
        let is_new = |stem: &String| other.stems.binary_search(stem).is_err();
        let has_other_verb =
            other.is_making && !self.is_making && stems_of(self.words.first()).iter().any(is_new);
        self.is_short && (has_other_verb || self.other_work.iter().any(is_new))
    }
}

fn stems_of<'a>(words: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut stems = Vec::new();
    for word in words {
        words::push_stems(word, &mut stems);
    }
    stems
}

/// Whether `title` starts with all of `start`, and goes on with something that is set off.
fn has_remark_behind(title: &str, start: &str) -> bool {
    let mut own = words::split(title);
    let mut end = 0;
    for word in words::split(start) {
        match own.next() {
            Some(same) if same.eq_ignore_ascii_case(word) => end = title.span_of(same).end,
            _ => return false,
        }
    }
    let Some(next) = own.next() else { return false };
    let gap = &title[end..title.span_of(next).start];
    let is_inside_word = gap.is_ascii() && !gap.contains(char::is_whitespace);
    end > 0 && !is_inside_word && gap.contains(|sign| REMARK_SIGNS.contains(sign))
}

/// Whether each word of `old` is in `new`, in the same order and perhaps respelt.
fn keeps_order(old: &str, new: &str) -> bool {
    let mut new = words::split(new).map(str::to_lowercase);
    words::split(old).map(str::to_lowercase).all(|old| new.any(|new| old == new || is_respelling(&old, &new)))
}

/// Whether a tick of `old` still holds for `new`. A tick vouches only for the words that it saw, so `new` may
/// have gained a remark, emphasis, a better spelling or a few words, and must have lost none.
pub fn keeps_every_word(old: &str, new: &str) -> bool {
    let (before, after) = (Wording::of(old), Wording::of(new));
    let says_little_more = match before.overlap(&after).rewording {
        Rewording::None | Rewording::Remarked => true,
        Rewording::Retold => after.stems.len() <= 2 * before.stems.len(),
        Rewording::Unremarked | Rewording::Shortened | Rewording::Replaced => false,
    };
    let mut new_values = values(new);
    says_little_more && keeps_order(old, new) && values(old).all(|value| new_values.any(|own| own == value))
}

/// The numbers and versions in a title, each with its sign: `-5` is not `5`, and `v1.2.5` is not `v1.2`.
fn values(title: &str) -> impl Iterator<Item = &str> {
    let pieces = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-');
    let values = pieces.filter(|piece| piece.contains(|c: char| c.is_ascii_digit()));
    values.map(|value| value.trim_end_matches(['.', '-'])).take(MOST_WORDS)
}

/// How much two texts have in common by their telling words, for what is no task.
pub fn shared_percent(one: &str, other: &str) -> usize {
    Wording::of(one).overlap(&Wording::of(other)).percent
}
