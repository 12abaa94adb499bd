use super::section::{self, Purpose};
use super::{TrackerCx, edits, item, pointer, ralph_loop, repeat, triage};
use crate::model::{Rank, Role, State, Status, WaitsOn};
use crate::text::words::{counted, quoted};

pub fn status(cx: &TrackerCx) -> Status {
    let tasks = || 0..cx.plan.tasks.len();
    let hides_work = cx.plan.hidden.iter().any(|hidden| hidden.open > 0);
    let mut status = if hides_work || tasks().any(|task| triage::is_workable(cx, task)) {
        let claimed = tasks().find_map(|task| Some((task, item::fresh_lease(cx, task)?)));
        let reason = match (triage::startable(cx).first(), claimed) {
            (None, Some((task, lease))) => format!("{} is {}", cx.name(task), lease.describe(cx)),
            _ => crate::dialects::shared::boxes::next_up(cx),
        };
        Status::new("Working", Rank::Tracking, reason)
    } else if cx.plan.is_open() {
        let top = triage::unfinished(cx).first().map(|&task| format!(", first {}", cx.name(task)));
        Status::new(
            "Waiting",
            Rank::Unstarted,
            format!("what is left waits on others, is on hold or is a draft{}", top.unwrap_or_default()),
        )
    } else if cx.plan.counts == Default::default() || pointer::path(cx).is_some() {
        let moved = pointer::path(cx).map(|path| format!("its work lives in {}", quoted(path)));
        Status::new("Empty", Rank::Idle, moved.unwrap_or("it holds no items".into()))
    } else {
        Status::new("Done", Rank::Idle, "every item is finished")
    };
    let pending = if cx.data.schema { edits::completion::pending(cx).len() } else { 0 };
    if pending > 0 {
        status.reason =
            format!("{} can move to Completed; {}", counted(pending, "finished item"), status.reason);
        status.rank = status.rank.max(Rank::Closing);
        status = status.then("fix-plan move");
    }
    let optional =
        cx.plan.tasks.iter().filter(|task| task.role == Role::Optional && !task.state.is_finished()).count();
    status
        .noting((optional > 0).then(|| format!("{} left open", counted(optional, "optional item"))))
        .noting(unboxed(cx))
        .noting(ralph_loop::difference(cx))
}

fn unboxed(cx: &TrackerCx) -> Option<String> {
    let nodes = cx.doc.outline().within(cx.plan.groups[section::find(cx, Purpose::Progress)?].span);
    let is_unboxed = |node: &&crate::syntax::Node| {
        node.is_item()
            && node.depth == 0
            && cx.plan.task_at(node.span().start, cx.text).is_none()
            && !edits::is_placeholder(cx, node)
    };
    let count = nodes.iter().filter(is_unboxed).count();
    (count > 0).then(|| format!("Not counted: {} without a box in Progress", counted(count, "bullet")))
}

pub fn describe(cx: &TrackerCx, task: usize) -> Vec<String> {
    let mut lines = Vec::new();
    if item::is_draft(cx, task) {
        let trigger = crate::model::edits::field(cx, task, &["resume trigger"])
            .map(|node| quoted(node.field_value(cx.text)));
        lines.push(format!(
            "A draft that resumes on {}; `code-workflow` takes it from there",
            trigger.unwrap_or("no stated trigger".into())
        ));
    } else if item::of(cx, task).is_repeat {
        lines.extend(repeat::describe(cx, task));
    } else if cx.task(task).holds_open() {
        lines.extend(place_in_triage(cx, task));
    }
    lines.extend(item::lease(cx, task).map(|lease| match lease.is_fresh(cx) {
        true => format!("It is {} ({} left)", lease.describe(cx), lease.distance(cx)),
        false => format!("It was {}; anyone may take it over", lease.describe(cx)),
    }));
    lines
}

fn place_in_triage(cx: &TrackerCx, task: usize) -> Option<String> {
    let place = |tasks: Vec<usize>| {
        tasks.iter().position(|&other| other == task).map(|at| format!("{} of {}", at + 1, tasks.len()))
    };
    let triage = place(triage::unfinished(cx))
        .map(|place| format!("Triage: number {place} unfinished ({})", triage::label(cx, task)));
    let start = match place(triage::startable(cx)) {
        Some(place) => Some(format!("number {place} ready to start")),
        None if section::of(cx, task).purpose == Purpose::Hold => Some("on hold".into()),
        None if item::reason(cx, task) == Some(WaitsOn::Others) => Some("waits on someone else".into()),
        None => (cx.task(task).state == State::Unknown).then(|| "its marker is unknown".into()),
    };
    Some(triage.into_iter().chain(start).collect::<Vec<_>>().join("; ")).filter(|line| !line.is_empty())
}
