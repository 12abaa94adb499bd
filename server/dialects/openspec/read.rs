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
/// An id may have another change's name beside it.
fn read_dependencies(text: &str, line: &str, task: TaskIndex, plan: &mut Plan) {
    let Some(found) = pattern!(r"\s\(depends\s+on\s+([^)]+)\)").captures(line) else { return };
    let list = found.get(1).map_or("", |list| list.as_str());
    plan.dependency_texts.push((task, text.span_of(list)));
    let entry = pattern!(r"^(?:[a-z0-9]+(?:-[a-z0-9]+)*[/\s]+)?([0-9]+(?:\.[0-9]+[a-z]?)+)$");
    let Some(entries) = list.split(',').map(|it| entry.captures(it.trim())).collect::<Option<Vec<_>>>()
    else {
        return;
    };
    for id in entries.iter().filter(|found| found[0] == found[1]) {
        let id = text.span_of(&id[1]);
        plan.dependencies.push(Dependency::new(task, id, Target::Id(id)));
    }
}
