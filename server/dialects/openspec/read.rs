//! Reading a change's tasks.

use super::{DIALECT, OpenSpec};
use crate::dialects::shared::boxes;
use crate::dialects::shared::dotted_id::NumberedTitle;
use crate::model::{Files, Place, Plan};
use crate::syntax::Document;

pub(super) fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, OpenSpec) {
    (plan(doc), OpenSpec)
}

pub fn plan(doc: &Document) -> Plan {
    let text = doc.as_str();
    let plan = boxes::read_nested(doc, DIALECT.markers, |plan, mut task| {
        // An id has two numbers or more.
        if let Some(numbered) = NumberedTitle::read(&text[task.title])
            && numbered.id.contains('.')
        {
            numbered.assign_to(&mut task, text);
        }
        plan.push(task);
    });
    plan.finish(text)
}
