//! A rule's page, which is also its part of the rule reference.

use std::fmt::Write;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::arguments::Format;
use super::{Exit, output};
use crate::dialects::{self, UsedRule};
use crate::text::words::{nearest, quoted};

pub(super) fn run(name: Option<&str>, format: Format) -> Result<Exit> {
    let all = dialects::rules();
    let chosen: Vec<UsedRule> = all
        .iter()
        .filter(|UsedRule { rule, .. }| name.is_none_or(|name| rule.name == name))
        .cloned()
        .collect();
    if let Some(name) = name.filter(|_| chosen.is_empty()) {
        let likely = nearest(name, all.iter().map(|UsedRule { rule, .. }| rule.name))
            .map(|likely| format!("did you mean {likely}?"));
        bail!(
            "there is no rule {}; {}",
            quoted(name),
            likely.unwrap_or("`planls explain` lists them".into())
        );
    }
    let as_json = |UsedRule { rule, dialects }: &UsedRule| json!({ "name": rule.name, "severity": rule.severity.name(), "dialects": dialects, "explanation": rule.explanation, "bad": rule.example.bad, "good": rule.example.good });
    match format {
        Format::Json => {
            output::json(&json!({ "rules": chosen.iter().map(as_json).collect::<Value>() }), false)
        }
        Format::Text if name.is_some() => output::print(&page(&chosen)),
        Format::Text => {
            let line = |same: &[UsedRule]| {
                format!(
                    "{:<26}{:<9}{}\n",
                    same[0].rule.name,
                    same[0].rule.severity.name(),
                    same[0].rule.summary()
                )
            };
            output::print(&all.chunk_by(|a, b| a.rule.name == b.rule.name).map(line).collect::<String>())
        }
    }
}

/// The Markdown for the rules of one name.
pub fn page(rules: &[UsedRule]) -> String {
    let mut page = format!("## {}\n", rules[0].rule.name);
    for UsedRule { rule, dialects } in rules {
        let dialects = if dialects.len() == dialects::all().len() {
            "every dialect".into()
        } else {
            dialects.join(", ")
        };
        _ = write!(page, "\n**{}** in {dialects}. {}\n", rule.severity.name(), rule.explanation);
        let language = if rule.example.path.ends_with(".json") { "json" } else { "markdown" };
        let earlier = rule
            .example
            .beside
            .iter()
            .find(|(path, _)| *path == crate::rules::EARLIER)
            .map(|(_, text)| ("As committed".to_owned(), *text));
        for (lead, text) in earlier.into_iter().chain([
            (format!("Reported, in `{}`", rule.example.path), rule.example.bad),
            ("Mended".into(), rule.example.good),
        ]) {
            let fence = if text.contains("```") { "````" } else { "```" };
            // Conflict markers at the margin would look like a real conflict to git.
            let text = if text.starts_with("<<<") {
                text.lines().map(|line| format!(" {line}\n")).collect()
            } else {
                text.to_owned()
            };
            _ = write!(page, "\n{lead}:\n\n{fence}{language}\n{text}{fence}\n");
        }
    }
    page
}
