//! The parts of a task's heading: `Task 2: [ ] Title ✅`.

use super::Style;
use crate::model::{Sign, State};
use crate::syntax::{self, Mark};
use crate::text::SpanOf;
use crate::text::words::{is_any_word, pattern};

pub const TICKS: &str = "✅✓✔☑";
const MOST_REMARKS: usize = 8;

/// Behind such a word, `COMPLETE` is what the task is about.
const WORDS_BEFORE_VALUE: [&str; 12] =
    ["as", "to", "on", "is", "of", "for", "when", "until", "mark", "state", "status", "and"];

pub struct Title<'a> {
    pub id: Option<&'a str>,
    pub words: &'a str,
    /// The heading's own box, in front of the id, behind it or at the end.
    pub own_box: Option<&'a str>,
    /// `✅` or `COMPLETE`, each with the space that sets it off.
    pub emblems: Vec<&'a str>,
    /// The word in a last `[pending]`.
    pub state_word: Option<&'a str>,
}

impl<'a> Title<'a> {
    /// `None` for a heading that is no task.
    pub fn read(heading: &'a str, style: &Style) -> Option<Self> {
        if !could_be_task(heading, style) {
            return None;
        }
        let mut title =
            Self { id: None, words: heading, own_box: None, emblems: Vec::new(), state_word: None };
        title.take_leading_signs();
        let lead = title.words.trim_start_matches(|c: char| !c.is_alphanumeric());
        let labelled = labelled_id(lead, style);
        let unlabelled = pattern!(
            r"^(T-?[0-9]{3,}[a-z]?(?:\.[0-9]+)?|[A-Z]{2,5}-[0-9]+|[0-9]{1,3}-[0-9]+|[0-9]+(?:\.[0-9]+)*)[.:)\]*\s]"
        );
        let is_numbered =
            |id: &str| lead[id.len()..].starts_with(['.', ')', ':']) || id.contains('.') || is_code(id);
        title.id = match unlabelled.captures(lead) {
            Some(found) if is_numbered(&found[1]) => Some(&lead[..found[1].len()]),
            _ => labelled,
        };
        if let Some(id) = title.id {
            title.words = behind_id(&heading[heading.span_of(id).end..]);
            title.take_leading_signs();
        }
        title.take_trailing_signs();
        title.words = title.words.trim_matches(|c: char| c.is_whitespace() || c == '*');

        let has_code = title.id.is_some_and(is_code);
        let is_task = labelled.is_some()
            || (style.takes_unlabelled && (has_code || title.own_box.is_some()))
            || (style.takes_numbers && title.id.is_some());
        if is_task { Some(title) } else { None }
    }

    fn take_leading_signs(&mut self) {
        if let Some(found) = pattern!(&format!(r"^[{TICKS}]\x{{fe0f}}?\s*")).find(self.words) {
            self.emblems.push(found.as_str());
            self.words = &self.words[found.end()..];
        }
        // `[P]` is a tag, and no box.
        if let Some((Mark::Box(sign), marker)) = syntax::marker(self.words)
            && (!sign.is_alphabetic() || sign.eq_ignore_ascii_case(&'x'))
            && self.own_box.is_none()
        {
            self.own_box = Some(marker);
            self.words = self.words[marker.len()..].trim_start();
        }
    }

    /// Remarks such as `(commit 1a2b3c)`, a date or a tag may follow the sign.
    fn take_trailing_signs(&mut self) {
        let mut words = self.words;
        for _ in 0..=MOST_REMARKS {
            if self.take_last_sign(words) {
                return;
            }
            let remark = pattern!(r"(\s+(\([^()]*\)|[0-9]{4}-[0-9]{2}-[0-9]{2})|\s*\[[^\[\]]*\])$");
            let Some(found) = remark.find(words) else { return };
            words = &words[..found.start()];
        }
    }

    /// `words` are the first of [`Self::words`]. Returns whether they end in a sign.
    fn take_last_sign(&mut self, words: &'a str) -> bool {
        if let Some(found) = pattern!(r"\s\[[ xX~!-]\]$").find(words)
            && self.own_box.is_none()
        {
            self.own_box = Some(found.as_str().trim_start());
            self.words = &words[..found.start()];
            return true;
        }
        if let Some((before, word)) = words.strip_suffix(']').and_then(|open| open.rsplit_once('['))
            && matches!(Sign::state_of_word(word), Some(State::Open | State::Active | State::Done))
        {
            self.state_word = Some(word);
            self.words = before;
            return true;
        }
        let Some(emblem) = last_emblem(words) else { return false };
        self.emblems.push(emblem);
        self.words = &words[..words.len() - emblem.len()];
        true
    }
}

