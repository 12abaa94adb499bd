//! A rule's page, which is also its part of the rule reference.

use std::fmt::Write;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::arguments::Format;
use super::{Exit, output};
use crate::dialects;
use crate::model::Rule;
use crate::text::words::{nearest, quoted};

pub type Used = (&'static Rule, Vec<&'static str>);

pub(super) fn run(name: Option<&str>, format: Format) -> Result<Exit> {
    let all = dialects::rules();
    let chosen: Vec<Used> =
        all.iter().filter(|(rule, _)| name.is_none_or(|name| rule.name == name)).cloned().collect();
    if let Some(name) = name.filter(|_| chosen.is_empty()) {
        let likely = nearest(name, all.iter().map(|(rule, _)| rule.name))
            .map(|likely| format!("did you mean {likely}?"));
        bail!(
            "there is no rule {}; {}",
            quoted(name),
            likely.unwrap_or("`planls explain` lists them".into())
        );
    }
    let as_json = |(rule, dialects): &Used| json!({ "name": rule.name, "severity": rule.severity.name(), "dialects": dialects, "explanation": rule.explanation, "bad": rule.example.bad, "good": rule.example.good });
    match format {
        Format::Json => {
            output::json(&json!({ "rules": chosen.iter().map(as_json).collect::<Value>() }), false)
        }
        Format::Text if name.is_some() => output::print(&page(&chosen)),
        Format::Text => {
            let line = |same: &[Used]| {
                format!("{:<26}{:<9}{}\n", same[0].0.name, same[0].0.severity.name(), same[0].0.summary())
            };
            output::print(&all.chunk_by(|a, b| a.0.name == b.0.name).map(line).collect::<String>())
        }
    }
}

/// The Markdown for the rules of one name.
pub fn page(rules: &[Used]) -> String {
    let mut page = format!("## {}\n", rules[0].0.name);
    for (rule, dialects) in rules {
        let dialects =
            if dialects.len() == dialects::ALL.len() { "every dialect".into() } else { dialects.join(", ") };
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
