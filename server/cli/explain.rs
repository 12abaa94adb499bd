//! A rule's page, which is also its part of the rule reference.

use anyhow::Result;

use super::arguments::Format;
use super::{Exit, output};
use crate::commands;
use crate::dialects::{self, UsedRule};
use crate::rules::{EARLIER, EARLIER_PATH, LOADED, ON_DISK, OVERWRITTEN, PROJECT_CHECK};

pub(super) fn run(name: Option<&str>, format: Format) -> Result<Exit> {
    let report = commands::explain(name)?;
    let text = if name.is_some() { page } else { index };
    output::report(format, &report, || text(&report.rules))
}

/// A line for each name.
fn index(rules: &[UsedRule]) -> String {
    let mut index = String::new();
    for namesakes in rules.chunk_by(|a, b| a.rule.name == b.rule.name) {
        let rule = namesakes[0].rule;
        index += &format!("{:<26}{:<9}{}\n", rule.name, rule.severity.name(), rule.summary());
    }
    index
}

/// The Markdown for the rules of one name.
pub fn page(rules: &[UsedRule]) -> String {
    let mut page = format!("## {}\n", rules[0].rule.name);
    for UsedRule { rule, dialects } in rules {
        let is_general = dialects.len() == dialects::all().len();
        let dialects = if is_general { "every dialect".into() } else { dialects.join(", ") };
        page += &format!("\n**{}** in {dialects}. {}\n", rule.severity.name(), rule.explanation);
        let example = &rule.example_in;
        let language = language_of(example.path);
        for &(path, text) in example.beside {
            page += &match path {
                EARLIER => code_block("As committed", language, text),
                LOADED => code_block("As the editor loaded it", language, text),
                ON_DISK => code_block("Now on disk", language, text),
                OVERWRITTEN => code_block("As an agent then wrote it", language, text),
                EARLIER_PATH => format!("\nIt was committed as `{text}`.\n"),
                PROJECT_CHECK => format!("\nThe project's check is `{}`.\n", text.trim_end()),
                _ if text.is_empty() => format!("\nThe project has a file `{path}`.\n"),
                _ => code_block(&format!("Given this `{path}`"), language_of(path), text),
            };
        }
        page += &code_block(&format!("Reported, in `{}`", example.path), language, rule.bad);
        page += &code_block("Fixed", language, rule.good);
    }
    page
}

fn language_of(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("json") => "json",
        Some("md") => "markdown",
        _ => "text",
    }
}

fn code_block(caption: &str, language: &str, code: &str) -> String {
    let fence = if code.contains("```") { "````" } else { "```" };
    // Conflict markers at the margin would look like a real conflict to git.
    let indent = if code.starts_with("<<<") { " " } else { "" };
    let mut block = format!("\n{caption}:\n\n{fence}{language}\n");
    for line in code.split_inclusive('\n') {
        block += indent;
        block += line;
    }
    block + fence + "\n"
}
