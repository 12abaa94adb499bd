//! The task ids in a commit's subject, alone, in lists and in ranges.
//!
//! Unlike a plan's own prose, a subject is read before its plan is known, and is full of other numbers.

use crate::analysis::id_range::{IdRange, letters, range_end};
use crate::model::id_order;
use crate::text::Span;
use crate::text::words::{folded, has_listed_word, is_listed, pattern};

pub const NOUNS: &str = "task tasks item items";
/// These letters number phases, stories, requirements, issues and versions.
const OTHER_LETTERS: &str = "p ph us fr nfr sc ac req v m q pr gh rc cve rfc adr utf sha";
/// A number without a noun may be a task only behind one of these words, or behind no word.
const FINISHING_VERBS: &str =
    "implement implements implemented complete completes completed finish finished done";
const VERSION_WORDS: &str = "bump bumps bumped release released version upgrade deps changelog";

/// One id, or a range of them.
pub struct Mention {
    pub span: Span,
    first: String,
    last: Option<String>,
    /// Neither letters nor a noun say that it is a task, as in `(1.2)`.
    is_bare: bool,
}

/// How well a mention fits a task's id. The best sorts last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// It may be another thing's number, or is spelled another way, as `T3` is for `Task 3`.
    Loose,
    Exact,
}

impl Mention {
    pub fn fit(&self, id: &str) -> Fit {
        let (own, other) = (Form::of(&self.first), Form::of(id));
        let range = id_order(&self.first)..=id_order(self.last.as_ref().unwrap_or(&self.first));
        if own.depth != other.depth || !range.contains(&id_order(id)) {
            Fit::None
        } else if own.letters == other.letters && !self.is_bare && own.has_padding_of(&other) {
            Fit::Exact
        } else if own.letters.trim_start_matches('T') == other.letters.trim_start_matches('T') {
            Fit::Loose
        } else {
            Fit::None
        }
    }

    pub fn is_range(&self) -> bool {
        self.last.is_some()
    }

    /// The letters that a list leaves out in front of its next number, as `T023/024` does.
    fn letters_for(&self, number: &str) -> Option<&str> {
        let front = letters(&self.first);
        let is_alike = letters(number).is_empty() && front.len() + number.len() == self.first.len();
        if is_alike && !front.is_empty() { Some(front) } else { None }
    }

    /// Whether a plan with this id numbers its tasks as the subject does.
    pub fn is_of_kind(&self, id: &str) -> bool {
        let (own, other) = (Form::of(&self.first), Form::of(id));
        // `T3` is short for `Task 3`, and `T003` is not.
        let is_short_for_task = own.letters == "T" && !own.number.starts_with('0');
        own.letters == other.letters || (is_short_for_task && other.letters.is_empty())
    }
}

struct Form<'a> {
    letters: String,
    number: &'a str,
    depth: usize,
}

impl<'a> Form<'a> {
    fn of(id: &'a str) -> Self {
        let (front, number) = id.split_at(letters(id).len());
        Self { letters: front.trim_end_matches('-').to_uppercase(), number, depth: id.matches('.').count() }
    }

    fn has_padding_of(&self, other: &Self) -> bool {
        let width = |number: &str| number.bytes().take_while(u8::is_ascii_digit).count();
        let is_padded = self.number.starts_with('0') || other.number.starts_with('0');
        !is_padded || width(self.number) == width(other.number)
    }
}

pub fn find(subject: &str) -> Vec<Mention> {
    let ids = pattern!(r"(?-u:\b)(?:[A-Z]{1,8}-?|t)?[0-9]+[a-z]?(?:\.[0-9]+[a-z]?)*(?-u:\b)");
    let mut mentions: Vec<Mention> = Vec::new();
    let mut position = 0;
    while let Some(found) = ids.find_at(subject, position) {
        let mut span = Span::new(found.start(), found.end());
        let last = last_of_range(subject, &mut span);
        position = span.end;
        let first = found.as_str();
        if let Some(previous) = mentions.last()
            && continues_list(subject, previous, span)
            && let Some(front) = previous.letters_for(first)
        {
            let last = last.map(|last| format!("{front}{last}"));
            mentions.push(Mention { span, first: format!("{front}{first}"), last, is_bare: false });
            continue;
        }
        let is_bare = match mentions.last() {
            _ if is_part_of_longer_word(subject, span) => continue,
            _ if is_listed(&folded(letters(first)), OTHER_LETTERS) => continue,
            _ if !letters(first).is_empty() || follows_noun(&subject[..span.start]) => false,
            Some(previous)
                if letters(&previous.first).is_empty() && continues_list(subject, previous, span) =>
            {
                previous.is_bare
            }
            _ if first.contains('.') && is_set_off(subject, span) => true,
            _ => continue,
        };
        mentions.push(Mention { span, first: first.to_owned(), last, is_bare });
    }
    mentions
}

