use super::TRACKER;
use crate::dialects::tracker::tidy::archive;
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{ArchivePeriod, DialectRule, Report, Severity};
use crate::text::Span;
use crate::text::words::counted;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "archive-due",
    severity: Severity::Hint,
    explanation: "The Completed section holds entries from before this month, or this week if so configured. \
        `planls tidy` moves them to `.bak/`.",
    example_in: TRACKER,
    bad: "## Progress\n(none)\n## Completed\n- 2020-01-09 10:00 — Log errors\n",
    good: "## Progress\n(none)\n## Completed\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    let due = archive::due(cx);
    let Some(&first) = due.first() else { return };
    let start = cx.task(first).marker.start;
    let date = Span::new(start, start + "YYYY-MM-DD".len());
    let entries = counted(due.len(), "entry");
    let period = match cx.facts.settings.archive_period {
        ArchivePeriod::Monthly => "month",
        ArchivePeriod::Weekly => "week",
    };
    report.add(date, format!("{entries} from before this {period} can be archived; run `planls tidy`"));
}
