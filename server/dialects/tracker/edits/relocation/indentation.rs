//! Fitting an item's lines to the list that they join.

use crate::text::words::pattern;
use crate::text::{self, Span};

pub fn unindented(lines: &str, indent: &str) -> String {
    let mut result = String::with_capacity(lines.len());
    for line in text::lines(lines) {
        let whole = &lines[line.whole()];
        result += whole.strip_prefix(indent).unwrap_or(whole);
    }
    result
}

pub fn indented(lines: &str, indent: &str) -> String {
    let mut result = String::with_capacity(lines.len());
    for line in text::lines(lines) {
        if !line.is_blank() {
            result += indent;
        }
        result += &lines[line.whole()];
    }
    result
}

/// Puts `bullet` in place of an item's number, if it has one.
pub fn renumbered(lines: String, bullet: &str) -> String {
    // An ignore comment may stand above the item.
    let Some(first) = text::lines(&lines).find(|line| !line.text.trim_start().starts_with("<!--")) else {
        return lines;
    };
    let Some(found) = pattern!(r"^\s*(?<number>[0-9]+[.)])").captures(first.text) else { return lines };
    let Some(number) = found.name("number") else { return lines };
    let number = Span::new(first.start + number.start(), first.start + number.end());

    // Under `10.` the details must start further in than under `9.`, or they would leave the item.
    let padding = " ".repeat(bullet.len().saturating_sub(number.len()));
    let details = indented(&lines[first.next..], &padding);
    [&lines[..number.start], bullet, &lines[number.end..first.next], &details].concat()
}
