//! The commands in a fence.

use super::blocks::Fence;
use super::folder::{self, Folder};
use super::{shell, wording};
use crate::text::words::{is_listed, pattern};

const SHELLS: &str = "bash sh shell zsh console terminal powershell pwsh";

pub struct ScriptLine {
    pub command: String,
    pub folder: Folder,
}

/// The lines that can run by themselves. `folder` is where the fence starts.
pub fn lines(fence: &Fence, mut folder: Folder) -> Vec<ScriptLine> {
    let mut lines = Vec::new();
    if !is_shell(fence) {
        return lines;
    }
    for line in joined_lines(fence) {
        let (command, comment) = shell::split_comment(&line);
        // A comment may be about the line above it or the one below.
        let is_doubted = wording::allows_failure(comment)
            || wording::is_hedged(comment)
            || pattern!(r"(?i)^\W*or\b").is_match(comment);
        if is_program_text(&line) || (is_doubted && command.is_empty()) {
            return Vec::new();
        }
        if prepares_what_follows(command) {
            break;
        }
        if let Some(named) = folder::at_start(comment) {
            folder = named;
        }
        if !command.is_empty() && !is_doubted && !folder::is_cd(command) {
            lines.push(ScriptLine { command: command.to_owned(), folder: folder.clone() });
        }
        folder.follow(command);
    }
    lines
}

/// A `cd` on a line of its own also holds for the steps below.
pub fn follow_lasting_cd(fence: &Fence, folder: &mut Folder) {
    for line in &fence.lines {
        let (command, _) = shell::split_comment(line);
        if is_shell(fence) && folder::is_cd(command) {
            folder.follow(command);
        }
    }
}

fn is_shell(fence: &Fence) -> bool {
    fence.language.is_empty() || is_listed(fence.language, SHELLS)
}

/// Joins continued lines. Where there are prompts, the other lines are output.
fn joined_lines(fence: &Fence) -> Vec<String> {
    let has_prompts = fence.lines.iter().any(|line| line.starts_with("$ "));
    let mut joined: Vec<String> = Vec::new();
    let mut is_continued = false;
    for line in &fence.lines {
        let text = line.trim_end_matches('\\').trim_end();
        match joined.last_mut() {
            Some(last) if is_continued => {
                last.push(' ');
                last.push_str(text);
            }
            _ if has_prompts && !line.starts_with("$ ") => continue,
            _ => joined.push(text.to_owned()),
        }
        is_continued = !line.starts_with('#') && (line.ends_with(['\\', '|']) || line.ends_with("&&"));
    }
    joined
}

/// No line of a program means anything by itself.
fn is_program_text(line: &str) -> bool {
    pattern!(r"^#!|^(if|for|while|case|function)\s|\{$").is_match(line)
}

/// The lines below rest on this one's variables or state, or are its input.
fn prepares_what_follows(command: &str) -> bool {
    pattern!(r"^(export|source|\.|nvm|conda|git (stash|checkout|switch))\s|<<|&$|^\w+=(\S*$|\$\()")
        .is_match(command)
        || shell::has_open_quote(command)
}
