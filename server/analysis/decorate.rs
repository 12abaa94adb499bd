//! What an editor draws around the text: code lenses and colours.

use super::handle::Handle;
use super::status::{self, Summary};
use crate::model::{Cx, GitQuestion, GroupIndex, State, own_checks};
use crate::text::{Span, line_at};

/// An editor asks for the lenses after each edit, so only this many unfinished tasks are read for them.
const MOST_READ_FOR_CHECKS: usize = 200;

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
            && !says_its_progress(cx, index)
            && let Some(progress) = status::progress(cx, group.counts, cx.plan.tasks_of_group(index))
        {
            lenses.push(Lens { span: Span::new(group.span.start, group.name.end), title: progress });
        }
    }
    lenses
}

/// A heading with its own count needs no lens, unless that would also count tasks in other states.
fn says_its_progress(cx: &Cx, group: GroupIndex) -> bool {
    let heading = line_at(cx.text, cx.plan.groups[group].name.start).span();
    if !cx.plan.counters.iter().any(|counter| heading.contains(counter.digits.start)) {
        return false;
    }
    let counts = cx.recount(cx.plan.groups[group].counts, cx.plan.tasks_of_group(group));
    [State::Active, State::Blocked, State::Skipped].iter().all(|&state| counts.of(state) == 0)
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
        return ticked_boxes(cx).collect();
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
    tokens.extend(ticked_boxes(cx));
    // A task's own box is there twice, and the first one stays.
    tokens.sort_by_key(|token| token.span.start);
    tokens.dedup_by(|later, earlier| later.span.overlaps(earlier.span));
    tokens
}

/// VS Code would take the `[x]` of a criterion for a link, which its light themes draw in red.
fn ticked_boxes(cx: &Cx) -> impl Iterator<Item = ColouredSpan> {
    let nodes = if cx.viewed.is_markdown() { &cx.viewed.doc.nodes().raw } else { &[][..] };
    let ticked = nodes.iter().filter(|node| node.is_item() && node.mark.is_ticked());
    ticked.map(|node| ColouredSpan { span: node.marker(), colour: Colour::State(State::Done) })
}
