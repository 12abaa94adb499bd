//! What a change broke: the errors and warnings of a plan that it did not have before.

use rustc_hash::FxHashMap;

use crate::analysis::check;
use crate::model::{Cx, Earlier, Finding, TaskIndex};
use crate::rules::{statistics_drift, unreadable_file};
use crate::text::line_at;
use crate::text::words::folded;

/// What tells a finding from others of its rule in both versions, the surest sign first.
#[derive(Clone, Copy)]
enum Sign {
    MessageAndLine,
    Line,
    Message,
    Task,
}

/// A finding's rule and one of its signs.
type Key = (&'static str, String);

/// The new findings in the viewed file. `earlier` views the same file.
pub fn caused(cx: &Cx, earlier: &Earlier) -> Vec<Finding> {
    // A file in conflict shows neither its faults nor which of its lines count.
    if !earlier.cx.plan.conflicts.is_empty() || !unreadable_file::RULE.run(&earlier.cx).is_empty() {
        return Vec::new();
    }
    let mut findings = check::faults(&Cx { earlier: Some(earlier), ..*cx });
    // Whoever ticks by hand brings the counters up to date afterwards.
    if cx.plan.counts != earlier.cx.plan.counts {
        findings.retain(|finding| !finding.rule.is(&statistics_drift::RULE));
    }
    if earlier.is_newly_archived {
        findings.retain(Finding::is_of_comparison);
    }
    if findings.iter().all(Finding::is_of_comparison) {
        return findings;
    }
    let mut older = check::faults(&earlier.cx);
    for sign in [Sign::MessageAndLine, Sign::Line, Sign::Message, Sign::Task] {
        let mut unpaired: FxHashMap<Key, Vec<Finding>> = FxHashMap::default();
        for finding in older {
            let task = task_of(&earlier.cx, &finding).and_then(|task| earlier.pairs.successors[task]);
            unpaired.entry(key(sign, &earlier.cx, &finding, task)).or_default().push(finding);
        }
        findings.retain(|finding| match unpaired.get_mut(&key(sign, cx, finding, task_of(cx, finding))) {
            Some(same) => same.pop().is_none(),
            None => true,
        });
        older = unpaired.into_values().flatten().collect();
    }
    findings
}

fn task_of(cx: &Cx, finding: &Finding) -> Option<TaskIndex> {
    if cx.views_main() { cx.plan.task_at(finding.span.start, cx.text) } else { None }
}

/// `task` is the finding's task in the new version.
fn key(sign: Sign, cx: &Cx, finding: &Finding, task: Option<TaskIndex>) -> Key {
    let line = || folded(line_at(cx.viewed.doc.as_str(), finding.span.start).text);
    let value = match sign {
        Sign::MessageAndLine => format!("{}\n{}", finding.message, line()),
        Sign::Line => line(),
        Sign::Message => finding.message.clone(),
        Sign::Task => format!("{:?}", task.map(usize::from)),
    };
    (finding.rule.name, value)
}
