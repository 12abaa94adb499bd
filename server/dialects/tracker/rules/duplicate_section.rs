use super::TRACKER;
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::words::excerpt;

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "duplicate-section",
        severity: Severity::Error,
        explanation: "One of the schema's sections stands twice. Edits use the first, so the second goes stale unseen.",
        example: Example::new(
            TRACKER,
            "## Progress\n(none)\n## Completed\n## Completed\n",
            "## Progress\n(none)\n## Completed\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    let mut firsts = Vec::new();
    for (group, section) in cx.plan.groups.iter().zip(section::all(cx)) {
        if !section.names_purpose
            || section.level != 2
            || matches!(section.purpose, Purpose::Optional | Purpose::Notes)
        {
            continue;
        }
        match firsts.iter().find(|(purpose, _)| *purpose == section.purpose) {
            Some(&(_, first)) => {
                let message =
                    format!("A second `{}` section; merge it into the first", excerpt(&cx.text[group.name]));
                report.add(group.name, message).relate(first, "The first one");
            }
            None => firsts.push((section.purpose, group.name)),
        }
    }
}
