//! What a roadmap or a `plan.json` asks of the work.

use super::evidence::is_done;
use super::read::parsed;
use crate::model::{Clause, ClauseKind};
use crate::syntax::Document;
use crate::syntax::json::Json;

pub fn of(doc: &Document) -> Vec<Clause> {
    let parsed = parsed(doc);
    let Ok(top) = &parsed.json else { return Vec::new() };
    let mut items: Vec<&Json> = top.list("tasks").iter().collect();
    for phase in top.list("phases") {
        items.extend(phase.list("tasks"));
    }
    if let Some(tests) = top.get("tests") {
        items.extend(tests.list("automated").iter().chain(tests.list("manual")));
    }
    let mut clauses = Vec::new();
    for item in items {
        // Only the items of a `plan.json` have this flag. Those of a roadmap are the tasks themselves.
        let key = if item.get("done").is_some() { "title" } else { "goal" };
        clauses.extend(clause(item, key, ClauseKind::Criterion));
    }
    for constraint in top.list("nfr") {
        clauses.extend(clause(constraint, "constraint", ClauseKind::Requirement));
    }
    let feature = top.string("featureName").unwrap_or_default();
    clauses.into_iter().map(|clause| Clause { heading: feature.into(), ..clause }).collect()
}

fn clause(object: &Json, key: &str, kind: ClauseKind) -> Option<Clause> {
    let value = object.get(key)?;
    Some(Clause {
        start: value.span.start,
        label: object.string("id").or(object.string("taskId")).map(str::to_owned),
        text: value.as_str()?.into(),
        kind: Some(kind),
        is_ticked: is_done(object),
        ..Clause::default()
    })
}
