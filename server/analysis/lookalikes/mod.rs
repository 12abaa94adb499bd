//! Tells the ids and labels of a plan from text that only looks like one.

use regex::Regex;

use crate::model::Cx;
use crate::syntax::{Document, Kind, inline};
use crate::text::words::{is_any_word, pattern};
use crate::text::{Span, SpanOf, any_contains};

/// This many bytes on each side of a mention are read.
const CONTEXT: usize = 120;
/// Fences in these languages hold notes and drawings.
const PROSE_LANGUAGES: [&str; 8] = ["", "text", "txt", "plain", "plaintext", "mermaid", "markdown", "md"];
/// The main file also lists its tasks in these, as data or as commands for an agent.
const LISTING_LANGUAGES: [&str; 4] = ["json", "bash", "sh", "shell"];
/// Any other capitalised word in front of a number is the name of something with versions or sections.
const WORDS_BEFORE_IDS: [&str; 12] = [
    "task", "tasks", "step", "steps", "after", "before", "then", "and", "see", "needs", "requires", "blocks",
];
const UNITS: [&str; 8] = ["times", "ms", "seconds", "minutes", "hours", "days", "weeks", "months"];

pub struct Lookalikes<'a> {
    text: &'a str,
    /// The plan's own name.
    slug: String,
    /// Both lists are in file order.
    code_blocks: Vec<Span>,
    code_spans: Vec<Span>,
}

impl<'a> Lookalikes<'a> {
    pub fn new(cx: &Cx, doc: &'a Document) -> Self {
        let text = doc.as_str();
        let is_main = std::ptr::eq(doc, &**cx.doc);
        let mut code_blocks = Vec::new();
        for node in doc.nodes() {
            let is_code = match node.kind {
                Kind::Fence { .. } => is_code_fence(&text[node.body()], is_main),
                Kind::Html { verbatim } => verbatim,
                _ => false,
            };
            if is_code {
                code_blocks.push(node.span());
            }
        }
        let code = inline::code_spans(text).filter(|code| !holds_only_ids(code));
        let code_spans = code.map(|code| text.span_of(code)).collect();
        Self { text, slug: cx.place.slug(), code_blocks, code_spans }
    }

    pub fn contains(&self, mention: Span) -> bool {
        any_contains(&self.code_blocks, mention.start)
            || any_contains(&self.code_spans, mention.start)
            || self.is_in_path(mention)
            || self.is_other_number(mention)
            || self.is_of_another_plan(mention)
    }

    /// `T012 from feature 001`, or `002-login's FR-3`.
    pub fn is_of_another_plan(&self, mention: Span) -> bool {
        let behind = plan_named_behind().captures(self.after(mention));
        let in_front = plan_named_in_front().captures(self.before(mention));
        let Some(found) = behind.or(in_front) else { return false };
        let mut names = found.iter().skip(1).flatten();
        names.any(|name| !self.slug.starts_with(name.as_str()))
    }

    fn is_in_path(&self, mention: Span) -> bool {
        let ends_word = |c: char| c.is_whitespace() || c == '`';
        let head = self.before(mention).rsplit(ends_word).next().unwrap_or_default();
        let tail = self.after(mention).split(ends_word).next().unwrap_or_default();
        let word = &self.text[mention.start - head.len()..mention.end + tail.len()];
        head.contains("://")
            || inline::bare_paths(word).any(|path| self.text.span_of(path.whole).overlaps(mention))
    }

    /// A version, as in `TLS 1.2`, or a quantity, as in `retry the task 3 times`.
    fn is_other_number(&self, mention: Span) -> bool {
        if !self.text[mention].starts_with(|c: char| c.is_ascii_digit()) {
            return false;
        }
        let after = self.after(mention);
        let word_after = after.strip_prefix(' ').unwrap_or_default().split(is_no_letter).next();
        if after.starts_with('%') || word_after.is_some_and(|word| UNITS.contains(&word)) {
            return true;
        }
        let before = self.before(mention).strip_suffix(' ').unwrap_or_default();
        let word_before = before.rsplit(is_no_letter).next().unwrap_or_default();
        let is_name =
            word_before.starts_with(char::is_uppercase) && !is_any_word(word_before, &WORDS_BEFORE_IDS);
        is_name || word_before == "version"
    }

    fn before(&self, mention: Span) -> &'a str {
        let start = self.text.ceil_char_boundary(mention.start.saturating_sub(CONTEXT));
        self.text[start..mention.start].rsplit(['\n', '\r']).next().unwrap_or_default()
    }

    fn after(&self, mention: Span) -> &'a str {
        &self.text[mention.end..self.text.floor_char_boundary(mention.end + CONTEXT)]
    }
}

/// Matches what follows a mention. Each group is a plan's name.
fn plan_named_behind() -> &'static Regex {
    pattern!(concat!(
        // Further ids, as in `, T013 and T014`.
        r"^(?:(?:, | and |, and | ?[–/-] ?)[A-Z-]*[0-9][0-9a-z.]*)*",
        r"[`*\]]* \(?(?:from|of|in) (?:the )?",
        // `feature 001`, or `specs/001-login`.
        r"(?:(?i-u:feature|spec|plan|change) (?:`([^`]+)`|([0-9][0-9a-z-]*))",
        r"|`?(?:[a-z.]+/)*([0-9]{3}-[a-z][0-9a-z-]*))",
    ))
}

/// Matches what leads up to a mention. Each group is a plan's name.
fn plan_named_in_front() -> &'static Regex {
    pattern!(concat!(
        // `feature 001`, or `001-login`.
        r"(?:^|[ (`\[/])(?:(?i-u:feature|spec|plan|change) `?([0-9][0-9a-z-]*)|([0-9]{3}-[a-z][0-9a-z-]*))",
        // `/tasks.md`, `'s` and `task`.
        r"(?:/[a-z]+\.md)?`?(?:['’]s)?[ /#:]+(?i-u:tasks? )?",
        // Further ids, as in `T010, T011 and `.
        r"(?:[A-Z-]*[0-9][0-9a-z.]*(?:, | and |[–-]))*$",
    ))
}

fn is_code_fence(opener: &str, is_in_main_file: bool) -> bool {
    let language = opener.rsplit(['`', '~']).next().unwrap_or_default().trim();
    let lists_tasks = is_in_main_file && is_any_word(language, &LISTING_LANGUAGES);
    !lists_tasks && !is_any_word(language, &PROSE_LANGUAGES)
}

/// People put ids in backticks too: `T001, T002`, `[US1]`, `Task 1.2`.
fn holds_only_ids(code: &str) -> bool {
    let is_id = |token: &str| token.contains(|c: char| c.is_ascii_digit());
    !code.contains(['=', '(', '"'])
        && inline::tokens(code).all(|token| is_id(token) || is_any_word(token, &WORDS_BEFORE_IDS))
}

fn is_no_letter(c: char) -> bool {
    !c.is_alphabetic()
}
