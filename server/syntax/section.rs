//! How far a heading reaches.

use super::Node;
use crate::text::Span;

pub struct Section {
    pub level: u8,
    pub name: Span,
    /// From the heading to the next one of its level or a higher one.
    pub span: Span,
}

impl Section {
    /// A section for each of `headings`, in a text of `length` bytes.
    pub fn all<'a>(headings: impl Iterator<Item = (u8, &'a Node)>, length: usize) -> Vec<Self> {
        let mut sections: Vec<Self> = Vec::new();
        let mut unended: Vec<usize> = Vec::new();
        for (level, heading) in headings {
            let start = heading.span().start;
            while let Some(above) = unended.pop_if(|above| sections[*above].level >= level) {
                sections[above].span.end = start;
            }
            unended.push(sections.len());
            sections.push(Self { level, name: heading.body(), span: Span::new(start, length) });
        }
        sections
    }
}
