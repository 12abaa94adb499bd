use super::{TRACKER, items};
use crate::dialects::tracker::{Tracker, TrackerCx, item};
use crate::model::{DialectRule, Report, Severity};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "stale-claim",
    severity: Severity::Warning,
    explanation: "A claim is older than `claim-ttl`. Its holder has probably stopped, and anyone may \
        take the item over.",
    example_in: TRACKER,
    bad: "- [ ] [CLAIMED:7c1e90ab:2020-01-09T10:00] Retry uploads\n",
    good: "- [ ] Retry uploads\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        // `invalid-claim` reports a second claim.
        if item.claims.len() != 1 {
            continue;
        }
        // The claim may have been refreshed, taken over or finished in another worktree.
        if cx.holder(task).is_some() {
            continue;
        }
        let Some(lease) = item::lease(cx, task).filter(|lease| !lease.is_fresh(cx)) else { continue };
        let claimed = lease.describe(cx);
        let message =
            format!("This item was {claimed}, and the claim has lapsed; take it over or release it");
        report.add(lease.span, message).offer_with(|| cx.claim_actions(task));
    }
}
