use super::TRACKER;
use crate::dialects::tracker::section::{self, MAIN_LEVEL, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Report, Severity};
use crate::text::Span;
use crate::text::words::excerpt;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "duplicate-section",
    severity: Severity::Error,
    explanation: "A section such as Progress or Completed appears twice. planls edits only the first, so \
        the second goes out of date unnoticed.",
    example_in: TRACKER,
    bad: "## Progress\n(none)\n## Completed\n## Completed\n",
    good: "## Progress\n(none)\n## Completed\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    let mut firsts: Vec<(Purpose, Span)> = Vec::new();
    for (group, section) in cx.plan.groups.iter().zip(section::all(cx)) {
        let may_repeat = matches!(section.purpose, Purpose::Optional | Purpose::Notes);
        if !section.names_purpose || section.level != MAIN_LEVEL || may_repeat {
            continue;
        }
        let Some(&(_, first)) = firsts.iter().find(|(purpose, _)| *purpose == section.purpose) else {
            firsts.push((section.purpose, group.name));
            continue;
        };
        let name = excerpt(&cx.text[group.name]);
        report
            .add(group.name, format!("This is a second `{name}` section; merge it into the first"))
            .relate(first, "The first one");
    }
}
