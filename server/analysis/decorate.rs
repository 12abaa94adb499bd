//! What an editor draws around the text: inlay hints, code lenses and colours.

use super::handle::Handle;
use super::status::{self, Summary};
use crate::model::{Cx, GitQuestion, State, TaskIndex, own_checks};
use crate::text::{Span, line_at};

/// How many of the tasks that one waits for its hint names.
const MOST_AWAITED: usize = 3;
/// An editor asks for the lenses after each edit, so only this many unfinished tasks are read for them.
const MOST_READ_FOR_CHECKS: usize = 200;

pub struct Hint {
    pub offset: usize,
    pub text: String,
    /// The hint stands in front of the file's text, and not behind it.
    pub precedes_text: bool,
}

/// The hints for the tasks in `visible`.
pub fn hints(cx: &Cx, visible: Span) -> Vec<Hint> {
    let mut hints = Vec::new();
    if !cx.views_main() {
        return hints;
    }
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.span.start > visible.end || task.span.end <= visible.start {
            continue;
        }
        let has_positional_id = task.id_span.is_none() && task.id.starts_with(|c: char| c.is_ascii_digit());
        if has_positional_id {
            let offset = cx.node(index).text().start;
            hints.push(Hint { offset, text: task.id.to_string(), precedes_text: true });
        }
        if let Some(remark) = cx.behaviour.remark(cx, index) {
            hints.push(Hint { offset: remark.offset, text: remark.text, precedes_text: false });
        }
        let line_end = || line_at(cx.text, task.title.start).end();
        if let Some(change) = cx.change_on_disk(index) {
            let text = format!("{} on disk", change.words());
            hints.push(Hint { offset: line_end(), text, precedes_text: false });
        }
        if let Some(text) = unwritten_holder(cx, index) {
            hints.push(Hint { offset: line_end(), text, precedes_text: false });
        }
        if let Some(text) = cx.latest_task(index).and_then(|latest| awaited(&cx.latest(), latest)) {
            hints.push(Hint { offset: line_end(), text, precedes_text: false });
        }
    }
    hints.retain(|hint| visible.touches(hint.offset));
    hints
}

/// The holder, unless the task's own line names it.
fn unwritten_holder(cx: &Cx, task: TaskIndex) -> Option<String> {
    let holder = cx.holder(task)?;
    let is_written = !holder.is_elsewhere && cx.behaviour.written_holder(cx, task).is_some();
    if is_written { None } else { Some(holder.label(cx)) }
}

fn awaited(cx: &Cx, task: TaskIndex) -> Option<String> {
    if cx.task(task).state.is_finished() || cx.plan.has_dependencies_met(task) {
        return None;
    }
    let mut awaited = cx.plan.waits_for(task);
    let mut names: Vec<String> =
        awaited.by_ref().take(MOST_AWAITED).map(|other| cx.short_name(other)).collect();
    if awaited.next().is_some() {
        names.push("…".into());
    }
    Some(format!("waits for {}", names.join(", ")))
}

pub struct Lens {
    pub span: Span,
    pub title: String,
}

/// The plan's headline on its title, and each phase's progress on its heading.
pub fn lenses(cx: &Cx, summary: &Summary) -> Vec<Lens> {
    let title = title_span(cx);
    let mut lenses = vec![Lens { span: title, title: status::headline(summary) }];
    if !cx.views_main() || !cx.behaviour.shows_group_progress() {
        return lenses;
    }
    for (index, group) in cx.plan.groups.iter_enumerated() {
        if !title.contains(group.name.start)
            && let Some(progress) = status::progress(cx, group.counts, cx.plan.tasks_of_group(index))
        {
            lenses.push(Lens { span: Span::new(group.span.start, group.name.end), title: progress });
        }
    }
    lenses
}

/// The unfinished tasks that have checks of their own. With a check of the project, also those that are under way.
pub fn tasks_to_verify(cx: &Cx) -> Vec<(Span, Handle)> {
    let mut tasks = Vec::new();
    if !cx.views_main() {
        return tasks;
    }
    let has_project_check = cx.facts.files.ask_git(&cx.place.main, GitQuestion::ProjectCheck).is_some();
    let next = if has_project_check { cx.schedule().startable().first().copied() } else { None };
    let unfinished = cx.plan.tasks.iter_enumerated().filter(|(_, task)| !task.state.is_finished());
    for (index, task) in unfinished.take(MOST_READ_FOR_CHECKS) {
        let is_held_here = || cx.holder(index).is_some_and(|holder| !holder.is_elsewhere);
        let is_at_hand =
            has_project_check && (Some(index) == next || task.state == State::Active || is_held_here());
        if is_at_hand || !own_checks::of(cx, index).is_empty() {
            tasks.push((task.name_span(), Handle::of(cx, index)));
        }
    }
    tasks
}

/// The first heading if it is of the top level, or else the file's start.
fn title_span(cx: &Cx) -> Span {
    if cx.viewed.is_markdown()
        && let Some((1, heading)) = cx.viewed.doc.headings().next()
    {
        return heading.indent().to(heading.body());
    }
    Span::at(0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    State(State),
    Tag,
    Claim,
}

pub struct ColouredSpan {
    pub span: Span,
    pub colour: Colour,
}

/// The spans are in file order, and never overlap.
pub fn colours(cx: &Cx) -> Vec<ColouredSpan> {
    let mut tokens = Vec::new();
    if !cx.views_main() {
        return tokens;
    }
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.state != State::Unknown {
            tokens.push(ColouredSpan { span: task.marker, colour: Colour::State(cx.written_state(index)) });
        }
        for tag in cx.behaviour.tags(cx, index) {
            let colour = if tag.is_claim { Colour::Claim } else { Colour::Tag };
            tokens.push(ColouredSpan { span: tag.span, colour });
        }
    }
    tokens.retain(|token| !token.span.is_empty());
    tokens.sort_by_key(|token| token.span);
    tokens
}
