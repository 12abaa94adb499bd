//! Collects the offers for one place, each once.

use super::{Offer, blank, selected_lines, selection, task_at};
use crate::analysis::operation::Decider;
use crate::analysis::{check, renumber};
use crate::merge;
use crate::model::{Action, ActionId, Cx, Facts, Finding, NewTask, Relation, TaskIndex, Verb, VerbKind};
use crate::rules::{duplicate_task_id, merge_conflict};
use crate::text::{Span, line_at};

pub struct Menu<'a> {
    cx: &'a Cx<'a>,
    decider: Decider<'a>,
    /// The task at the cursor.
    task: Option<TaskIndex>,
    pub offers: Vec<Offer>,
}

impl<'a> Menu<'a> {
    pub fn new(cx: &'a Cx<'a>, task: Option<TaskIndex>) -> Self {
        Self { cx, decider: Decider::new(cx), task, offers: Vec::new() }
    }

    /// Adds the fixes for the findings at `positions`.
    pub fn add_fixes(&mut self, findings: &[Finding], positions: &[usize]) {
        let chosen: Vec<&Finding> = positions.iter().map(|&position| &findings[position]).collect();
        for (&position, remedies) in positions.iter().zip(check::offers(self.cx, &chosen)) {
            let finding = &findings[position];
            if task_at(self.cx, finding.span.start).is_some_and(|task| self.cx.is_outdated(task)) {
                continue;
            }
            if let Some(fix) = &finding.safe_fix
                && let Some(offer) = self.add(Action::new(&fix.title, fix.edits.clone()), Some(position))
            {
                offer.is_safe = true;
            }
            for action in remedies {
                self.add(action, Some(position));
            }
            if finding.rule.is(&duplicate_task_id::RULE) {
                self.add_renumbering(Some(position));
            }
        }
        // The merge is for the whole file, so it is offered once.
        let is_conflict = |&&position: &&usize| findings[position].rule.is(&merge_conflict::RULE);
        if let Some(&position) = positions.iter().find(is_conflict)
            && let Some(action) = merge::quick_fix(self.cx)
        {
            self.offers.push(Offer::of_merge(action, Some(position)));
        }
    }

    pub fn add_edits(&mut self, selected: Span) {
        let cx = self.cx;
        if !cx.views_main() {
            return;
        }
        let lines = selected_lines(cx.text, selected);
        let is_within_line = cx.line(lines.start) == cx.line(lines.end);
        let tasks = if is_within_line { Vec::from_iter(self.task) } else { selection::tasks(cx, lines) };
        match tasks[..] {
            [] => self.add_edits_at(selected.start, false),
            [task] => self.add_edits_of(task, selected, lines),
            _ if tasks.len() > selection::MOST_TASKS => {}
            _ => {
                let actions = tasks.iter().flat_map(|&task| all_actions(cx, task));
                let allowed = actions.filter_map(|action| Offer::decide(&self.decider, action, &tasks).ok());
                self.offers.extend(selection::join(cx, allowed.collect(), tasks.len()));
            }
        }
    }

    fn add_edits_of(&mut self, task: TaskIndex, selected: Span, lines: Span) {
        let cx = self.cx;
        let mut offset = selected.start;
        if self.task != Some(task) {
            self.task = Some(task);
            offset = cx.task(task).name_span().start;
        }
        if let Some(action) = selection::tick_criteria(cx, task, lines) {
            self.add(action, None);
        }
        self.add_edits_at(offset, holds_first_line(cx, task, selected));
    }

