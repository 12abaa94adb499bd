//! Collects the offers for one place, each once.

use super::{Offer, further, selected_lines, selection, task_at};
use crate::analysis::{check, operation, renumber};
use crate::merge;
use crate::model::{Action, ActionId, Cx, Finding, ImpliedOrder, Schedule, TaskIndex, VerbKind, edits};
use crate::rules::{duplicate_task_id, merge_conflict};
use crate::text::Span;

pub struct Menu<'a> {
    pub cx: &'a Cx<'a>,
    /// The task at the cursor.
    pub task: Option<TaskIndex>,
    pub offers: Vec<Offer>,
}

impl Menu<'_> {
    /// Adds the fixes for the findings at `positions`.
    pub fn add_fixes(&mut self, findings: &[Finding], positions: &[usize]) {
        let chosen: Vec<&Finding> = positions.iter().map(|&position| &findings[position]).collect();
        for (&position, remedies) in positions.iter().zip(check::offers(self.cx, &chosen)) {
            if task_at(self.cx, findings[position].span.start).is_some_and(|task| self.cx.is_outdated(task)) {
                continue;
            }
            if let Some(fix) = &findings[position].safe_fix {
                self.add(Offer { action: fix.clone(), fixes: Some(position), is_safe: true, caution: None });
            }
            for action in remedies {
                self.add(Offer { action, fixes: Some(position), is_safe: false, caution: None });
            }
            if findings[position].rule.is(&duplicate_task_id::RULE.info)
                && !self.offers_renumbering()
                && let Some(action) = renumber::action(self.cx)
            {
                self.add(Offer { action, fixes: Some(position), is_safe: false, caution: None });
            }
        }
        // The one edit that may touch a conflict. It is for the whole file, so it is offered once.
        let is_conflict = |&&position: &&usize| findings[position].rule.is(&merge_conflict::RULE.info);
        if let Some(&position) = positions.iter().find(is_conflict)
            && let Some(action) = merge::quick_fix(self.cx)
        {
            self.offers.push(Offer { action, fixes: Some(position), is_safe: false, caution: None });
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
                for action in selection::actions(cx, &tasks, &further::of_task) {
                    self.add_for_several(action);
                }
            }
        }
    }

    fn add_edits_of(&mut self, task: TaskIndex, selected: Span, lines: Span) {
        let cx = self.cx;
        let is_long = further::is_asked_for(cx, task, selected);
        let mut offset = selected.start;
        if self.task != Some(task) {
            self.task = Some(task);
            offset = cx.task(task).name_span().start;
        }
        if let Some(action) = selection::tick_criteria(cx, task, lines) {
            self.add(Offer::of(action));
        }
        self.add_edits_at(offset, is_long);
    }

    /// A long menu has the rarer edits too.
    pub fn add_edits_at(&mut self, offset: usize, is_long: bool) {
        let cx = self.cx;
        if !cx.views_main() || cx.plan.conflicts.iter().any(|conflict| conflict.contains(offset)) {
            return;
        }
        if self.task.is_some_and(|task| cx.is_outdated(task)) {
            return;
        }
        let mut actions = cx.behaviour.actions(cx, offset);
        if let Some(task) = self.task {
            actions.extend(cx.ledger_actions(task));
        }
        // The rarer edits stand only on a task's own line, to keep the menu short.
        if let Some(task) = self.task
            && cx.task(task).node.is_some()
            && offset <= cx.node(task).text().end
        {
            actions.extend(edits::add_action(cx, task));
            if !self.offers_renumbering() {
                actions.extend(renumber::action_at(cx, task));
            }
        }
        if is_long && let Some(task) = self.task {
            actions.append(&mut further::of_task(cx, task));
            actions.append(&mut further::for_commands(cx, task));
        }
        for action in actions {
            self.add(Offer::of(action));
        }
    }

    pub fn add_for_several(&mut self, mut action: Action) {
        let cx = self.cx;
        if action.parts.iter().any(|part| operation::approve(cx, part.task, part.edits.clone()).is_err()) {
            return;
        }
        let caution = selection::caution(cx, &action.parts);
        if let Some(caution) = &caution {
            action.title += &format!(" ({caution})");
        }
        self.offers.push(Offer { caution, ..Offer::of(action) });
    }

    fn offers_renumbering(&self) -> bool {
        self.offers.iter().any(|offer| offer.action.id == ActionId::Verb(VerbKind::Renumber))
    }

    /// Leaves out what the guard refuses, and what the menu has already.
    pub fn add(&mut self, mut offer: Offer) {
        let action = &mut offer.action;
        if action.task.is_some_and(|task| self.cx.is_outdated(task)) {
            return;
        }
        let edits = std::mem::take(&mut action.edits);
        let Ok(mut decision) = operation::approve(self.cx, action.task, edits) else { return };
        // Most tasks of an ordered plan wait for their turn, which is not worth a longer title.
        if let Some(task) = action.task.and_then(|task| self.cx.latest_task(task))
            && let ActionId::Verb(verb @ (VerbKind::Claim | VerbKind::Done)) = action.id
        {
            decision.add_caution(Schedule::of(&self.cx.latest(), ImpliedOrder::Ignore).caution(task, verb));
        }
        action.edits = decision.edits;
        // An editor's command picks by id, and must not get a remedy that acts on another task.
        if action.task.is_some() && action.task != self.task {
            action.id = ActionId::Fix;
        }
        // A renumbering may differ from another fix only in the plan's other files.
        let is_mere_fix = offer.fixes.is_some() && action.id != ActionId::Verb(VerbKind::Renumber);
        for known in &self.offers {
            if known.action.edits == action.edits && (is_mere_fix || known.action.id == action.id) {
                return;
            }
        }
        if let Some(caution) = &decision.caution {
            action.title += &format!(" ({caution})");
        }
        offer.caution = decision.caution;
        self.offers.push(offer);
    }
}
