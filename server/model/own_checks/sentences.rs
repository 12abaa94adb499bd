//! Parts a paragraph into sentences, and a sentence into its commands and the words between them.

use super::command::{self, Nature};
use super::shell;
use crate::syntax::inline::code_spans;
use crate::text::words::pattern;
use crate::text::{Span, SpanOf};

/// Commands with nothing but `and` or a comma between them, so that the same words hold for all.
pub struct Series<'a> {
    pub commands: Vec<&'a str>,
    /// Where it stands in its sentence, backticks included.
    pub span: Span,
}

/// `text` with filler in place of its code, so that no word of a command is taken for prose. Offsets stay.
pub fn masked(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    for code in code_spans(text) {
        masked.push_str(&text[masked.len()..text.span_of(code).start]);
        masked.extend(std::iter::repeat_n('`', code.len()));
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

pub fn split(text: &str) -> Vec<&str> {
    let masked = masked(text);
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in pattern!(r"[.!][*_]*\s+|。").find_iter(&masked) {
        if !["e.g", "i.e", "incl"].iter().any(|short| masked[..end.start()].ends_with(short)) {
            sentences.push(&text[start..end.end()]);
            start = end.end();
        }
    }
    sentences.push(&text[start..]);
    sentences
}

pub fn series(sentence: &str) -> Vec<Series<'_>> {
    let joint = pattern!(r"(?i)^[\s,+&、]*(and|then|and then|plus|followed by|和)?\s*$");
    let mut all: Vec<Series> = Vec::new();
    let mut code_end = 0;
    for code in code_spans(sentence) {
        let inner = sentence.span_of(code);
        let start = sentence[..inner.start].trim_end_matches('`').len();
        let end = sentence.len() - sentence[inner.end..].trim_start_matches('`').len();
        let (command, _) = shell::split_comment(code);
        let before = &sentence[code_end.min(start)..start];
        match all.last_mut() {
            Some(last) if last.span.end == code_end && joint.is_match(before) => {
                last.commands.push(command);
                last.span.end = end;
            }
            _ if may_be_command(command, before) => {
                all.push(Series { commands: vec![command], span: Span::new(start.max(code_end), end) })
            }
            _ => {}
        }
        code_end = end;
    }
    all
}

/// Other code, such as a folder or a name, belongs to the words between the commands.
fn may_be_command(code: &str, before: &str) -> bool {
    let is_ordered = pattern!(r"(?i)\brun[:*\s]*$").is_match(before);
    code.contains(' ') || code.starts_with("./") || is_ordered || command::nature(code) == Nature::Check
}

/// Puts backticks around the best-known commands, where it is plain which words are theirs.
pub fn with_commands_marked(text: &str) -> String {
    let bare = pattern!(concat!(
        r"(?:^|\s)((?:(?:npm|pnpm|yarn|bun) (?:run [\w:-]*\w|test)",
        r"|cargo (?:test|check|clippy|build)|go (?:test|vet|build)",
        r"|(?:make|dotnet|flutter|swift|mix) (?:test|lint|check|build)|pytest)",
        r"(?: (?:\./\.\.\.|--?\w[\w=-]*|[\w.-]*/[\w./-]*[\w/]))*)",
        r"(?:\.?$|[.;] |, (?:and|then)\b| (?:and|to|in|from|passes|succeeds|must|should)\b)"
    ));
    let mut marked = String::with_capacity(text.len());
    let mut copied = 0;
    for command in bare.captures_iter(&masked(text)).filter_map(|found| found.get(1)) {
        marked += &format!("{}`{}`", &text[copied..command.start()], command.as_str());
        copied = command.end();
    }
    marked + &text[copied..]
}
