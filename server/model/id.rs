//! Task ids as text: their parts and their order.

use crate::text::words::split_digits;

/// An id as what it shares with its siblings and its own number: `1.` and `2`, or `T` and `017`.
#[derive(Clone, Copy)]
pub struct IdParts<'a> {
    pub stem: &'a str,
    /// Empty in `1.V`.
    pub digits: &'a str,
}

impl<'a> IdParts<'a> {
    pub fn of(id: &'a str) -> Self {
        let stem_length = match id.rfind('.') {
            Some(dot) => dot + 1,
            None => id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len()),
        };
        let (stem, own) = id.split_at(stem_length);
        Self { stem, digits: split_digits(own).0 }
    }

    /// The `1` of `1.2`.
    pub fn parent_id(self) -> Option<&'a str> {
        self.stem.strip_suffix('.')
    }

    /// The sibling with this number, padded with zeros where this id is or could be.
    pub fn with_number(self, number: u64) -> String {
        let is_padded = self.digits.starts_with('0') || self.stem.ends_with(|c: char| c != '.');
        let width = if is_padded { self.digits.len() } else { 0 };
        format!("{}{number:0width$}", self.stem)
    }
}

/// `1.1–1.4`, or one id where both ends are the same.
pub fn id_run(first: &str, sign: &str, last: &str) -> String {
    if first == last { first.to_owned() } else { format!("{first}{sign}{last}") }
}

/// Ids that differ only behind this many dotted parts sort as equal.
const ORDERED_PARTS: usize = 4;

/// A key under which `1.9` sorts before `1.10`, and `2.1` before `2a.1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct IdOrder([IdPart; ORDERED_PARTS]);

/// The `2a` of `2a.1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct IdPart {
    number: u32,
    /// 0 where there is none.
    letter: u8,
}

pub fn id_order(id: &str) -> IdOrder {
    let mut order = IdOrder::default();
    let mut position = 0;
    for byte in id.bytes().skip_while(|byte| !byte.is_ascii_digit()) {
        let Some(part) = order.0.get_mut(position) else { break };
        if byte == b'.' {
            position += 1;
        } else if byte.is_ascii_digit() {
            part.number = part.number.saturating_mul(10).saturating_add(u32::from(byte - b'0'));
            part.letter = 0;
        } else {
            part.letter = part.letter.max(byte);
        }
    }
    order
}
