//! What an editor offers at a place.

mod anchor;
pub mod command;
mod further;
mod menu;
mod selection;

pub use anchor::Anchor;
use menu::Menu;

use super::{incoming, read_back};
use crate::model::{Action, ActionId, Cx, Finding, NewTask, Outcome, TaskIndex, VerbKind};
use crate::rules::{changed_on_disk, merge_conflict};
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

impl Offer {
    fn of(action: Action) -> Self {
        Self { action, fixes: None, is_safe: false, caution: None }
    }
}

/// The fixes for the findings on the selected lines or in the task's own lines, then the task's edits.
pub fn at(cx: &Cx, findings: &[Finding], selection: Span) -> Vec<Offer> {
    let task = task_at(cx, selection.start);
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
    menu.add_edits(selection);
    menu.offers
}

/// Only now are those of an action for several tasks worked out, and a new task is read back.
pub fn edits_of(cx: &Cx, action: &Action) -> Outcome {
    if action.edits.is_empty() && !action.parts.is_empty() {
        return selection::combine(cx, &action.parts, &further::of_task);
    }
    if action.id == ActionId::Verb(VerbKind::Add) {
        read_back::added(cx, &NewTask::default(), &action.edits)?;
    }
    Ok(action.edits.clone())
}

/// An action that the user chose from a menu, which may have been made for an earlier text.
pub struct Choice<'a> {
    /// With its caution. An action that would now read otherwise is not the one that was chosen.
    pub title: &'a str,
    /// The rule whose finding it fixes.
    pub rule: Option<&'a str>,
    /// The start of that finding, or else the cursor.
    pub anchor: &'a Anchor,
    /// Of the selection, in bytes.
    pub length: usize,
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
        None if choice.is_same_text => {
            let end = cx.viewed.doc.as_str().floor_char_boundary(offset.saturating_add(choice.length));
            menu.add_edits(Span::new(offset, end));
        }
        // Only the selection's start can be found again, so an action for several tasks is not.
        None => menu.add_edits_at(offset, choice.length > 0),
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
