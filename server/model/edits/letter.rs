//! Whether a file ticks its boxes with `x` or with `X`.

use std::cmp::Ordering;

use crate::model::Cx;
use crate::syntax::{Derived, Document, Mark};

/// A ticked box as most of the file's are written, or else as its dialect writes one.
pub fn ticked_box(cx: &Cx) -> &'static str {
    let ticks = cx.doc.derived::<Ticks>();
    let is_capital = match ticks.capital.cmp(&ticks.small) {
        Ordering::Greater => true,
        Ordering::Less => false,
        Ordering::Equal => cx.place.dialect.markers.iter().any(|marker| marker.sign == 'X'),
    };
    if is_capital { "[X]" } else { "[x]" }
}

struct Ticks {
    small: usize,
    capital: usize,
}

impl Derived for Ticks {
    fn derive(doc: &Document) -> Self {
        let count = |letter| doc.nodes().iter().filter(|node| node.mark == Mark::Box(letter)).count();
        Self { small: count('x'), capital: count('X') }
    }
}
