//! Reading the roadmap's tasks.

use std::sync::Arc;

use super::{Architext, STATUSES, schema};
use crate::model::{Dependency, Files, Place, Plan, State, Target, Task};
use crate::syntax::json::{self, Json};
use crate::syntax::{Derived, Document, SyntaxError};
use crate::text::Span;

pub struct Parsed {
    pub json: Result<Json, SyntaxError>,
}

impl Derived for Parsed {
    fn derive(doc: &Document) -> Self {
        Self { json: json::parse(doc.as_str()) }
    }
}

pub fn parsed(doc: &Document) -> Arc<Parsed> {
    doc.derived()
}

pub(super) fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, Architext) {
    let mut plan = Plan::default();
    match &parsed(doc).json {
        Ok(roadmap) if schema::is_nested(roadmap) => {
            for phase in roadmap.list("phases") {
                let name = phase.get("name").unwrap_or(phase).focus();
                plan.open_group(name, phase.span.start, doc.as_str());
                read_tasks(phase, &mut plan);
            }
        }
        Ok(roadmap) => read_tasks(roadmap, &mut plan),
        Err(_) => {}
    }
    (plan.finish(doc), Architext)
}

fn read_tasks(holder: &Json, plan: &mut Plan) {
    for object in holder.list("tasks") {
        let task = plan.push(read_task(object));
        for entry in object.list("deps") {
            if let Some(id) = entry.as_str()
                && !id.is_empty()
            {
                let target = Target::Decoded(inside_quotes(entry), id.into());
                plan.dependencies.push(Dependency::new(task, entry.span, target));
            }
        }
    }
}

fn read_task(object: &Json) -> Task {
    let nowhere = Span::at(object.span.start);
    Task {
        span: object.span,
        marker: string_span(object, "status").unwrap_or(nowhere),
        title: string_span(object, "title").unwrap_or(nowhere),
        decoded_title: object.string("title").map(Box::from),
        id: object.string("id").unwrap_or_default().into(),
        id_span: string_span(object, "id"),
        state: state_named(object.string("status").unwrap_or_default()),
        ..Task::default()
    }
}

fn state_named(status: &str) -> State {
    match STATUSES.iter().find(|(name, _)| *name == status) {
        Some((_, state)) => *state,
        None => State::Unknown,
    }
}

pub fn string_span(object: &Json, key: &str) -> Option<Span> {
    let value = object.get(key)?;
    if value.as_str().is_some() { Some(inside_quotes(value)) } else { None }
}

fn inside_quotes(string: &Json) -> Span {
    Span::new(string.span.start + 1, string.span.end - 1)
}
