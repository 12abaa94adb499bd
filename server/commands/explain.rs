//! `explain`: the rules of one name, or all of them.

use anyhow::Result;
use serde::{Serialize, Serializer};

use crate::dialects::{self, UsedRule};
use crate::workspace::rules_named;

#[derive(Serialize)]
pub struct ExplainReport {
    #[serde(serialize_with = "serialize_rules")]
    pub rules: Vec<UsedRule>,
}

pub fn explain(name: Option<&str>) -> Result<ExplainReport> {
    let rules = match name {
        Some(name) => rules_named(name)?,
        None => dialects::rules(),
    };
    Ok(ExplainReport { rules })
}

fn serialize_rules<S: Serializer>(rules: &[UsedRule], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rules.iter().map(|UsedRule { rule, dialects }| {
        serde_json::json!({
            "name": rule.name,
            "severity": rule.severity.name(),
            "dialects": dialects,
            "explanation": rule.explanation,
            "bad": rule.bad,
            "good": rule.good,
        })
    }))
}
