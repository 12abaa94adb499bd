//! The inlay hints on a task's first line.

use crate::model::{Cx, Hold, Holder, IncomingKind, TaskIndex};
use crate::text::words::counted;
use crate::text::{Span, line_at};

/// VS Code cuts the hints of a line off after this many characters in all.
const ROOM: usize = 43;
/// How many of the tasks that one waits for its hint names.
const MOST_AWAITED: usize = 3;

pub struct Hint {
    pub offset: usize,
    /// The hint stands in front of the file's text, and not behind it.
    pub precedes_text: bool,
    /// The longest comes first.
    wordings: Vec<String>,
    chosen: usize,
}

impl Hint {
    fn behind(offset: usize, wordings: Vec<String>) -> Self {
        Self { offset, precedes_text: false, wordings, chosen: 0 }
    }

    pub fn text(&self) -> &str {
        &self.wordings[self.chosen]
    }

    /// All that it would say, where there is no room for that.
    pub fn longer_text(&self) -> Option<&str> {
        if self.chosen > 0 { Some(&self.wordings[0]) } else { None }
    }

    fn width(&self) -> usize {
        self.text().encode_utf16().count()
    }
}

/// The hints for the tasks in `visible`.
pub fn within(cx: &Cx, visible: Span) -> Vec<Hint> {
    let mut hints = Vec::new();
    if !cx.views_main() {
        return hints;
    }
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.span.start <= visible.end && visible.start < task.span.end {
            hints.extend(fitted(of_task(cx, index)));
        }
    }
    hints.retain(|hint| visible.touches(hint.offset));
    hints
}

fn fitted(mut hints: Vec<Hint>) -> Vec<Hint> {
    while hints.iter().map(Hint::width).sum::<usize>() > ROOM {
        let can_shrink = hints.iter_mut().filter(|hint| hint.chosen + 1 < hint.wordings.len());
        match can_shrink.max_by_key(|hint| hint.width()) {
            Some(widest) => widest.chosen += 1,
            None => _ = hints.pop(),
        }
    }
    hints
}

fn of_task(cx: &Cx, index: TaskIndex) -> Vec<Hint> {
    let task = cx.task(index);
    let mut hints = Vec::new();
    if task.id_span.is_none() && task.id.starts_with(|c: char| c.is_ascii_digit()) {
        let id = Hint::behind(cx.node(index).text().start, vec![task.id.to_string()]);
        hints.push(Hint { precedes_text: true, ..id });
    }
    let at_end = |wordings| Hint::behind(line_at(cx.text, task.title.start).end(), wordings);
    let change = cx.change_on_disk(index);
    // The buffer's tag is out of date, and the hint about the disk says who has the task now.
    let is_taken_on_disk = matches!(change, Some(IncomingKind::Claimed(_) | IncomingKind::Marked(_)));
    if !is_taken_on_disk {
        match unwritten_holder(cx, index) {
            Some(wordings) => hints.push(at_end(wordings)),
            None => {
                hints.extend(cx.behaviour.remark(cx, index).map(|it| Hint::behind(it.offset, vec![it.text])))
            }
        }
    }
    if let Some(change) = change {
        hints.push(at_end(vec![format!("{} on disk", change.words()), "changed on disk".into()]));
    }
    hints.extend(cx.latest_task(index).and_then(|latest| awaited(&cx.latest(), latest)).map(at_end));
    hints
}

/// What the task's own line does not say about its holder.
fn unwritten_holder(cx: &Cx, task: TaskIndex) -> Option<Vec<String>> {
    let holder = cx.holder(task)?;
    let written = cx.behaviour.written_holder(cx, task);
    let is_named = !holder.is_settled() && written.as_ref().is_some_and(|it| it.owner == holder.owner);
    if !is_named {
        return Some(holder_wordings(cx, &holder));
    }
    if !holder.is_elsewhere && written.is_some_and(|written| written.since() == holder.since()) {
        return None;
    }
    let left = holder.time_left(cx).map(|left| format!("({left} left)"));
    match (holder.place().filter(|_| holder.is_elsewhere), left) {
        (Some(place), Some(left)) => Some(vec![format!("{place} {left}"), place, left]),
        (Some(place), None) => Some(vec![place, "in another worktree".into()]),
        (None, left) => Some(vec![left?]),
    }
}

fn holder_wordings(cx: &Cx, holder: &Holder) -> Vec<String> {
    let perhaps = if holder.doubt.is_some() { "perhaps " } else { "" };
    let mut wordings = vec![holder.label(cx)];
    if let Hold::Settled { mark, origin, .. } = &holder.hold {
        wordings.push(format!("{perhaps}{} {}", mark.word(), origin.place()));
        wordings.push(format!("{perhaps}{} elsewhere", mark.word()));
        return wordings;
    }
    let claimed = format!("{perhaps}claimed by {}", holder.name());
    wordings.extend(holder.place().map(|place| format!("{claimed} {place}")));
    wordings.extend([claimed, format!("{perhaps}claimed")]);
    wordings
}

fn awaited(cx: &Cx, task: TaskIndex) -> Option<Vec<String>> {
    if cx.task(task).state.is_finished() || cx.plan.has_dependencies_met(task) {
        return None;
    }
    let awaited = cx.plan.waits_for(task).take(MOST_AWAITED + 1);
    let mut names: Vec<String> = awaited.map(|other| cx.short_name(other)).collect();
    let mut count = counted(names.len(), "task");
    if names.len() > MOST_AWAITED {
        names[MOST_AWAITED] = "…".into();
        count = "several tasks".into();
    }
    Some(vec![format!("waits for {}", names.join(", ")), format!("waits for {count}")])
}
