//! Parses each distinct piece of a mask once. With their words masked, most tasks look alike.
//!
//! A piece runs from one bullet or heading at the margin to the next, where the parser's state is fresh
//! unless a fence or HTML is open. The piece is parsed with that next row, which shows whether one is.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::grammar::{self, Captured};

/// Together these keep each thread's cache near a megabyte.
const MOST_SKELETONS: usize = 512;
const LONGEST_SKELETON: usize = 512;

thread_local! {
    static PARSED: RefCell<FxHashMap<Box<str>, Rc<[Captured]>>> = RefCell::default();
}

/// Where a row starts.
#[derive(Clone, Copy)]
struct Cut {
    row: usize,
    offset: usize,
    /// The start of the row below.
    next_offset: usize,
}

/// The same as [`grammar::captures`].
pub fn captures(mask: &str) -> Vec<Captured> {
    let cuts = cuts(mask);
    let mut captures = Vec::new();
    let mut first = 0;
    let mut length = 1;
    while let Some(end) = cuts.get(first + length) {
        let start = cuts[first];
        let piece = parse_once(&mask[start.offset..end.next_offset]);
        let last_row = end.row - start.row;
        if piece.iter().any(|captured| captured.rows.start == last_row) {
            let own = piece.iter().filter(|captured| captured.rows.start < last_row);
            captures.extend(own.map(|captured| moved_down(captured, start.row)));
            first += length;
            length = 1;
        } else {
            // Doubling keeps a long fence of bullets linear.
            length *= 2;
        }
    }
    let start = cuts[first];
    captures.extend(parse_once(&mask[start.offset..]).iter().map(|captured| moved_down(captured, start.row)));
    captures
}

/// The first row, and each bullet or heading at the margin.
fn cuts(mask: &str) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let mut offset = 0;
    for (row, text) in mask.split_inclusive('\n').enumerate() {
        if row == 0 || text.starts_with("- ") || text.starts_with("# ") {
            cuts.push(Cut { row, offset, next_offset: offset + text.len() });
        }
        offset += text.len();
    }
    cuts
}

fn parse_once(piece: &str) -> Rc<[Captured]> {
    if piece.len() > LONGEST_SKELETON {
        return grammar::captures(piece).into();
    }
    PARSED.with_borrow_mut(|parsed| {
        if let Some(known) = parsed.get(piece) {
            return known.clone();
        }
        if parsed.len() == MOST_SKELETONS {
            parsed.clear();
        }
        let captures: Rc<[Captured]> = grammar::captures(piece).into();
        parsed.insert(piece.into(), captures.clone());
        captures
    })
}

fn moved_down(captured: &Captured, rows: usize) -> Captured {
    Captured { capture: captured.capture, rows: captured.rows.start + rows..captured.rows.end + rows }
}
