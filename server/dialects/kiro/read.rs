//! Reading a spec's `tasks.md`.

use super::references;
use crate::dialects::shared::dotted_id::{self, NumberedTitle};
use crate::dialects::shared::list;
use crate::model::{Citation, Dependency, Marker, Plan, Role, Target, Task};
use crate::syntax::Document;
use crate::text::SpanOf;
use crate::text::words::pattern;

/// `prefixes` may stand in front of a requirement's number.
pub fn read_tasks(doc: &Document, markers: &[Marker], prefixes: &[String]) -> Plan {
    let text = doc.as_str();
    let mut plan = list::read(doc, markers, |plan, task| add_task(text, task, plan));
    for reference in references::read(doc, prefixes) {
        if let Some(task) = plan.task_at(reference.first.span.start, text) {
            plan.citations.push(Citation { task, ..reference });
        }
    }
    read_dependencies(doc, &mut plan);
    plan.finish(doc)
}

fn add_task(text: &str, mut task: Task, plan: &mut Plan) {
    if task.is_heading() {
        plan.push(task);
        return;
    }
    if let Some(title) = behind_star(&text[task.marker.end..task.title.end]) {
        task.role = Role::Optional;
        task.title = text.span_of(title.trim_start());
    }
    if task.parent.is_some_and(|parent| plan.tasks[parent].role == Role::Optional) {
        task.role = Role::Optional;
    }
    if let Some(numbered) = NumberedTitle::read(&text[task.title]) {
        numbered.assign_to(&mut task, text);
    }
    plan.push(task);
}

/// One star right behind the box makes a task optional. Two start a bold title.
fn behind_star(behind_box: &str) -> Option<&str> {
    let title = behind_box.strip_prefix('*').or(behind_box.strip_prefix("\\*"))?;
    if title.starts_with('*') { None } else { Some(title) }
}

/// Reads each `_Depends: 1.1, 2_`.
fn read_dependencies(doc: &Document, plan: &mut Plan) {
    let text = doc.as_str();
    for field in pattern!(r"_Depends:([^\r\n]*)").captures_iter(text) {
        let list = text.span_of(&field[1]);
        let Some(task) = plan.task_at(list.start, text) else { continue };
        if doc.outline().is_verbatim(list.start) {
            continue;
        }
        for entry in text[list].split(',') {
            if let Some(id) = dotted_id::leading(entry.trim_start_matches([' ', '_'])) {
                let id = text.span_of(id);
                plan.dependencies.push(Dependency::new(task, id, Target::Id(id)));
            }
        }
    }
    // A parent's field may stand below its children.
    plan.dependencies.sort_by_key(|dependency| dependency.task);
}