    /// A long menu also has the rarer edits, for an editor that has no commands.
    pub fn add_edits_at(&mut self, offset: usize, is_long: bool) {
        let cx = self.cx;
        if !cx.views_main() || cx.plan.conflicts.iter().any(|conflict| conflict.contains(offset)) {
            return;
        }
        if self.task.is_some_and(|task| cx.is_outdated(task)) {
            return;
        }
        for action in cx.behaviour.actions(cx, offset) {
            self.add(action, None);
        }
        let Some(task) = self.task else {
            if is_on_section_heading(cx, offset) {
                let verb = new_task(None, Relation::At(offset));
                self.add(Action::of_verb("Add a task to this section", None, verb), None);
            }
            return;
        };
        if cx.task(task).node.is_some() && offset <= cx.node(task).text().end {
            self.add(Action::of_verb("Add a task below", task, new_task(None, Relation::After)), None);
            if renumber::is_out_of_order(cx, task) {
                self.add_renumbering(None);
            }
        }
        if is_long {
            let part = Action::of_verb("Add a sub-task or criterion", task, new_task(None, Relation::Under));
            for action in all_actions(cx, task).into_iter().chain([part.with_argument("under")]) {
                self.add(action, None);
            }
            self.offers.extend(
                overruling_holder(cx, task).into_iter().filter(|it| it.action.id == ActionId::TakeOver),
            );
            self.add_renumbering(None);
        }
    }

    fn add_renumbering(&mut self, fixes: Option<usize>) {
        if self.offers.iter().all(|offer| offer.action.id != ActionId::Verb(VerbKind::Renumber)) {
            self.add(renumber::action(), fixes);
        }
    }

    /// Leaves out an action that is refused, changes nothing, or is in the menu already.
    fn add(&mut self, mut action: Action, fixes: Option<usize>) -> Option<&mut Offer> {
        // A client that picks by id must not get a remedy that acts on another task.
        if action.task.is_some() && action.task != self.task {
            action.id = ActionId::Fix;
        }
        let offer = Offer { fixes, ..Offer::decide(&self.decider, action, &[]).ok()? };
        // A renumbering may differ from another fix only in the plan's other files.
        let is_mere_fix = fixes.is_some() && offer.action.id != ActionId::Verb(VerbKind::Renumber);
        let is_same = |known: &Offer| {
            known.decision.edits == offer.decision.edits
                && (is_mere_fix || known.action.id == offer.action.id)
        };
        if !offer.decision.is_change() || self.offers.iter().any(is_same) {
            return None;
        }
        Some(self.offers.push_mut(offer))
    }
}

/// All that changes the task itself, whichever of its lines the cursor is on.
pub fn all_actions(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let mut actions = cx.behaviour.actions(cx, cx.task(task).name_span().start);
    let release = Action::of_verb("Release claim", task, Verb::Release);
    for action in [release].into_iter().chain(cx.behaviour.moves(cx, task)) {
        if actions.iter().all(|known| known.id != action.id || known.argument != action.argument) {
            actions.push(action);
        }
    }
    actions
}

/// A missing title, and the fields that the command line would have to give, are left to be typed.
pub fn new_task(title: Option<&str>, relation: Relation) -> Verb {
    let title = title.unwrap_or(blank::PLACEHOLDER).to_owned();
    Verb::Add(NewTask { title, relation, is_unwritten: true, ..NewTask::default() })
}

/// The offers to take over and to release another's claim that has not lapsed.
pub fn overruling_holder(cx: &Cx, task: TaskIndex) -> Vec<Offer> {
    let Some(holder) = cx.holder(task).filter(|holder| holder.owner.is_some() && !holder.is_user(cx)) else {
        return Vec::new();
    };
    let decider =
        Decider::new(&Cx { facts: Facts { take_from: holder.owner.as_deref(), ..cx.facts }, ..*cx });
    let release = Action::of_verb(format!("Release the claim of {}", holder.name()), task, Verb::Release);
    let actions = [holder.take_over_action(task), release];
    actions.into_iter().filter_map(|action| Offer::decide(&decider, action, &[]).ok()).collect()
}

fn is_on_section_heading(cx: &Cx, offset: usize) -> bool {
    let line = line_at(cx.text, offset);
    line.text.starts_with("##") && cx.plan.groups.iter().any(|group| line.span().touches(group.name.start))
}

fn holds_first_line(cx: &Cx, task: TaskIndex, selection: Span) -> bool {
    let line = line_at(cx.text, cx.task(task).span.start);
    let indentation = line.text.len() - line.text.trim_start().len();
    selection.start <= line.start + indentation && line.end() <= selection.end
}
