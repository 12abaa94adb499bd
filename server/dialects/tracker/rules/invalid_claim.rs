use super::{TRACKER, items};
use crate::dialects::tracker::edits::{keep_claim_words, remove_tag};
use crate::dialects::tracker::item::{self, Claim};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{Action, DialectRule, IncomingKind, Report, Severity, TaskIndex};
use crate::text::words::excerpt;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "invalid-claim",
    severity: Severity::Error,
    explanation: "A claim tag is malformed, dated in the future, or on an item that can't be claimed or \
        has another claim tag. The form is `[CLAIMED:owner:YYYY-MM-DDTHH:mm]`, perhaps with an offset such \
        as `+01:00`, on an item that can be done now. An editor also reports your claim when someone \
        else's reaches the file on disk before yours is saved.",
    example_in: TRACKER,
    bad: "- [x] [CLAIMED:7c1e90ab:2026-03-02T09:15] Retry uploads\n",
    good: "- [x] Retry uploads\n",
    check,
};

const FORM: &str = "[CLAIMED:owner:YYYY-MM-DDTHH:mm]";

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        let Some((first, further)) = item.claims.split_first() else { continue };
        if let Some(message) = fault(cx, task, first).or_else(|| rivalry(cx, task)) {
            report.add(first.span, message).offer_with(|| [removal(cx, task, first)]);
        }
        for claim in further {
            let message =
                fault(cx, task, claim).unwrap_or("This item is claimed twice; keep one claim".into());
            report
                .add(claim.span, message)
                .offer_with(|| [removal(cx, task, claim)])
                .relate(first.span, "The first claim");
        }
    }
}

fn removal(cx: &TrackerCx, task: TaskIndex, claim: &Claim) -> Action {
    let mut edits = vec![remove_tag(cx, claim.span)];
    keep_claim_words(cx, task, &[*claim], &mut edits);
    Action::new("Remove the claim", edits)
}

/// What is wrong with a claim, whatever other claims there are.
fn fault(cx: &TrackerCx, task: TaskIndex, claim: &Claim) -> Option<String> {
    if claim.held.is_none() {
        let written = excerpt(&cx.text[claim.span]);
        return Some(format!("`{written}` is not of the form `{FORM}`; correct or remove it"));
    }
    if claim.is_postdated(cx) {
        return Some("This claim is dated in the future, so it does not hold; correct or remove it".into());
    }
    if cx.task(task).state.is_finished() {
        return Some("This item is finished, so it can't be claimed; remove the claim".into());
    }
    if !item::can_hold_claim(cx, task) {
        return Some(
            "This item waits on someone else or recurs, so it can't be claimed; remove the claim".into(),
        );
    }
    None
}

fn rivalry(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    let own = item::fresh_lease(cx, task)?;
    let change = cx.change_on_disk(task)?;
    if !matches!(change, IncomingKind::Claimed(owner) if owner != own.owner) {
        return None;
    }
    Some(format!(
        "On disk this item is {}; merge the changes on disk, and release your claim",
        change.words()
    ))
}
