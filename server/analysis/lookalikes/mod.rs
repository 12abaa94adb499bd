//! Whether text that reads like an id or a label means one of this plan's. Renaming and renumbering both ask here.

mod numbers;
mod other_plans;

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
/// What follows one of these words is a name in git.
const GIT_WORDS: [&str; 5] = ["branch", "worktree", "tag", "checkout", "switch"];
/// These join the parts of a name, as in `fix/T003-login`.
const JOINERS: [char; 3] = ['/', '-', '_'];

/// Sorts the most foreign last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// It follows when the id changes.
    Own,
    /// It stays, and the user is told.
    Unsure,
    /// It is a version, a path, a branch or another plan's id, and stays.
    Other,
}

pub struct Lookalikes<'a> {
    text: &'a str,
    /// The plan's own name.
    slug: String,
    /// Both lists are in file order.
    code_blocks: Vec<Span>,
    code_spans: Vec<Span>,
}

/// A mention, with the text on each side of it.
struct Context<'a> {
    /// It goes back no further than the start of the line.
    before: &'a str,
    mention: &'a str,
    after: &'a str,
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

    /// Judges text that is written as an id is, such as `T003` or the number of `task 3`.
    pub fn meaning(&self, mention: Span) -> Meaning {
        if self.is_in_path(mention) {
            return Meaning::Other;
        }
        let context = self.context(mention);
        let by_place = if self.is_in_code(mention) { Meaning::Unsure } else { Meaning::Own };
        let by_words = numbers::meaning(&context).max(other_plans::meaning(&context, &self.slug));
        by_place.max(by_words).max(meaning_in_name(&context))
    }

    /// Whether a word that merely equals an id, as in `after 1.3 is done`, may mean its task.
    pub fn may_be_meant(&self, word: Span) -> bool {
        let context = self.context(word);
        if numbers::is_number(context.mention) && !numbers::may_be_id(&context, self.is_in_code(word)) {
            return false;
        }
        self.meaning(word) != Meaning::Other
    }

    /// `T012 from feature 001`, or `002-login's FR-3`.
    pub fn is_of_another_plan(&self, mention: Span) -> bool {
        other_plans::meaning(&self.context(mention), &self.slug) == Meaning::Other
    }

    fn is_in_code(&self, mention: Span) -> bool {
        any_contains(&self.code_blocks, mention.start) || any_contains(&self.code_spans, mention.start)
    }

    fn is_in_path(&self, mention: Span) -> bool {
        let Context { before, after, .. } = self.context(mention);
        let ends_word = |c: char| c.is_whitespace() || c == '`';
        let head = before.rsplit(ends_word).next().unwrap_or_default();
        let tail = after.split(ends_word).next().unwrap_or_default();
        let word = &self.text[mention.start - head.len()..mention.end + tail.len()];
        head.contains("://")
            || inline::bare_paths(word).any(|path| self.text.span_of(path.whole).overlaps(mention))
    }

    fn context(&self, mention: Span) -> Context<'a> {
        let start = self.text.ceil_char_boundary(mention.start.saturating_sub(CONTEXT));
        Context {
            before: self.text[start..mention.start].rsplit(['\n', '\r']).next().unwrap_or_default(),
            mention: &self.text[mention],
            after: &self.text[mention.end..self.text.floor_char_boundary(mention.end + CONTEXT)],
        }
    }
}

/// A mention that is joined to words is part of a name. One that is joined to other ids is in a list or a range.
fn meaning_in_name(context: &Context) -> Meaning {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '.' || JOINERS.contains(&c);
    let in_front = context.before.trim_end_matches(is_in_name);
    let head = &context.before[in_front.len()..];
    let tail = context.after.split(|c| !is_in_name(c)).next().unwrap_or_default();
    let joins_word_in_front = head.ends_with(JOINERS) && has_word(head);
    let joins_word_behind = tail.starts_with(JOINERS) && has_word(tail);
    let is_joined = joins_word_in_front || joins_word_behind;
    let is_in_folder = joins_word_in_front && head.contains('/') && head.starts_with(char::is_lowercase);
    let word_before = in_front.trim_end_matches([' ', '`']).rsplit([' ', '(']).next().unwrap_or_default();
    let follows_git_word = is_any_word(word_before, &GIT_WORDS);
    if is_in_folder || (is_joined && follows_git_word) {
        Meaning::Other
    } else if is_joined || is_any_word(word_before, &["branch"]) {
        Meaning::Unsure
    } else {
        Meaning::Own
    }
}

/// Whether any part of `name` is neither an id nor a label.
fn has_word(name: &str) -> bool {
    pattern!(r"(?:[A-Z]+-?)?[0-9][0-9A-Za-z.]*").replace_all(name, "").contains(char::is_alphabetic)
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
        && inline::tokens(code).all(|token| is_id(token) || numbers::leads_to_id(token))
}
