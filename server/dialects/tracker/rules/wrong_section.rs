use super::{TRACKER, items};
use crate::dialects::tracker::edits::relocation::{Destination, move_item, work_section};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{
    Action, ActionId, DialectRule, Example, Placement, Report, RuleInfo, Severity, State, Verb,
};
use crate::text::words::{pattern, quoted};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "wrong-section",
        severity: Severity::Warning,
        explanation: "Something stands where readers and tools do not look for it. That is open work in Completed, a \
        finished item in Hold, a `[REPEAT]` item outside REPEAT, or a heading for a PR in Progress or Hold.",
        example: Example::new(
            TRACKER,
            "## Progress\n(none)\n## Completed\n- [ ] Retry uploads\n",
            "## Progress\n- [ ] Retry uploads\n## Completed\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        let (own, purpose) = (cx.task(task), section::of(cx, task).purpose);
        if item.is_repeat && purpose != Purpose::Repeat {
            report
                .add(own.marker, format!("{} recurs; move it to REPEAT", cx.name(task)))
                .offer_with(|| move_action(cx, task, "REPEAT", Destination::Purpose(Purpose::Repeat)));
        } else if purpose == Purpose::Completed
            && own.holds_open()
            && own.state != State::Unknown
            && !own.parent.is_some_and(|parent| cx.task(parent).holds_open())
        {
            report
                .add(
                    own.marker,
                    format!("{} is unfinished, and stands in Completed; move it to Progress", cx.name(task)),
                )
                .offer_with(|| move_action(cx, task, "Progress", work_section(cx)));
        } else if purpose == Purpose::Hold && own.state == State::Done && own.parent.is_none() {
            let verb = Verb::Done { all: false, placement: Placement::Move };
            report
                .add(
                    own.marker,
                    format!("{} is finished, and stands in Hold; move it to Completed", cx.name(task)),
                )
                .offer_verb(cx, "Move to Completed", task, verb);
        }
    }
    for (group, section) in cx.plan.groups.iter().zip(section::all(cx)) {
        let title = &cx.text[group.name];
        if section.level > 2
            && matches!(section.purpose, Purpose::Progress | Purpose::Hold)
            && pattern!(r"^\[?PR ?#[0-9]").is_match(title)
        {
            report.add(
                group.name,
                format!("{} is a heading, so it has no state; write it as an item", quoted(title)),
            );
        }
    }
}

fn move_action(cx: &TrackerCx, task: usize, section: &str, destination: Destination) -> Option<Action> {
    let action =
        Action::of_outcome(&format!("Move to {section}"), move_item(cx, task, Vec::new(), destination))?;
    Some(action.with_id(ActionId::Move).with_argument(section))
}
