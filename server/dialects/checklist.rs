//! A `tasks.md` of no known system: boxes are counted, and nothing else is asked of it.

use super::{boxes, lifecycle};
use crate::model::{Cx, Dialect, Files, Marker, Place, Plan, Rank, Rule, Status};
use crate::syntax::Document;

pub struct Checklist;

impl Dialect for Checklist {
    fn name(&self) -> &'static str {
        "checklist"
    }

    fn markers(&self) -> &'static [Marker] {
        lifecycle::MARKERS
    }

    fn read(&self, doc: &Document, _: &Place, _: &dyn Files) -> Plan {
        boxes::read_nested(doc, self.markers(), |_, _| true).finish(doc.as_str(), ())
    }

    fn rules(&self) -> Vec<&'static Rule> {
        crate::rules::MARKERS.to_vec()
    }

    fn status(&self, cx: &Cx) -> Status {
        if cx.plan.is_open() {
            Status::new("In progress", Rank::Ready, boxes::next_up(cx))
        } else if cx.plan.tasks.is_empty() {
            Status::new("No tasks", Rank::Idle, "the file holds no boxes")
        } else {
            Status::new("Done", Rank::Idle, "every box is ticked or skipped")
        }
    }
}
