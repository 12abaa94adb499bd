//! Reading a plan's numbered steps.

use super::Turbo;
use super::front_matter::FrontMatter;
use crate::dialects::shared::locate::is_named;
use crate::dialects::shared::sections::section;
use crate::model::{Files, Place, Plan, Role, State, Task};
use crate::syntax::{Derived, Document, NodeIndex};
use crate::text::words::split_digits;
use crate::text::{SpanOf, indices};

pub fn read(doc: &Document, place: &Place, _: &dyn Files) -> (Plan, Turbo) {
    let front_matter = FrontMatter::derive(doc);
    let state = if front_matter.status() == Some("done") { State::Done } else { State::Open };
    let mut plan = Plan::of(doc);
    // Steps have no boxes, so none can be missing or hidden.
    plan.hidden.clear();
    if let Some((_, steps)) = section(doc, |words| words.starts_with("implementation steps")) {
        let outline = doc.outline();
        for index in indices(outline.first_from(steps.start)..outline.first_from(steps.end)) {
            if let Some(step) = read_step(doc, index, state) {
                plan.push(step);
            }
        }
    }
    let is_shell = front_matter.has_shell_type || is_named(place.home(), "shells");
    (plan.finish(doc), Turbo { front_matter, is_shell })
}

fn read_step(doc: &Document, index: NodeIndex, state: State) -> Option<Task> {
    let text = doc.as_str();
    let node = &doc.nodes()[index];
    let (number, _) = split_digits(&text[node.bullet()]);
    if !node.is_item() || node.depth > 0 || number.is_empty() {
        return None;
    }
    Some(Task {
        id: number.into(),
        id_span: Some(text.span_of(number)),
        title: text.span_of(text[node.text()].trim_matches('*')),
        role: Role::Uncounted,
        ..Task::at(index, node, state)
    })
}
