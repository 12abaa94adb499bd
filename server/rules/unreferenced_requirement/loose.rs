//! All that a person might mean as a citation. Too much is read on purpose, since it only withholds findings.

use rustc_hash::FxHashSet;

use crate::model::{Coverage, Cx};
use crate::text::lines;
use crate::text::words::{folded, is_listed, split_digits};

const REQUIREMENT_WORDS: &str = "req reqs requirement requirements requisito requisitos exigence exigences \
    anforderung anforderungen требование требования 요구사항";
/// These signs are written with no space around them.
const REQUIREMENT_SIGNS: [&str; 3] = ["需求", "要件", "要求"];
const STORY_WORDS: &str = "us story stories historia historias história histórias";
const STORY_SIGNS: [&str; 3] = ["故事", "ストーリー", "스토리"];
const RANGE_WORDS: &str = "- – — ~ 〜 .. ... … to through thru";
const ALL_WORDS: &str = "all every everything todos todas tous toutes alle все 모든 전체";
const ALL_SIGNS: [&str; 4] = ["全", "所有", "すべて", "cross-cutting"];

#[derive(Default)]
pub struct LooseCitations {
    pub numbers: Coverage<u32>,
    /// The words of the fields that cite something by name, as in `_Requirements: Performance_`.
    words: FxHashSet<String>,
}

impl LooseCitations {
    pub fn names(&self, requirement: &str) -> bool {
        const SHORTEST_TELLING_WORD: usize = 5;
        let name = folded(requirement);
        name.split(' ').any(|word| word.len() >= SHORTEST_TELLING_WORD && self.words.contains(word))
    }
}

/// `None` where a catch-all covers everything.
pub fn read(cx: &Cx, is_of_stories: bool) -> Option<LooseCitations> {
    let (words, signs) =
        if is_of_stories { (STORY_WORDS, STORY_SIGNS) } else { (REQUIREMENT_WORDS, REQUIREMENT_SIGNS) };
    let is_keyword = |word: &str| is_listed(word, words) || signs.iter().any(|sign| word.contains(sign));
    let mut found = LooseCitations::default();
    let text = cx.text.to_lowercase();
    let mut is_continued = false;
    for line in lines(&text) {
        let is_in_list = read_numbers(line.text, is_continued, &is_keyword, &mut found.numbers);
        is_continued = is_in_list && line.text.trim_end().ends_with([',', ':']);
        if is_of_stories {
            if is_for_all_stories(line.text) {
                return None;
            }
        } else if let Some(value) = field_value(line.text, &is_keyword) {
            let value_words = folded(value);
            let value_words = value_words.split(' ');
            if value_words.clone().any(|word| is_listed(word, ALL_WORDS))
                || ALL_SIGNS.iter().any(|sign| value.contains(sign))
            {
                return None;
            }
            found.words.extend(value_words.filter(|word| !is_keyword(word)).map(str::to_owned));
        }
    }
    Some(found)
}

/// What follows `_Requirements:` or `**Validates:`, if it has any words.
fn field_value<'a>(line: &'a str, is_keyword: &impl Fn(&str) -> bool) -> Option<&'a str> {
    let (name, value) = line.split_once([':', '：'])?;
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    let is_field = name == "validates" || name.split(' ').next().is_some_and(is_keyword);
    if is_field && value.contains(char::is_alphabetic) { Some(value) } else { None }
}

/// Only a task counts, since the template's own notes speak of all stories.
fn is_for_all_stories(line: &str) -> bool {
    const CATCH_ALLS: [&str; 5] = ["[all", "[us*]", "[us-all]", "all user stories", "all stories"];
    line.trim_start().starts_with("- [") && CATCH_ALLS.iter().any(|words| line.contains(words))
}

/// Reads the numbers behind each keyword, and says whether the line ends in such a list.
fn read_numbers(
    line: &str,
    mut is_in_list: bool,
    is_keyword: &impl Fn(&str) -> bool,
    into: &mut Coverage<u32>,
) -> bool {
    const LONGEST_JOINER: usize = "and".len();
    let mut previous = None;
    let mut is_range = false;
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        if first.is_ascii_digit() {
            let (digits, behind) = split_digits(rest);
            rest = behind_parts(behind);
            if is_in_list && let Ok(number) = digits.parse::<u32>() {
                let from = if is_range { previous.unwrap_or(number) } else { number };
                into.add(from.min(number), number);
                previous = Some(number);
            }
            is_range = false;
            continue;
        }
        let is_word = first.is_alphabetic();
        let end =
            rest.find(|c: char| c.is_ascii_digit() || c.is_alphabetic() != is_word).unwrap_or(rest.len());
        let (token, behind) = rest.split_at(end);
        rest = behind;
        if is_in_list && is_listed(token.trim(), RANGE_WORDS) {
            // The hyphen of `REQ-7` joins no range.
            is_range |= line[..line.len() - rest.len() - token.len()].ends_with(|c: char| !c.is_alphabetic());
        } else if is_word && is_keyword(token) {
            is_in_list = true;
        } else if is_word && token.len() > LONGEST_JOINER {
            (is_in_list, is_range, previous) = (false, false, None);
        }
    }
    is_in_list
}

/// Passes over the `.2` of `1.2`.
fn behind_parts(mut text: &str) -> &str {
    while let [b'.', b'0'..=b'9', ..] = text.as_bytes() {
        (_, text) = split_digits(&text[1..]);
    }
    text
}
