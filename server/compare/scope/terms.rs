//! What a text says, apart from how it is laid out.

use super::blocks;
use crate::syntax::Document;
use crate::text::words::pattern;

/// Each of these changes what a limit or a name means.
const SIGNS: &str = "<>≤≥=≠±%$€£¥+#";

/// A text's letters, digits and telling signs in lower case. Wrapping, emphasis, punctuation, a link's address,
/// a priority, the number of a list item that a formatter has run into the line, and the numbers of the tasks and requirements that it cites make no difference.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Terms(String);

impl Terms {
    pub fn of(text: &str) -> Self {
        let ignored = pattern!(
            r"(?x-u) <!-- (?su:.)*? --> | </?(?:br|b|i|em|strong|code)\ ?/?> | \]\((?u:[^)\s])*\)
            | (?:\b|_) (?: T | N?FR | REQ | SC | AC | QG | US | (?:[Tt]ask|[Ss]tep|Phase|Story|Requirement)s?\s+ )
              -? [0-9]+ (?:\.[0-9]+)* [a-z]? | \bP[0-3]\b | %20 | \s[0-9]{1,2}\.\ \*\*"
        );
        let text = ignored.replace_all(text, " ").replace("<=", "≤").replace(">=", "≥").replace("!=", "≠");
        let text = text.replace("->", " ").replace("=>", " ");
        let mut terms = String::with_capacity(text.len());
        for (at, letter) in text.char_indices() {
            if letter.is_alphanumeric() || SIGNS.contains(letter) {
                terms.extend(letter.to_lowercase());
            } else if is_part_of_number(&text[..at], letter, &text[at + letter.len_utf8()..]) {
                terms.push(if letter == '–' { '-' } else { letter });
            }
        }
        Self(terms)
    }

    pub(super) fn joined<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(parts.into_iter().map(|part| part.0.as_str()).collect())
    }

    /// How often `part` stands in these terms.
    pub(super) fn count(&self, part: &Self) -> usize {
        memchr::memmem::find_iter(self.0.as_bytes(), &part.0).count()
    }

    pub(super) fn contains(&self, part: &Self) -> bool {
        self.0.contains(&part.0)
    }

    pub(super) fn starts_with(&self, start: &Self) -> bool {
        self.0.starts_with(&start.0)
    }
}

/// `1.5` is not `15` and `-5` is not `5`, but `10,000` is `10000`.
fn is_part_of_number(before: &str, sign: char, behind: &str) -> bool {
    let digits = behind.bytes().take_while(u8::is_ascii_digit).count();
    let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
    match sign {
        '.' | ':' | '/' | '–' => follows_digit && digits > 0,
        ',' => follows_digit && digits > 0 && digits != "000".len(),
        '-' => digits > 0 && !before.ends_with(char::is_alphabetic),
        _ => false,
    }
}

/// The terms of each paragraph, item, row and heading of any Markdown.
pub fn terms_of_blocks(doc: &Document) -> Vec<Terms> {
    blocks::of(doc).iter().map(|block| Terms::of(&block.text)).collect()
}