/// Widens `span` over the range that its id starts, if it starts one.
fn last_of_range(subject: &str, span: &mut Span) -> Option<String> {
    let end = range_end(subject, *span)?;
    let range = IdRange::new(&subject[*span], &subject[end]).filter(IdRange::ascends)?;
    *span = Span::new(span.start, end.end);
    Some(range.last)
}

/// As in `#12`, `1.2%`, `T001.md` and the `004-002` that is no range.
fn is_part_of_longer_word(subject: &str, span: Span) -> bool {
    let (before, behind) = (&subject[..span.start], &subject[span.end..]);
    before.ends_with(['#', '§', '@', '.']) || pattern!(r"^(?:%|-[0-9]|\.[a-z]+(?-u:\b))").is_match(behind)
}

fn follows_noun(before: &str) -> bool {
    let before = before.strip_suffix([' ', '-']).unwrap_or(before);
    is_listed(&last_word(before), NOUNS)
}

fn last_word(text: &str) -> String {
    text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_lowercase()
}

pub fn joins_list(between: &str) -> bool {
    pattern!(r"^ ?(?:[,/+&]|,? and) ?$").is_match(between)
}

/// The `12` of `task 3, 12 tests` counts something, so a whole number must end the list or be followed by more of it.
fn continues_list(subject: &str, previous: &Mention, span: Span) -> bool {
    let between = &subject[previous.span.end..span.start];

    let counts_things =
        pattern!(r"^ [a-z]").is_match(&subject[span.end..]) && !subject[span.end..].starts_with(" and ");
    joins_list(between) && (subject[span].contains('.') || !counts_things)
}

/// A dotted number behind any other word is that word's, as in `phase 1.2` and `Python 3.12`.
fn is_set_off(subject: &str, span: Span) -> bool {
    let word = last_word(subject[..span.start].trim_end_matches([' ', '-', '/']));
    let is_labelled =
        pattern!(r"(?i-u:phase|section|step|stage)s? ?[:(] ?$").is_match(&subject[..span.start]);
    (word.is_empty() || is_listed(&word, FINISHING_VERBS))
        && !is_labelled
        && !has_listed_word(subject, VERSION_WORDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(subject: &str, ids: &str, least: Fit) -> String {
        let mentions = find(subject);
        let is_named = |id: &&str| mentions.iter().any(|mention| mention.fit(id) >= least);
        Vec::from_iter(ids.split(' ').filter(is_named)).join(" ")
    }

    #[test]
    fn ranges_and_lists_name_each_of_their_ids() {
        let ids = "T022 T023 T024 T027 T028 1 1.1 1.1.1 1.2 1.4 1.5 2 3 12";
        for (subject, expected) in [
            ("Ship the cart (T023-T027)", "T023 T024 T027"),
            ("T023–027: ship the cart", "T023 T024 T027"),
            ("cart, T023..T027", "T023 T024 T027"),
            ("T022, T028 and t024", "T022 T024 T028"),
            ("T022/T024", "T022 T024"),
            ("T022/024, 12 tests", "T022 T024"),
            ("Do tasks 1.1-1.4", "1.1 1.2 1.4"),
            ("Do tasks 1.1, 1.2 and 1.5 at once", "1.1 1.2 1.5"),
            ("Do tasks 1-3", "1 2 3"),
            ("Task 3: the cart", "3"),
            ("task-3 with the cart", "3"),
            ("Task 3, 12 tests", "3"),
            ("Task 1 - 3 new pages", "1"),
        ] {
            assert_eq!(named(subject, ids, Fit::Exact), expected, "{subject}");
        }
    }

    #[test]
    fn other_numbers_name_no_task() {
        for subject in [
            "Tag v1.2",
            "Bump the parser to 1.2",
            "release: 1.2",
            "Run on Lua 1.2",
            "Mend the cart (#3)",
            "Close task #3",
            "PR 3: the cart",
            "Phase 3: the cart",
            "Finish phase 1.2",
            "Phase: 1.2",
            "Save (1.2%) of the time",
            "Add 3 pages for US3",
            "The cart (task 3-1)",
        ] {
            assert_eq!(named(subject, "1.2 3 T003 US3", Fit::Loose), "", "{subject}");
        }
    }

    #[test]
    fn a_bare_number_and_another_spelling_fit_only_loosely() {
        for (subject, id) in
            [("The cart (1.2)", "1.2"), ("1.2: the cart", "1.2"), ("T3", "3"), ("T3", "T003")]
        {
            assert_eq!((&*named(subject, id, Fit::Loose), &*named(subject, id, Fit::Exact)), (id, ""));
        }
    }
}
