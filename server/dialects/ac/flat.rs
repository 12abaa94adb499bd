//! A single file in `.ac/plans/` is older than any known schema. Its steps are headings or bold lines.

use super::DIALECT;
use super::read::Ac;
use crate::dialects::shared::headings::{self, Style};
use crate::dialects::shared::locate::is_named;
use crate::dialects::shared::tracking;
use crate::model::{Cx, Offered, Place, Plan, Rank, Status};
use crate::syntax::Document;

const STYLE: Style = Style { labels: &["step"], takes_bold_lines: true, ..Style::TASKS };

pub fn is_flat(place: &Place) -> bool {
    place.root == place.main && place.main.parent().is_some_and(|folder| is_named(folder, "plans"))
}

pub fn read(doc: &Document) -> (Plan, Ac) {
    (headings::read_plain(doc, headings::find(doc, &STYLE, DIALECT.markers)), Ac::default())
}

pub fn status(cx: &Cx) -> Status {
    if tracking::has_begun(cx) {
        return tracking::tracked(cx);
    }
    let rank = if cx.plan.tasks.is_empty() { Rank::Idle } else { Rank::Ready };
    let reason = "the plan is in an old format that does not record progress";
    Status { offered: Offered::WhereNamed, ..Status::new("Unknown", rank, reason) }
}
