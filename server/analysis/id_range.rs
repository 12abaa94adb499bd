//! Ranges of ids in running text, such as `T081-T085`.

use crate::model::id_order;
use crate::text::Span;
use crate::text::words::pattern;

/// The other end of a range that starts with the id or label at `first`.
pub fn range_end(text: &str, first: Span) -> Option<Span> {
    // A bare number is an end only where it touches the sign: `FR-1 — 3 tries` is no range.
    let end = pattern!(concat!(
        r"^[`*\]]*(?:(?:[-–—~…]|\.{2,3})([0-9]+[a-z]?)",
        r"|[ \u{a0}]?(?:[-–—~…]|\.{2,3}|through|thru|to)[ \u{a0}]?[`*\[]*(?i-u:task |step )?",
        r"([A-Z]+-?[0-9]+[a-z]?|[0-9]+[a-z]?\.[0-9]+[a-z]?)",
        r"| (?:through|thru|to) (?i-u:task |step )?([0-9]+[a-z]?)",
        r")(?:\.[0-9]+[a-z]?)*(?-u:\b)",
    ));
    let found = end.captures(&text[first.end..])?;
    let last = found.iter().skip(1).flatten().next()?;
    Some(Span::new(first.end + last.start(), first.end + found.get(0)?.end()))
}

#[derive(PartialEq)]
pub struct IdRange<'a> {
    pub first: &'a str,
    pub last: String,
}

impl<'a> IdRange<'a> {
    /// Writes out a shortened end, as in `T081-85` and `1.2–4`. `None` for ids of two kinds.
    pub fn new(first: &'a str, last: &str) -> Option<Self> {
        let is_shortened = last.bytes().all(|byte| byte.is_ascii_digit());
        let start_of_first = match first.rfind('.') {
            _ if !is_shortened => "",
            Some(dot) => &first[..=dot],
            None if letters(first).is_empty() => "",
            None => first.get(..first.len().saturating_sub(last.len()).max(letters(first).len()))?,
        };
        let last = format!("{start_of_first}{last}");
        if letters(first) == letters(&last) { Some(Self { first, last }) } else { None }
    }

    /// A dependency may name the higher end first.
    pub fn either_way(one: &'a str, other: &'a str) -> Self {
        let (first, last) = if id_order(one) <= id_order(other) { (one, other) } else { (other, one) };
        Self { first, last: last.to_owned() }
    }

    pub fn ascends(&self) -> bool {
        id_order(self.first) < id_order(&self.last)
    }

    pub fn holds(&self, id: &str) -> bool {
        letters(id) == letters(self.first)
            && (id_order(self.first)..=id_order(&self.last)).contains(&id_order(id))
    }
}

/// What stands in front of an id's number.
pub fn letters(id: &str) -> &str {
    &id[..id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len())]
}
