//! What a `requirements.md` or `bugfix.md` declares.

use super::references::leading_number;
use crate::model::{Cx, Declaration, Declarations, Label, Mention, Requirements};
use crate::syntax::{Derived, Document, Kind, Node};
use crate::text::words::split_digits;
use crate::text::{SpanOf, lines};

/// Headings are often translated, so any words will do, as in `Requirement 1` or `要件 1`.
const MOST_WORDS_BEFORE_NUMBER: usize = 3;

pub fn of_feature(cx: &Cx) -> Option<Requirements> {
    let source = cx.beside("requirements.md").or_else(|| cx.beside("bugfix.md"))?;
    let declared = source.doc.derived::<KiroRequirements>().0.clone();
    Some(Requirements { source, declared })
}

struct KiroRequirements(Declarations);

impl Derived for KiroRequirements {
    fn derive(doc: &Document) -> Self {
        let mut scanner = Scanner { text: doc.as_str(), current: None, declared: Vec::new() };
        for node in doc.nodes().iter().filter(|node| node.depth == 0) {
            match node.kind {
                Kind::Heading(level @ 2..) => scanner.read_heading(level, node),
                _ => scanner.read_criterion(node),
            }
        }
        scanner.read_numbered_lines();
        Self(Declarations::new(scanner.declared))
    }
}

struct Scanner<'a> {
    text: &'a str,
    current: Option<OpenRequirement>,
    declared: Vec<Declaration>,
}

/// The requirement whose criteria are being read.
struct OpenRequirement {
    heading_level: u8,
    /// The label of the requirement's latest criterion.
    label: Label,
}

impl Scanner<'_> {
    fn read_heading(&mut self, level: u8, heading: &Node) {
        let number = from_number(&self.text[heading.body()]);
        if let Some(open) = &self.current {
            // A numbered `##` with numbered headings below it only groups them.
            let was_group = open.heading_level == 2 && number.is_some();
            if level <= open.heading_level || was_group {
                self.current = None;
            }
        }
        let Some(mention) = number.and_then(|number| leading_number(self.text, number)) else { return };
        self.declared.push(Declaration { mention, body: heading.body(), defined: true });
        if self.current.is_none() {
            self.current = Some(OpenRequirement { heading_level: level, label: mention.label.whole() });
        }
    }

    fn read_criterion(&mut self, item: &Node) {
        let Some(open) = &mut self.current else { return };
        let bullet = self.text[item.bullet()].trim_end();
        let (digits, _) = split_digits(bullet);
        let Ok(written) = digits.parse::<u32>() else { return };
        // A list may number every item `1.`, so the position counts too.
        open.label.part = written.max(open.label.part.saturating_add(1));
        for part in [open.label.part, written] {
            let mention = Mention { label: Label { part, ..open.label }, span: self.text.span_of(bullet) };
            self.declared.push(Declaration { mention, body: item.wrapped_text(), defined: true });
        }
    }

    /// Lines that start with `1.2`, as `bugfix.md` has them.
    fn read_numbered_lines(&mut self) {
        for line in lines(self.text) {
            if let Some(mention) = leading_number(self.text, line.text.trim_start_matches([' ', '-', '*']))
                && mention.label.part > 0
            {
                let body = self.text.span_of(line.text);
                self.declared.push(Declaration { mention, body, defined: true });
            }
        }
    }
}

/// A heading from its number on.
fn from_number(heading: &str) -> Option<&str> {
    let (words, rest) = heading.split_at(heading.find(|c: char| c.is_ascii_digit())?);
    if words.split_whitespace().count() <= MOST_WORDS_BEFORE_NUMBER { Some(rest) } else { None }
}
