//! Reading a change's tasks.

use super::DIALECT;
use crate::dialects::shared::boxes;
use crate::dialects::shared::dotted_id::NumberedTitle;
use crate::model::{Dependency, Plan, Target, TaskIndex};
use crate::syntax::Document;
use crate::text::SpanOf;
use crate::text::words::pattern;

pub fn plan(doc: &Document) -> Plan {
    let text = doc.as_str();
    let plan = boxes::read_nested(doc, DIALECT.markers, |plan, mut task| {
        // An id has two numbers or more.
        if let Some(numbered) = NumberedTitle::read(&text[task.title])
            && numbered.id.contains('.')
        {
            numbered.assign_to(&mut task, text);
        }
        let line = doc.nodes()[task.node.expect("a task in Markdown")].wrapped_text();
        let index = plan.push(task);
        read_dependencies(text, &text[line], index, plan);
    });
    plan.finish(doc)
}

/// OpenSpec has no syntax for these, so only a bracket with nothing but ids counts: `(depends on 1.1, 2.3)`.
fn read_dependencies(text: &str, line: &str, task: TaskIndex, plan: &mut Plan) {
    let clause = pattern!(r" \(depends on ((?:[0-9]+(?:\.[0-9]+[a-z]?)+(?:, )?)+)\)");
    let Some(found) = clause.captures(line) else { return };
    for id in found[1].split_terminator(", ") {
        let id = text.span_of(id);
        plan.dependencies.push(Dependency::new(task, id, Target::Id(id)));
    }
}
