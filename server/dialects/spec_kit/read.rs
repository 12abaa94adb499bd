//! Reading a feature's `tasks.md`.

use super::{DIALECT, LABELS, SpecKit, depends_on, id, requirements};
use crate::dialects::shared::{boxes, list};
use crate::model::{
    Citation, Dependency, Files, Label, Mention, Place, Plan, State, Target, Task, TaskIndex,
};
use crate::syntax::{self, Document};
use crate::text::words::pattern;
use crate::text::{Span, SpanOf};

pub(super) fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, SpecKit) {
    let text = doc.as_str();
    // Where a file has ids, a box without one is a check and no task.
    let needs_id = id::is_used_in(doc);
    let mut data = SpecKit { open_checks: 0 };
    let plan = list::read(doc, DIALECT.markers, |plan, mut task| {
        match id::leading(&text[task.title]) {
            _ if task.is_heading() => task.title = text.span_of(without_tags(&text[task.title])),
            Some(id) => assign_id(text, id, &mut task),
            None if needs_id => return count_check(&task, plan, &mut data),
            None => {}
        }
        add_task(doc, task, plan);
    });
    (plan.finish(doc), data)
}

fn assign_id(text: &str, id: &str, task: &mut Task) {
    let span = text.span_of(id);
    if id != id::PLACEHOLDER {
        task.id = id.into();
        task.id_span = Some(span);
    }
    let behind_id = text[span.end..task.title.end].trim_start_matches([']', '`']);
    task.title = text.span_of(without_tags(boxes::bare_title(behind_id)));
}

fn without_tags(mut title: &str) -> &str {
    while let Some((_, tag)) = syntax::marker(title)
        && (tag == "[P]" || tag.starts_with("[US"))
    {
        title = title[tag.len()..].trim_start();
    }
    title
}

/// A check below a task is one of its criteria.
fn count_check(check: &Task, plan: &mut Plan, data: &mut SpecKit) {
    let is_open = check.state == State::Open;
    if let Some(parent) = check.parent {
        plan.tasks[parent].criteria += 1;
        plan.tasks[parent].open_criteria += u32::from(is_open);
    } else if is_open {
        data.open_checks += 1;
    }
}

fn add_task(doc: &Document, mut task: Task, plan: &mut Plan) {
    let node = task.node.expect("a task in Markdown");
    let line = doc.nodes()[node].wrapped_text();
    task.is_parallel = is_parallel(&doc.as_str()[doc.nodes()[node].text()]);
    let index = plan.push(task);
    for list in depends_on::lists(doc, node) {
        read_dependencies(doc.as_str(), list, index, plan);
        plan.dependency_texts.push((index, doc.as_str().span_of(list)));
    }
    read_citations(doc.as_str(), line, index, plan);
}

fn is_parallel(line: &str) -> bool {
    line.contains("[P]") || line.contains("\\[P\\]")
}

/// Reads `T001, T003-T005`.
fn read_dependencies(text: &str, list: &str, task: TaskIndex, plan: &mut Plan) {
    let entry = pattern!(
        r"(?x) (?-u:\b)
        (?<first> T-?[0-9]{3,}[A-Za-z0-9]* (?: \.[0-9]+ | -[A-SU-Z](?-u:\b) )? (?: ['’′]+ (?-u:\B) )? )
        (?: \ ?[-–]\ ? (?<last> T[0-9]{3,}[A-Za-z0-9]* ) )?"
    );
    for found in entry.captures_iter(list) {
        let first = text.span_of(&found["first"]);
        let target = match found.name("last") {
            Some(last) => Target::Between(first, text.span_of(last.as_str())),
            None => Target::Id(first),
        };
        plan.dependencies.push(Dependency::new(task, text.span_of(&found[0]), target));
    }
}

fn read_citations(text: &str, line: Span, task: TaskIndex, plan: &mut Plan) {
    for mention in Mention::scan(text, line, LABELS) {
        if is_citation(text, mention) {
            plan.citations.push(Citation { task, first: mention, last: mention });
        }
    }
}

fn is_citation(text: &str, mention: Mention) -> bool {
    if mention.label.kind == Label::STORY {
        // A bare `US5` in a sentence may be a region, and `[US0]` marks work that serves no one story.
        let before = &text[..mention.span.start];
        let is_tag = ["[", "per ", ", "].iter().any(|lead| before.ends_with(lead));
        return is_tag && mention.label.number > 0;
    }
    !requirements::is_of_other_feature(text, mention)
}
