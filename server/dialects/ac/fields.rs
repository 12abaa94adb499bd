//! The `**Name**: value` lines of a plan's headers and of its steps.

use super::WORDS;
use crate::model::WordKind;
use crate::syntax::inline::{self, CitedPath};
use crate::syntax::{self, Document};
use crate::text::words::{is_any_word, is_word, pattern};
use crate::text::{Span, SpanOf, lines_in};

pub const TYPES: [&str; 3] = ["code", "infra", "verification"];
pub const TIERS: [&str; 4] = ["quick", "junior", "junior-high", "senior"];
const HEADERS: [&str; 7] = ["Steps", "Waves", "Generated", "Codebase State", "Complexity", "Auto mode", "QA"];
const FILES_WITHOUT_EXTENSION: [&str; 3] = ["Makefile", "Dockerfile", "Gemfile"];

#[derive(Clone, Copy, Debug)]
pub struct AcField {
    pub name: &'static str,
    /// The value includes the lines that it continues on.
    pub value: Span,
}

impl AcField {
    fn read(text: &str, written: &str, names: impl IntoIterator<Item = &'static str>) -> Option<Self> {
        let (name, value) = syntax::field(written)?;
        let name = names.into_iter().find(|known| is_word(name, known))?;
        Some(Self { name, value: text.span_of(value) })
    }

    /// The value of a field that holds one word, without any remark behind it.
    pub fn word<'a>(&self, text: &'a str) -> &'a str {
        if self.is_placeholder(text) {
            return &text[self.value];
        }
        let value = text[self.value].trim_start_matches(['`', '*']);
        let end = value.find(|c: char| c.is_whitespace() || "`*,;(".contains(c)).unwrap_or(value.len());
        value[..end].trim_end_matches('.')
    }

    pub fn is_placeholder(&self, text: &str) -> bool {
        is_placeholder(&text[self.value])
    }
}

/// `<title>` or `<imperative title>`, but no markup such as `<div>`, `<T>` or `<input type="text">`.
pub fn is_placeholder_title(title: &str) -> bool {
    const WORDS: [&str; 8] = ["title", "fill", "name", "step", "task", "description", "todo", "tbd"];
    if !is_placeholder(title) || title.contains('=') || title.ends_with("/>") {
        return false;
    }
    let inside = title.trim_matches(['<', '>']);
    inside.contains(' ') || is_any_word(inside, &WORDS)
}

pub fn is_placeholder(value: &str) -> bool {
    value.starts_with('<')
        && value.ends_with('>')
        && value.matches('>').count() == 1
        && !value.contains("://")
        && !value.contains("</")
        && !value.starts_with("<!--")
}

/// The plan's headers, or one step's fields. Each may lack its bullet.
#[derive(Clone, Debug, Default)]
pub struct AcFields {
    pub all: Vec<AcField>,
}

impl AcFields {
    /// Several headers may share a line, parted by `|`.
    pub fn read_headers(doc: &Document, span: Span) -> Self {
        let text = doc.as_str();
        let mut all = Vec::new();
        for line in lines_in(text, span) {
            if doc.outline().is_verbatim(line.start) {
                continue;
            }
            let body = syntax::without_bullet(line.text.trim());
            // A sentence or a table may have a `|` too.
            if body.starts_with('|') || syntax::field(body).is_none() {
                continue;
            }
            let parts = body.splitn(HEADERS.len(), '|');
            all.extend(parts.filter_map(|part| AcField::read(text, part.trim(), HEADERS)));
        }
        Self { all }
    }

    /// A value goes on over the lines that are indented further, and over indented ones without a bullet.
    pub fn read_step(doc: &Document, span: Span) -> Self {
        let text = doc.as_str();
        let mut all: Vec<AcField> = Vec::new();
        let mut field_indent = None;
        for line in lines_in(text, span).filter(|line| !line.is_blank()) {
            let content = line.text.trim();
            let body = syntax::without_bullet(content);
            let indent = text.span_of(content).start - line.start;
            let is_deeper = field_indent.is_some_and(|field_indent| indent > field_indent);
            if !is_deeper
                && let Some(field) = AcField::read(text, body.trim(), step_field_names())
                && !doc.outline().is_verbatim(line.start)
            {
                all.push(field);
                field_indent = Some(indent);
                continue;
            }
            let continues = is_deeper || (indent > 0 && body == content);
            match all.last_mut() {
                Some(last) if continues && last.value.is_empty() => last.value = text.span_of(body),
                Some(last) if continues => last.value.end = text.span_of(content).end,
                _ => {}
            }
        }
        Self { all }
    }

    pub fn get(&self, name: &str) -> Option<AcField> {
        self.all.iter().find(|field| field.name == name).copied()
    }

    /// Empty for a field that is absent.
    fn value<'a>(&self, text: &'a str, name: &str) -> &'a str {
        self.get(name).map_or("", |field| &text[field.value])
    }

    /// Every file that a field names, in backticks or not.
    pub fn paths<'a>(&self, text: &'a str, name: &str) -> impl Iterator<Item = CitedPath<'a>> + use<'a> {
        inline::bare_paths(self.value(text, name))
    }

    /// The first path of each entry of `Files`; the rest of an entry is a remark.
    pub fn changed_files<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let remark = pattern!(r"\s\([^)]*\)|\s[—–].*");
        let entries = remark.split(self.value(text, "Files")).flat_map(|part| part.split(['\n', ',', ';']));
        entries.filter_map(first_file).collect()
    }

    pub fn is_verification(&self, text: &str) -> bool {
        self.get("Type").is_some_and(|kind| is_word(kind.word(text), "verification"))
    }
}

/// The fields that completion offers, and one that it does not.
fn step_field_names() -> impl Iterator<Item = &'static str> {
    WORDS.iter().filter(|word| word.kind == WordKind::Field).map(|word| word.text).chain(["Verify"])
}

fn first_file(entry: &str) -> Option<&str> {
    if let Some(cited) = inline::bare_paths(entry).next() {
        return Some(cited.path);
    }
    inline::tokens(entry).next().filter(|name| FILES_WITHOUT_EXTENSION.contains(name))
}
