//! A Ralph loop. It runs Claude Code with a list of allowed tools, and halts when a call is denied.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;

use super::claude;
use crate::commands::init::project::Project;
use crate::commands::init::rewrite::append_block;
use crate::commands::init::{Rewrite, passage};
use crate::text::{Line, lines};

const PROMPT: &str = ".ralph/PROMPT.md";
/// The first outranks the second.
const KEYS: [&str; 2] = ["ALLOWED_TOOLS", "CLAUDE_ALLOWED_TOOLS"];
/// A list in the file takes the place of the loop's own, so a new list starts with that.
const DEFAULT_TOOLS: &str = "Write,Read,Edit,Bash(git add *),Bash(git commit *),Bash(git diff *),\
    Bash(git log *),Bash(git status),Bash(git status *),Bash(git push *),Bash(git pull *),Bash(git fetch *),\
    Bash(git checkout *),Bash(git branch *),Bash(git stash *),Bash(git merge *),Bash(git tag *),Bash(npm *),\
    Bash(pytest)";

/// An assignment whose value is in double quotes, in single quotes or bare.
static ASSIGNMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^[^=]*=("[^"]*"|'[^']*'|[\w,]*)(\s+#.*|\s*)$"#).unwrap());

pub fn rewrites(project: &Project, passage: &str) -> Vec<Rewrite> {
    let mut rewrites = claude::rewrites(project, passage);
    rewrites.push(Rewrite::new(".ralphrc", with_permissions));
    // Without a prompt of its own the loop refuses to start, which this passage should not hide.
    if project.has(PROMPT) {
        rewrites.push(passage::rewrite(PROMPT, passage));
    }
    rewrites
}

fn with_permissions(text: &str) -> Result<String> {
    let Some(line) = KEYS.iter().find_map(|key| last_assignment(text, key)) else {
        return Ok(append_block(text, &format!("{}=\"{}\"\n", KEYS[0], extended(""))));
    };
    let value = ASSIGNMENT.captures(line.text).and_then(|parts| parts.get(1));
    let value = value.context("its list of allowed tools is not one quoted value on one line")?;
    let quote = if value.as_str().starts_with('\'') { '\'' } else { '"' };
    let list = extended(value.as_str().trim_matches(quote));
    let (before, after) = (&text[..line.start + value.start()], &text[line.start + value.end()..]);
    Ok(format!("{before}{quote}{list}{quote}{after}"))
}

fn last_assignment<'a>(text: &'a str, key: &str) -> Option<Line<'a>> {
    let mut last = None;
    for line in lines(text) {
        if let Some((left, _)) = line.text.split_once('=')
            && left.trim_start().trim_start_matches("export ").trim_start() == key
        {
            last = Some(line);
        }
    }
    last
}

fn extended(list: &str) -> String {
    let mut list = if list.is_empty() { DEFAULT_TOOLS } else { list }.to_owned();
    for permission in claude::PERMISSIONS {
        if !list.split(',').any(|tool| tool.trim() == permission) {
            list += &format!(",{permission}");
        }
    }
    list
}
