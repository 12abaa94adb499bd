//! What an editor offers at a place.

mod anchor;

pub use anchor::Anchor;

use super::{check, incoming, merge, operation, renumber};
use crate::model::{Action, ActionId, Cx, Finding, ImpliedOrder, Schedule, TaskIndex, VerbKind, edits};
use crate::rules::{changed_on_disk, duplicate_task_id, merge_conflict};
use crate::text::{Span, line_at};

/// A selection of the whole file must not start a search for every finding in it.
const MOST_FINDINGS: usize = 20;

pub struct Offer {
    pub action: Action,
    /// The position of the finding that it fixes.
    pub fixes: Option<usize>,
    pub is_safe: bool,
    /// What the user should know first. The title ends with it.
    pub caution: Option<String>,
}

/// The fixes for the findings on the selected lines or in the task's own lines, then the task's edits.
pub fn at(cx: &Cx, findings: &[Finding], selection: Span) -> Vec<Offer> {
    let offset = selection.start;
    let task = task_at(cx, offset);
    let lines = selected_lines(cx.viewed.doc.as_str(), selection);
    let mut positions = Vec::new();
    for (position, finding) in findings.iter().enumerate() {
        if positions.len() < MOST_FINDINGS && is_near(cx, finding, lines, task) {
            positions.push(position);
        }
    }
    let mut menu = Menu { cx, task, offers: Vec::new() };
    // It is for the whole file, so it is offered everywhere.
    if let Some(action) = incoming::action(cx) {
        let fixes = findings.iter().position(|finding| finding.rule.is(&changed_on_disk::RULE.info));
        menu.offers.push(Offer { action, fixes, is_safe: false, caution: None });
    }
    menu.add_fixes(findings, &positions);
    menu.add_edits_at(offset);
    menu.offers
}

/// An action that the user chose from a menu, which may have been made for an earlier text.
pub struct Choice<'a> {
    /// With its caution. An action that would now read otherwise is not the one that was chosen.
    pub title: &'a str,
    /// The rule whose finding it fixes.
    pub rule: Option<&'a str>,
    /// The start of that finding, or else the cursor.
    pub anchor: &'a Anchor,
    pub is_same_text: bool,
}

/// The chosen action for the present text. `None` where it no longer applies, or its place is in doubt.
pub fn find_again(cx: &Cx, findings: &[Finding], choice: &Choice) -> Option<Action> {
    if let Some(action) = incoming::action(cx)
        && action.title == choice.title
    {
        return Some(action);
    }
    let offset = present_offset(cx, choice)?;
    let mut menu = Menu { cx, task: task_at(cx, offset), offers: Vec::new() };
    match choice.rule {
        Some(rule) => {
            let mut positions = Vec::new();
            for (position, finding) in findings.iter().enumerate() {
                if finding.rule.name == rule && finding.span.start == offset {
                    positions.push(position);
                }
            }
            menu.add_fixes(findings, &positions);
        }
        None => menu.add_edits_at(offset),
    }
    menu.offers.into_iter().map(|offer| offer.action).find(|action| action.title == choice.title)
}

fn present_offset(cx: &Cx, choice: &Choice) -> Option<usize> {
    if choice.is_same_text
        && let Some(offset) = choice.anchor.in_same_text(cx)
    {
        return Some(offset);
    }
    if let Some(offset) = choice.anchor.on_same_line(cx) {
        return Some(offset);
    }
    // A finding goes with its line, but a task's own edits apply on any of its lines.
    if choice.rule.is_some() {
        return None;
    }
    Some(cx.task(choice.anchor.same_task(cx)?).name_span().start)
}

fn task_at(cx: &Cx, offset: usize) -> Option<TaskIndex> {
    if cx.views_main() { cx.plan.task_at(offset, cx.text) } else { None }
}

/// A selection of whole lines ends at the start of the next, and Helix's cursor may be a line end.
fn selected_lines(text: &str, selection: Span) -> Span {
    let last = text.floor_char_boundary(selection.end.saturating_sub(1)).max(selection.start);
    Span::new(line_at(text, selection.start).start, line_at(text, last).end())
}

fn is_near(cx: &Cx, finding: &Finding, lines: Span, task: Option<TaskIndex>) -> bool {
    let is_on_lines = |span: Span| span.start <= lines.end && lines.start <= span.end;
    if is_on_lines(finding.span) {
        return true;
    }
    if finding.rule.is(&merge_conflict::RULE.info) {
        let is_its_conflict =
            |conflict: &Span| conflict.contains(finding.span.start) && is_on_lines(*conflict);
        return cx.plan.conflicts.iter().any(is_its_conflict);
    }
    if task.is_some() && cx.plan.task_at(finding.span.start, cx.text) == task {
        return true;
    }
    finding.safe_fix.is_some() && finding.related.iter().any(|related| is_on_lines(related.span))
}

struct Menu<'a> {
    cx: &'a Cx<'a>,
    /// The task at the cursor.
    task: Option<TaskIndex>,
    offers: Vec<Offer>,
}

impl Menu<'_> {
    /// Adds the fixes for the findings at `positions`.
    fn add_fixes(&mut self, findings: &[Finding], positions: &[usize]) {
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

    fn add_edits_at(&mut self, offset: usize) {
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
        for action in actions {
            self.add(Offer { action, fixes: None, is_safe: false, caution: None });
        }
    }

    fn offers_renumbering(&self) -> bool {
        self.offers.iter().any(|offer| offer.action.id == ActionId::Verb(VerbKind::Renumber))
    }

    /// Leaves out what the guard refuses, and what the menu has already.
    fn add(&mut self, mut offer: Offer) {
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
