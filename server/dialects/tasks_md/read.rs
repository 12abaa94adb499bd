//! Reading priorities, ids and blockers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::claim::Claim;
use super::{BLOCKED, DIALECT, TasksMd};
use crate::dialects::shared::boxes;
use crate::model::{Dependency, Files, Place, Plan, State, Target, Task};
use crate::syntax::{Document, Kind, Node};
use crate::text::words::{folded, pattern};
use crate::text::{ListIndex, SpanOf};

pub(super) fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, TasksMd) {
    let text = doc.as_str();
    let mut plan = boxes::read_nested(doc, DIALECT.markers, |plan, mut task| {
        if let Some(section) = plan.groups.last() {
            task.priority = priority_in(&text[section.name]);
        }
        read_own_lines(doc, &mut task);
        plan.push(task);
    });
    plan.dependencies = blockers(doc, &plan);
    (plan.finish(doc), TasksMd)
}

/// The priority of a heading such as `## P1` or `## P1 — Important`.
pub fn priority_of(text: &str, node: &Node) -> Option<u8> {
    if node.kind == Kind::Heading(2) { priority_in(&text[node.body()]) } else { None }
}

fn priority_in(heading: &str) -> Option<u8> {
    pattern!(r"^[^0-9A-Za-z]*[Pp]([0-3])(?:$|[\s:*])").captures(heading)?[1].parse().ok()
}

fn read_own_lines(doc: &Document, task: &mut Task) {
    let text = doc.as_str();
    if let Some(node) = task.node
        && let Some(claim) = Claim::read(text, &doc.nodes()[node])
    {
        task.title = text.span_of(text[task.title.start..claim.tag.start].trim_end());
        if task.state == State::Open {
            task.state = State::Active;
        }
    }
    if let Some(id) = field(doc, task, "ID").and_then(|value| value.split_whitespace().next()) {
        let id = id.trim_matches('`');
        task.id = id.into();
        task.id_span = Some(text.span_of(id));
    }
    let is_reason = |value: &str| !matches!(folded(value).as_str(), "" | "no" | "none" | "false");
    if !task.state.is_finished() && field(doc, task, BLOCKED).is_some_and(is_reason) {
        task.state = State::Blocked;
    }
}

fn field<'a>(doc: &'a Document, task: &Task, name: &str) -> Option<&'a str> {
    Some(doc.field(task.node?, &[name])?.field_value(doc.as_str()))
}

/// A blocker is named by its id, or by its title in quotes. A blocker that is gone from the file is finished.
fn blockers(doc: &Document, plan: &Plan) -> Vec<Dependency> {
    let text = doc.as_str();
    let ids: FxHashSet<&str> = plan.tasks.iter().map(|task| task.id.as_str()).collect();
    let titles: FxHashMap<String, _> =
        plan.tasks.iter_enumerated().map(|(at, task)| (folded(&text[task.title]), at)).collect();
    let entry = pattern!(r#""(?<title>[^"]+)"|(?:^|,)[\s`]*(?<id>[^\s,`;()]+)"#);
    let mut dependencies = Vec::new();
    for (index, task) in plan.tasks.iter_enumerated() {
        for found in entry.captures_iter(field(doc, task, "Blocked by").unwrap_or_default()) {
            if let Some(id) = found.name("id")
                && ids.contains(id.as_str())
            {
                let id = text.span_of(id.as_str());
                dependencies.push(Dependency::new(index, id, Target::Id(id)));
            } else if let Some(title) = found.name("title")
                && let Some(&blocker) = titles.get(&folded(title.as_str()))
            {
                let target = Target::Tasks(blocker..blocker.plus(1));
                dependencies.push(Dependency::new(index, text.span_of(&found[0]), target));
            }
        }
    }
    dependencies
}
