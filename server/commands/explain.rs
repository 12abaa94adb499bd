//! `explain`: the rules of one name, or all of them.

use anyhow::{Result, bail};
use serde::{Serialize, Serializer};

use crate::dialects::{self, UsedRule};
use crate::text::words::{nearest, quoted};

#[derive(Serialize)]
pub struct ExplainReport {
    #[serde(serialize_with = "serialize_rules")]
    pub rules: Vec<UsedRule>,
}

pub fn explain(name: Option<&str>) -> Result<ExplainReport> {
    let all = dialects::rules();
    let Some(name) = name else { return Ok(ExplainReport { rules: all }) };
    let rules: Vec<UsedRule> = all.iter().filter(|used| used.rule.name == name).cloned().collect();
    if !rules.is_empty() {
        return Ok(ExplainReport { rules });
    }
    match nearest(name, all.iter().map(|used| used.rule.name)) {
        Some(likely) => bail!("there is no rule {}; did you mean {likely}?", quoted(name)),
        None => bail!("there is no rule {}; `planls explain` lists the rules", quoted(name)),
    }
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
