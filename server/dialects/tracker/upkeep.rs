//! Where an editor offers the commands that rewrite the whole tracker.

use crate::model::{Cx, Finding, Upkeep, UpkeepStep};
use crate::text::line_at;

/// The offers stand on the headings, and Archive on its finding too.
pub fn at(cx: &Cx, findings: &[Finding], offset: usize) -> Vec<Upkeep> {
    let mut offers = Vec::new();
    if !cx.plan.conflicts.is_empty() {
        return offers;
    }
    let line = line_at(cx.viewed.doc.as_str(), offset).whole();
    let is_on_heading = cx.plan.groups.binary_search_by_key(&line.start, |group| group.span.start).is_ok();
    if let Some(due) = findings.iter().position(|finding| finding.rule.name == "archive-due")
        && (is_on_heading || line.contains(findings[due].span.start))
    {
        offers.push(Upkeep { step: UpkeepStep::Archive, title: "Archive old entries", fixes: Some(due) });
    }
    if is_on_heading {
        offers.push(Upkeep { step: UpkeepStep::Tidy, title: "Tidy the tracker", fixes: None });
        if may_cite_tickets(cx) {
            offers.push(Upkeep { step: UpkeepStep::Sync, title: "Sync with GitHub", fixes: None });
        }
    }
    offers
}

fn may_cite_tickets(cx: &Cx) -> bool {
    cx.plan.tasks.iter().any(|task| task.holds_open() && cx.text[task.title].contains('#'))
}
