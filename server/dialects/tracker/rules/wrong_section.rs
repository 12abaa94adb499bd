use super::{MOVE_TO_COMPLETED, TRACKER, items};
use crate::dialects::tracker::edits::relocation::{Destination, move_item, work_section};
use crate::dialects::tracker::section::{self, MAIN_LEVEL, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx, item};
use crate::model::{Action, ActionId, DialectRule, Report, Severity, State, Task, TaskIndex};
use crate::text::words::{pattern, quoted};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "wrong-section",
    severity: Severity::Warning,
    explanation: "An item is in a section where readers and tools do not look for it. That is open work in \
        Completed, a finished item in Hold, a `[REPEAT]` item outside REPEAT, or a heading such as \
        `### PR #4` inside the Progress or Hold section.",
    example_in: TRACKER,
    bad: "## Progress\n(none)\n## Completed\n- [ ] Retry uploads\n",
    good: "## Progress\n- [ ] Retry uploads\n## Completed\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, _) in items(cx) {
        check_item(cx, task, report);
    }
    for (group, section) in cx.plan.groups.iter().zip(section::all(cx)) {
        let title = &cx.text[group.name];
        if section.level > MAIN_LEVEL
            && matches!(section.purpose, Purpose::Progress | Purpose::Hold)
            && pattern!(r"^\[?PR ?#[0-9]").is_match(title)
        {
            let message = format!(
                "{} is a heading, so it can't be ticked or blocked; write it as a list item",
                quoted(title)
            );
            report.add(group.name, message);
        }
    }
}

fn check_item(cx: &TrackerCx, task: TaskIndex, report: &mut Report) {
    let own = cx.task(task);
    let purpose = section::of(cx, task).purpose;
    if item::of(cx, task).is_repeat && purpose != Purpose::Repeat {
        report
            .add(own.marker, format!("{} is a recurring item; move it to the REPEAT section", cx.name(task)))
            .offer_with(|| move_action(cx, task, "REPEAT", Destination::Purpose(Purpose::Repeat)));
    } else if purpose == Purpose::Completed && is_outermost_open_work(cx, own) {
        let message =
            format!("{} is unfinished, but it is under Completed; move it to Progress", cx.name(task));
        report.add(own.marker, message).offer_with(|| move_action(cx, task, "Progress", work_section(cx)));
    } else if purpose == Purpose::Hold && own.state == State::Done && own.parent.is_none() {
        let message = format!("{} is finished, but it is under Hold; move it to Completed", cx.name(task));
        report.add(own.marker, message).offer_verb("Move to Completed", task, MOVE_TO_COMPLETED);
    }
}

fn is_outermost_open_work(cx: &TrackerCx, task: &Task) -> bool {
    task.holds_open()
        && task.state != State::Unknown
        && !task.parent.is_some_and(|parent| cx.task(parent).holds_open())
}

fn move_action(cx: &TrackerCx, task: TaskIndex, section: &str, destination: Destination) -> Option<Action> {
    let outcome = move_item(cx, task, Vec::new(), destination);
    let action = Action::of_outcome(&format!("Move to {section}"), outcome)?;
    Some(action.with_id(ActionId::Move).with_argument(section))
}