/// A quick test that spares most headings, and most files, every pattern.
fn could_be_task(heading: &str, style: &Style) -> bool {
    let lead = heading.trim_start_matches(|c: char| !c.is_alphanumeric());
    let behind_letters = lead.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '-');
    let has_label = behind_label(lead, style).is_some();
    has_label
        || heading.contains('[')
        || (style.takes_unlabelled && is_code(lead))
        || (style.takes_numbers && starts_with_digit(behind_letters))
}

/// Whether `text` starts as `T001` or `T-001` does.
fn is_code(text: &str) -> bool {
    text.strip_prefix('T').is_some_and(|rest| starts_with_digit(rest.trim_start_matches('-')))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn behind_label<'a>(heading: &'a str, style: &Style) -> Option<&'a str> {
    for label in style.labels {
        if heading.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label)) {
            return Some(&heading[label.len()..]);
        }
    }
    None
}

/// The `8b` of `Task 8b: Title`. `Task 3 notes` is no task.
fn labelled_id<'a>(heading: &'a str, style: &Style) -> Option<&'a str> {
    let rest = behind_label(heading, style)?;
    let numbered = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '#');
    let id = pattern!(
        r"^(?:(?:[A-Z]{1,4}[-.]?)?[0-9]+[A-Za-z]?(?:[.-][0-9]+[A-Za-z]?|[.-][A-Za-z](?-u:\b))*|[A-Z]|[一二三四五六七八九十]+)"
    );
    let id = id.find(numbered)?.as_str();
    let behind = &numbered[id.len()..];
    let is_set_off = pattern!(r"^[*~]*\s*(?:$|[^\s0-9A-Za-z_'’,/&+])").is_match(behind);
    let is_plainly_id = id.contains(['.', 'T']) && behind.starts_with(char::is_whitespace);
    let title = behind.strip_prefix(' ').unwrap_or_default();
    let is_before_title = style.takes_bare_titles && title.starts_with(char::is_uppercase);
    // `Task N` is a template's, and the `S` of `TASKS` no id.
    let is_letter = !id.contains(|c: char| c.is_ascii_digit());
    if is_letter
        && (id == "N" || (numbered.len() == rest.len() && heading.starts_with(|c: char| c.is_ascii())))
    {
        return None;
    }
    if is_set_off || is_plainly_id || (is_before_title && !is_letter) { Some(id) } else { None }
}

/// What follows an id, without the punctuation or a tag in front of that, as in `Step 1 [mid]: Title`.
fn behind_id(rest: &str) -> &str {
    let parting = pattern!(r"^[\]*]*(?:\s*\[[A-Za-z0-9-]{2,}\]\**:)?[\s*:：.)–—-]*");
    match parting.find(rest) {
        Some(found) => &rest[found.end()..],
        None => rest,
    }
}

fn last_emblem(words: &str) -> Option<&str> {
    let set_off = pattern!(&format!(
        r"(?x) \s* (?:
            (?: [-–—]\s+ )? [*(\[]* [{TICKS}] \x{{fe0f}}? (?: \s* [*(\[]* (?: (?i-u:completed?|done) | 已?完成 ) )? [*)\]]*
          | (?: [-–—]\s+\** | \**[(（] ) (?: (?i-u:completed?|done) | 已?完成 ) [*)）]* (?: \s* [{TICKS}] \x{{fe0f}}? )?
          | \s \** (?<bare> COMPLETED? | DONE ) \** (?: \s* [{TICKS}] \x{{fe0f}}? )?
        ) $"
    ));
    let found = set_off.captures(words)?;
    let emblem = found.get(0)?;
    let word_before = words[..emblem.start()].split_whitespace().next_back().unwrap_or_default();
    if found.name("bare").is_some() && is_any_word(word_before, &WORDS_BEFORE_VALUE) {
        return None;
    }
    Some(emblem.as_str())
}
