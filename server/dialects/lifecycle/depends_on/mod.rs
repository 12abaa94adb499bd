//! The `Depends on` field, which people write as prose.

mod tokens;
mod written;

use tokens::{Token, Tokens};
use written::Named;
pub use written::WrittenDependency;

use crate::syntax::{Node, RelativeSpan, inline};
use crate::text::words::{is_any_word, strip_word};
use crate::text::{Span, SpanOf};

/// A value that starts with one of these names no dependency, whatever follows.
const NOTHING: &[&str] = &["none", "n/a", "nothing"];
/// A clause with one of these words says what runs beside or after the task.
const NO_DEPENDENCY: &[&str] =
    &["parallel", "blocks", "unblocks", "before", "independent", "alongside", "not", "enables"];
const PRIOR: &[&str] = &["prior", "previous", "preceding", "earlier", "above"];
/// How many bytes of a remark are looked at, so that a value full of brackets stays linear.
const LOOKAHEAD: usize = 200;

/// Adds what `value`, a field of `task`, names.
pub fn read(text: &str, value: &str, task: &Node, dependencies: &mut Vec<WrittenDependency>) {
    let value = value.trim_start_matches(['*', '_', '`']);
    if NOTHING.iter().any(|word| starts_with_word(value, word)) {
        return;
    }
    let mut reader = DependencyReader {
        text,
        task,
        dependencies,
        tokens: Tokens::new(value),
        keyword: None,
        expects_id: true,
        lists_phases: false,
        has_named_phase: false,
        has_other_word: false,
    };
    while let Some(token) = reader.tokens.next() {
        reader.read(token);
    }
    if !reader.has_named_phase && says_all_prior(value) {
        let named = if value.contains("this phase") { Named::AllPriorInPhase } else { Named::AllPrior };
        reader.add(text.span_of(value), named);
    }
    if reader.has_other_word {
        let mut words = value.split_whitespace();
        let end = words.find(|word| is_any_word(word, NO_DEPENDENCY)).map(|word| value.span_of(word).start);
        reader.add(text.span_of(&value[..end.unwrap_or(value.len())]), Named::Prose);
    }
}

struct DependencyReader<'a> {
    text: &'a str,
    task: &'a Node,
    dependencies: &'a mut Vec<WrittenDependency>,
    tokens: Tokens<'a>,
    /// The `Task` or `Phases` that was the last token.
    keyword: Option<&'a str>,
    /// A number here goes on a list. Behind any other word it is a version in a remark.
    expects_id: bool,
    /// A number without a dot here is a phase.
    lists_phases: bool,
    has_named_phase: bool,
    /// Such a word may name another plan.
    has_other_word: bool,
}

impl<'a> DependencyReader<'a> {
    fn read(&mut self, token: Token<'a>) {
        let keyword = self.keyword.take();
        match token {
            Token::Number(id) if id.contains('.') || keyword.is_some() || self.lists_phases => {
                self.read_id(id, keyword);
            }
            Token::Number(word) | Token::Word(word) => self.read_word(word),
            Token::Comma => self.expects_id = true,
            Token::ClauseEnd => self.start_clause(),
            Token::OpeningBracket => {
                self.start_clause();
                if !is_only_ids(self.tokens.rest()) {
                    self.tokens.skip_past(&[')']);
                }
            }
        }
    }

    fn start_clause(&mut self) {
        self.expects_id = true;
        self.lists_phases = false;
    }

    fn read_word(&mut self, word: &'a str) {
        if is_any_word(word, &["task", "tasks", "phase", "phases"]) {
            self.keyword = Some(word);
            self.expects_id = true;
            self.lists_phases = word.starts_with(['P', 'p']);
        } else if word.eq_ignore_ascii_case("and") {
            self.expects_id = true;
        } else if is_any_word(word, &["or", "after"]) {
            self.start_clause();
        } else {
            self.expects_id = false;
            self.lists_phases = false;
            self.has_other_word = true;
            if is_any_word(word, NO_DEPENDENCY) {
                self.tokens.skip_past(&[';', '\n']);
            }
        }
    }

    /// Reads an id, or the range that starts with it.
    fn read_id(&mut self, first: &str, keyword: Option<&str>) {
        let range_end = self.tokens.range_end(first);
        let last = range_end.unwrap_or(first);
        // `Task` belongs to its one id, and `Tasks` to the whole list.
        let start = match keyword {
            Some(keyword) if !keyword.ends_with(['s', 'S']) => keyword,
            _ => first,
        };
        let span = self.text.span_of(start).to(self.text.span_of(last));
        if self.lists_phases && !first.contains('.') {
            self.has_named_phase = true;
            if !names_the_phases_task(self.tokens.rest()) {
                self.add(span, Named::Phases(self.place_of(first), self.place_of(last)));
            }
        } else if self.expects_id {
            let named = match range_end {
                Some(last) => Named::Ids(self.place_of(first), self.place_of(last)),
                None => Named::Id(self.place_of(first)),
            };
            self.add(span, named);
        }
    }

    fn add(&mut self, span: Span, named: Named) {
        self.dependencies.push(WrittenDependency { span: self.task.relative(span), named });
    }

    fn place_of(&self, part: &str) -> RelativeSpan {
        self.task.relative(self.text.span_of(part))
    }
}

fn starts_with_word(value: &str, word: &str) -> bool {
    strip_word(value, word).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

fn says_all_prior(value: &str) -> bool {
    let Some(rest) = strip_word(value, "all ") else { return false };
    PRIOR.iter().any(|word| strip_word(rest, word).is_some())
}

/// `Phase 1 complete (Task 1.9)` names the task that stands for the phase.
fn names_the_phases_task(behind_phase: &str) -> bool {
    let clause = up_to(behind_phase, &[',', ';']);
    clause.split_once('(').is_some_and(|(_, remark)| is_only_ids(remark))
}

/// Whether the bracket that `remark` starts in holds only `Tasks 1.2 and 1.3`.
fn is_only_ids(remark: &str) -> bool {
    let remark = up_to(remark, &[')']);
    strip_word(remark, "task").is_some() && inline::tokens(remark).all(belongs_to_id_list)
}

fn belongs_to_id_list(word: &str) -> bool {
    inline::dotted_number(word).is_some() || is_any_word(word, &["task", "tasks", "and"])
}

fn up_to<'a>(text: &'a str, ends: &[char]) -> &'a str {
    let near = &text[..text.floor_char_boundary(LOOKAHEAD)];
    near.split(ends).next().unwrap_or_default()
}
