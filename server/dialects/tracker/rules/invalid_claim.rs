use super::{TRACKER, items};
use crate::dialects::tracker::edits::{claim, remove_tag};
use crate::dialects::tracker::item::{self, Lease};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, State};
use crate::text::words::excerpt;

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "invalid-claim",
        severity: Severity::Error,
        explanation: "A claim is malformed, doubled, or on an item that can't be claimed. The form is \
        `[CLAIMED:owner:YYYY-MM-DDTHH:mm]`, on an open or selfable item. In an editor it is also reported when a \
        rival's claim reaches the file on disk before yours is saved.",
        example: Example::new(
            TRACKER,
            "- [x] [CLAIMED:7c1e90ab:2026-03-02T09:15] Retry uploads\n",
            "- [x] Retry uploads\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        for (position, claim) in item.claims.iter().enumerate() {
            let rival = || {
                let own = item::fresh_lease(cx, task)?;
                claim::rival_on_disk(cx, task, |other: &Lease| other.is_fresh(cx) && other.owner != own.owner)
            };
            let fault = match cx.task(task).state {
                _ if claim.held.is_none() => format!(
                    "`{}` is not of the form `[CLAIMED:owner:YYYY-MM-DDTHH:mm]`; correct or remove it",
                    excerpt(&cx.text[claim.span])
                ),
                State::Done | State::Skipped => "A finished item holds no claim; remove it".into(),
                _ if !item::can_hold_claim(cx, task) => {
                    "Only open and selfable items can be claimed; remove the claim".into()
                }
                _ if position > 0 => "This item is claimed twice; keep one claim".into(),
                _ => match rival() {
                    Some(holder) => {
                        format!("On disk this item is {holder}; reload the file instead of saving over it")
                    }
                    None => continue,
                },
            };
            let finding = report.add(claim.span, fault).offer("Remove the claim", remove_tag(cx, claim.span));
            if position > 0 {
                finding.relate(item.claims[0].span, "The first claim");
            }
        }
    }
}
