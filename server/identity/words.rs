//! The words of a title, in any script.

use strsim::osa_distance;

use crate::text::SpanOf;
use crate::text::words::strip_word;

const STAMP_WORDS: [&str; 7] = ["done", "completed", "fixed", "merged", "commit", "pr #", "loop"];
const ENGLISH_ENDINGS: [&str; 6] = ["ions", "ion", "ing", "ies", "ed", "s"];
const SHORTEST_STEM: usize = 3;
/// The endings of other languages are not known, so this many letters stand for a word.
const FOREIGN_STEM: usize = 5;
/// In bytes. Comparing the spelling of two words takes quadratic time.
const LONGEST_RESPELT: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Spaced,
    /// Each Chinese character, and each sign such as `+`, is a word by itself.
    Ideographs,
    /// Japanese writes its particles and endings so.
    Hiragana,
    /// Katakana, Hangul, Thai and the like, in which words run into each other or into their endings.
    Unspaced,
}

/// `None` for what stands between words.
fn script(letter: char) -> Option<Script> {
    match letter {
        _ if is_meaningful_sign(letter) => Some(Script::Ideographs),
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' => Some(Script::Unspaced),
        _ if !letter.is_alphanumeric() => None,
        '\u{3040}'..='\u{309f}' => Some(Script::Hiragana),
        '\u{30a0}'..='\u{30ff}' | '\u{ac00}'..='\u{d7af}' => Some(Script::Unspaced),
        '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' => Some(Script::Ideographs),
        _ => Some(Script::Spaced),
    }
}

/// These signs tell `C` from `C++`, and `x < 5` from `x > 5`.
pub fn is_meaningful_sign(sign: char) -> bool {
    matches!(sign, '+' | '#' | '<' | '>')
}

/// Each word, as a slice of `title`.
pub fn split(title: &str) -> impl Iterator<Item = &str> {
    let mut rest = title;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter| script(letter).is_none());
        let first = rest.chars().next()?;
        let end = match script(first) {
            Some(Script::Ideographs) => first.len_utf8(),
            own => rest.find(|letter| script(letter) != own).unwrap_or(rest.len()),
        };
        let (word, behind) = rest.split_at(end);
        rest = behind;
        Some(word)
    })
}

/// `Login` and `Form` for `LoginForm`.
pub fn parts_of_name(word: &str) -> impl Iterator<Item = &str> {
    let parts =
        word.as_bytes().chunk_by(|one, next| !(one.is_ascii_lowercase() && next.is_ascii_uppercase()));
    parts.filter_map(|part| str::from_utf8(part).ok())
}

/// About how many words the title would have in English.
pub fn count(title: &str) -> usize {
    const LETTERS_OF_UNSPACED_WORD: usize = 4;
    let mut halves = 0;
    for word in split(title) {
        halves += match word.chars().next().and_then(script) {
            Some(Script::Spaced) => 2,
            Some(Script::Unspaced) => 2 * word.chars().count().div_ceil(LETTERS_OF_UNSPACED_WORD),
            _ => 1,
        };
    }
    halves / 2
}

/// Adds what is left of a word in lower case when its ending is taken away.
pub fn push_stems(word: &str, stems: &mut Vec<String>) {
    match word.chars().next().and_then(script) {
        Some(Script::Hiragana) => {}
        Some(Script::Unspaced) if word.chars().nth(1).is_some() => {
            let letters: Vec<char> = word.chars().collect();
            stems.extend(letters.windows(2).map(String::from_iter));
        }
        _ if word.contains(char::is_numeric) => stems.push(word.to_owned()),
        _ if word.is_ascii() => stems.push(english_stem(word).to_owned()),
        _ => stems.push(word.chars().take(FOREIGN_STEM).collect()),
    }
}

/// `retr` for `retry` and `retries`.
fn english_stem(word: &str) -> &str {
    let mut stems = ENGLISH_ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
    let mut stem = stems.find(|stem| stem.len() >= SHORTEST_STEM).unwrap_or(word);
    while let [.., before, last] = stem.as_bytes()
        && stem.len() > SHORTEST_STEM
        && (b"eiy".contains(last) || last == before)
    {
        stem = &stem[..stem.len() - 1];
    }
    // What is left of `validation` and `validate`.
    stem.strip_suffix("at").filter(|rest| rest.len() > SHORTEST_STEM + 1).unwrap_or(stem)
}

/// Whether two words in lower case differ as a slip or a plural does. `cart` and `card` are two words.
pub fn is_respelling(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let is_word = |word: &str| word.chars().all(|letter| letter.is_alphabetic() && letter < '\u{e00}');
    if short.len() < SHORTEST_STEM || long.len() > LONGEST_RESPELT || !is_word(short) || !is_word(long) {
        return false;
    }
    let (short, long): (Vec<char>, Vec<char>) = (short.chars().collect(), long.chars().collect());
    let at = short.iter().zip(&long).take_while(|(one, other)| one == other).count();
    if at == 0 || osa_distance(one, other) != 1 {
        return false;
    }
    let is_vowel = |letter: char| "aeiouy".contains(letter) || !letter.is_ascii();
    if short.len() < long.len() {
        let added = long[at];
        let is_plural = at == short.len() && added == 's';
        let is_inside = at < short.len() && (short.len() > 4 || (short.len() == 4 && is_vowel(added)));
        return is_plural || is_inside || added == long[at - 1];
    }
    let is_transposed = short.get(at + 1) != long.get(at + 1);
    let sound_alike = [short[at], long[at]].iter().all(|&letter| is_vowel(letter) || "sz".contains(letter));
    is_transposed || (sound_alike && short.len() > 5)
}

/// Strips a stamp such as `(done in 4f2a9c1)`, which says nothing of what the task is.
pub fn without_stamp(title: &str) -> &str {
    match stamp(title) {
        Some(stamp) => &title[..title.span_of(stamp).start - 1],
        None => title,
    }
}

/// The inside of a last bracket that says when or how the task was finished.
pub fn stamp(title: &str) -> Option<&str> {
    let (_, remark) = title.trim_end_matches([' ', '.', '*', '✅']).strip_suffix(')')?.rsplit_once('(')?;
    let is_date = remark.starts_with("20") && remark.as_bytes().get("2026".len()) == Some(&b'-');
    let is_stamp = is_date || STAMP_WORDS.iter().any(|word| strip_word(remark, word).is_some());
    if is_stamp { Some(remark) } else { None }
}
