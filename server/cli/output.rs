//! Writing to the terminal. Nothing from a file reaches it with its control characters.

use std::io::{ErrorKind, Write};

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};

use super::Exit;
use super::arguments::Format;
use crate::commands::TaskRow;
use crate::disk::shown;
use crate::text::words::{excerpt, printable};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const RED: Style = AnsiColor::Red.on_default();

/// A reader that has gone, such as `head`, is no failure.
pub fn print(text: &str) -> Result<Exit> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Exit::Clean),
    }
}

/// Prints a command's report in the format that was asked for.
pub fn report(format: Format, report: &impl serde::Serialize, text: impl FnOnce() -> String) -> Result<Exit> {
    match format {
        Format::Json => json(report, false),
        Format::Text => print(&text()),
    }
}

pub fn json(value: &impl serde::Serialize, compact: bool) -> Result<Exit> {
    print(&json_text(value, compact)?)
}

pub fn json_text(value: &impl serde::Serialize, compact: bool) -> Result<String> {
    let text = if compact { serde_json::to_string(value)? } else { serde_json::to_string_pretty(value)? };
    let mut escaped = String::with_capacity(text.len() + 1);
    for character in text.chars() {
        // JSON leaves these control characters raw.
        if ('\u{7f}'..='\u{9f}').contains(&character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    Ok(escaped + "\n")
}

pub fn to_stderr(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line) + "\n").collect()
}

pub fn complain(error: &anyhow::Error) {
    to_stderr(&format!("{RED}error:{RED:#} {}", printable_lines(&format!("{error:#}"))));
}

pub fn warn(message: &str) {
    to_stderr(&format!("{YELLOW}warning:{YELLOW:#} {}", printable_lines(message)));
}

/// Reports files that could not be read; the command goes on without them.
pub fn complain_of<'a>(errors: impl IntoIterator<Item = &'a anyhow::Error>) -> Exit {
    let mut exit = Exit::Clean;
    for error in errors {
        complain(error);
        exit = Exit::Trouble;
    }
    exit
}

pub fn short_hash(hash: &str) -> &str {
    const DIGITS: usize = 7;
    &hash[..DIGITS]
}

/// `T012 Index the notes`, each part cut short.
pub fn task_name(id: Option<&str>, title: &str) -> String {
    format!("{} {}", excerpt(id.unwrap_or_default()), excerpt(title)).trim().to_owned()
}

/// `tasks.md:12  1.2 P0 Index the notes`.
pub fn item_line(item: &TaskRow) -> String {
    let mut line = format!("{}:{}  ", shown(&item.path), item.line);
    for tag in [&item.id, &item.priority].into_iter().flatten() {
        line += &excerpt(tag);
        line += " ";
    }
    line + &item.title
}

/// The line that goes below an item which is maybe done. It is empty for any other.
pub fn maybe_done_line(item: &TaskRow) -> String {
    match &item.maybe_done {
        Some(maybe_done) => format!("  {YELLOW}{}{YELLOW:#}\n", printable(&maybe_done.sentences())),
        None => String::new(),
    }
}

/// Who holds an item, as in `ann, on branch cart`, or else its note.
pub fn remark(item: &TaskRow) -> Option<String> {
    if item.is_unmerged {
        return item.note.clone();
    }
    let mut parts = Vec::new();
    if let Some(owner) = &item.owner {
        parts.push(printable(owner).into_owned());
    }
    if let Some(branch) = &item.branch {
        parts.push(format!("on branch {}", printable(branch)));
    }
    if let Some(note) = &item.note {
        // A held task's note is planls's own, and is short already.
        parts.push(if item.owner.is_some() { note.clone() } else { excerpt(note) });
    }
    if parts.is_empty() { None } else { Some(parts.join(", ")) }
}

/// A section without lines is left out.
pub fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body: String = lines.into_iter().map(|line| format!("  {}\n", printable(&line))).collect();
    if body.is_empty() { body } else { format!("\n{BOLD}{heading}{BOLD:#}\n{body}") }
}
