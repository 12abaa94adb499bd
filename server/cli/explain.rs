//! A rule's page, which is also its part of the rule reference.

use anyhow::{Result, bail};
use serde::Serialize;

use super::arguments::Format;
use super::{Exit, output};
use crate::dialects::{self, UsedRule};
use crate::rules::{EARLIER, LOADED, ON_DISK};
use crate::text::words::{nearest, quoted};

#[derive(Serialize)]
struct ExplainJson<'a> {
    rules: Vec<RuleJson<'a>>,
}

#[derive(Serialize)]
struct RuleJson<'a> {
    name: &'a str,
    severity: &'a str,
    dialects: &'a [&'a str],
    explanation: &'a str,
    bad: &'a str,
    good: &'a str,
}

impl<'a> RuleJson<'a> {
    fn new(UsedRule { rule, dialects }: &'a UsedRule) -> Self {
        Self {
            name: rule.name,
            severity: rule.severity.name(),
            dialects,
            explanation: rule.explanation,
            bad: rule.example.bad,
            good: rule.example.good,
        }
    }
}

pub(super) fn run(name: Option<&str>, format: Format) -> Result<Exit> {
    let rules = match name {
        Some(name) => rules_named(name)?,
        None => dialects::rules(),
    };
    match format {
        Format::Json => {
            output::json(&ExplainJson { rules: rules.iter().map(RuleJson::new).collect() }, false)
        }
        Format::Text if name.is_some() => output::print(&page(&rules)),
        Format::Text => output::print(&index(&rules)),
    }
}

fn rules_named(name: &str) -> Result<Vec<UsedRule>> {
    let all = dialects::rules();
    let named: Vec<UsedRule> = all.iter().filter(|used| used.rule.name == name).cloned().collect();
    if !named.is_empty() {
        return Ok(named);
    }
    match nearest(name, all.iter().map(|used| used.rule.name)) {
        Some(likely) => bail!("there is no rule {}; did you mean {likely}?", quoted(name)),
        None => bail!("there is no rule {}; `planls explain` lists them", quoted(name)),
    }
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
        let example = &rule.example;
        let language = if example.path.ends_with(".json") { "json" } else { "markdown" };
        for (version, caption) in [(EARLIER, "As committed"), (LOADED, "As loaded"), (ON_DISK, "Now on disk")]
        {
            if let Some(text) = example.text_beside(version) {
                page += &code_block(caption, language, text);
            }
        }
        page += &code_block(&format!("Reported, in `{}`", example.path), language, example.bad);
        page += &code_block("Mended", language, example.good);
    }
    page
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
