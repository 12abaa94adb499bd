//! As much of a shell's syntax as it takes to judge a command line.

use crate::text::words::pattern;

/// The characters of `line` that are neither quoted nor escaped, with their offsets.
fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote = None;
    let mut is_escaped = false;
    line.char_indices().filter(move |&(_, c)| {
        if is_escaped {
            is_escaped = false;
        } else if c == '\\' && quote != Some('\'') {
            is_escaped = true;
        } else if quote == Some(c) {
            quote = None;
        } else if quote.is_none() && (c == '\'' || c == '"') {
            quote = Some(c);
        } else {
            return quote.is_none();
        }
        false
    })
}

/// The command without its prompt, and the comment behind it.
pub fn split_comment(line: &str) -> (&str, &str) {
    let line = line.trim();
    let line = line.strip_prefix("$ ").unwrap_or(line);
    for (at, c) in unquoted(line) {
        if c == '#' && (at == 0 || line[..at].ends_with([' ', '\t'])) {
            return (line[..at].trim(), &line[at + 1..]);
        }
    }
    (line.trim(), "")
}

pub fn has_open_quote(line: &str) -> bool {
    unquoted(&format!("{line}\n")).last().is_none_or(|(_, last)| last != '\n')
}

pub fn without_quoted_text(line: &str) -> String {
    unquoted(line).map(|(_, c)| c).collect()
}

/// The simple commands that `&&`, `|` and `;` join.
pub fn simple_commands(line: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    let mut start = 0;
    for (at, c) in unquoted(line) {
        let is_redirection = c == '&' && (line[..at].ends_with('>') || line[at + 1..].starts_with('>'));
        if matches!(c, '&' | '|' | ';') && !is_redirection {
            commands.push(&line[start..at]);
            start = at + 1;
        }
    }
    commands.push(&line[start..]);
    commands
        .into_iter()
        .map(|command| command.trim_matches([' ', '(', ')']))
        .filter(|c| !c.is_empty())
        .collect()
}

/// The words of a simple command, with their quotes.
pub fn words(command: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for (at, c) in unquoted(command) {
        if c == ' ' || c == '\t' {
            words.push(&command[start..at]);
            start = at + 1;
        }
    }
    words.push(&command[start..]);
    words.retain(|word| !word.is_empty());
    words
}

pub fn is_assignment(word: &str) -> bool {
    pattern!(r"^[A-Za-z_][A-Za-z0-9_]*=").is_match(word)
}
