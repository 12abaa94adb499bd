//! The merge of versions that hold conflict markers themselves, as a buffer does after a save with a conflict.

use rustc_hash::FxHashMap;

use super::references::FENCE;
use super::{MarkerStyle, Merged, Sides, merge};
use crate::model::Cx;
use crate::syntax::ConflictMarker;
use crate::text::{indent_of, lines};

/// Each conflict stands as one item meanwhile, so that no merge cuts it apart.
pub fn merge_keeping_markers(cx: &Cx, texts: Sides<&str>, style: MarkerStyle) -> Option<Merged> {
    if super::Side::ALL.into_iter().any(|side| texts[side].contains(FENCE)) {
        return merge(cx, texts, style);
    }
    let mut conflicts = Conflicts::default();
    let folded = texts.map(|text| conflicts.fold(text));
    let merged = merge(cx, folded.map(String::as_str), style)?;
    Some(Merged { text: conflicts.unfold(&merged.text)?, ..merged })
}

/// The texts of the conflicts, without their last line ends.
#[derive(Default)]
struct Conflicts<'a> {
    texts: Vec<&'a str>,
    numbers: FxHashMap<&'a str, usize>,
}

impl<'a> Conflicts<'a> {
    fn fold(&mut self, text: &'a str) -> String {
        let mut folded = String::new();
        let mut copied = 0;
        let mut start = None;
        for line in lines(text) {
            match (ConflictMarker::of(line.text).map(|marker| marker.sign), start) {
                (Some('<'), None) => start = Some(line.start),
                (Some('>'), Some(from)) => {
                    let conflict = &text[from..line.end()];
                    let number = *self.numbers.entry(conflict).or_insert(self.texts.len());
                    if number == self.texts.len() {
                        self.texts.push(conflict);
                    }
                    folded +=
                        &format!("{}{}- {FENCE}{number}{FENCE}", &text[copied..from], first_indent(conflict));
                    (copied, start) = (line.end(), None);
                }
                _ => {}
            }
        }
        folded + &text[copied..]
    }

    fn unfold(&self, text: &str) -> Option<String> {
        let mut unfolded = String::new();
        let mut copied = 0;
        for line in lines(text).filter(|line| line.text.contains(FENCE)) {
            let number = line.text.trim_start().strip_prefix("- ")?.trim_matches(FENCE);
            unfolded += &text[copied..line.start];
            unfolded += self.texts.get(number.parse::<usize>().ok()?)?;
            copied = line.end();
        }
        Some(unfolded + &text[copied..])
    }
}

fn first_indent(conflict: &str) -> &str {
    let first = lines(conflict).find(|line| !line.is_blank() && ConflictMarker::of(line.text).is_none());
    first.map_or("", |line| indent_of(line.text))
}
