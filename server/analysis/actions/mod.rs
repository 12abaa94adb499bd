//! What an editor offers at a place. The dialects and rules list actions, and `operation` decides each.

mod anchor;
pub mod blank;
pub mod command;
mod menu;
mod offer;
mod selection;
mod steps;

pub use anchor::Anchor;
use menu::Menu;
pub use offer::Offer;

use serde::{Deserialize, Serialize};

use super::incoming;
use crate::model::{Cx, Finding, RuleInfo, TaskIndex};
use crate::rules::{changed_on_disk, merge_conflict, overwritten_work};
use crate::text::{Span, line_at};

/// A selection of the whole file must not start a search for every finding in it.
const MOST_FINDINGS: usize = 20;

/// How near a finding is to the selection.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    AtCursor,
    OnLine,
    Further,
}

impl Distance {
    pub fn of(cx: &Cx, finding: &Finding, selection: Span) -> Self {
        if meet(finding.span, selection) {
            Distance::AtCursor
        } else if meet(finding.span, selected_lines(cx.viewed.doc.as_str(), selection)) {
            Distance::OnLine
        } else {
            Distance::Further
        }
    }
}

/// The positions of the findings on the selected lines or in the task's own lines, the nearest first.
pub fn findings_near(cx: &Cx, findings: &[Finding], selection: Span) -> Vec<usize> {
    let task = task_at(cx, selection.start);
    let lines = selected_lines(cx.viewed.doc.as_str(), selection);
    let mut positions = Vec::from_iter(0..findings.len());
    positions.retain(|&position| is_near(cx, &findings[position], lines, task));
    positions.sort_by_cached_key(|&position| Distance::of(cx, &findings[position], selection));
    positions.truncate(MOST_FINDINGS);
    positions
}

/// The fixes for the findings near the selection, then the task's edits.
pub fn at(cx: &Cx, findings: &[Finding], selection: Span) -> Vec<Offer> {
    let positions = findings_near(cx, findings, selection);
    let mut menu = Menu::new(cx, task_at(cx, selection.start));
    // The merge is for the whole file, so it is offered everywhere.
    if let Some(action) = incoming::action(cx) {
        let is_about_it =
            |rule: &RuleInfo| rule.is(&changed_on_disk::RULE) || rule.is(&overwritten_work::RULE);
        let mut nearest_first = positions.iter().copied().chain(0..findings.len());
        let fixes = nearest_first.find(|&position| is_about_it(findings[position].rule));
        menu.offers.push(Offer::of_merge(action, fixes));
    }
    menu.add_fixes(findings, &positions);
    menu.add_edits(selection);
    menu.offers
}

/// An action that the user chose from a menu, which may have been made for an earlier text.
#[derive(Serialize, Deserialize)]
pub struct Choice {
    /// The [`Offer::signature`] that it had.
    pub signature: String,
    /// The rule whose finding it fixes.
    pub rule: Option<String>,
    /// The start of that finding, or else the cursor.
    pub anchor: Anchor,
    /// Of the selection, in bytes.
    pub length: usize,
}

/// The chosen action for the present text. `None` where it no longer applies, or its place is in doubt.
pub fn find_again(cx: &Cx, findings: &[Finding], choice: &Choice, is_same_text: bool) -> Option<Offer> {
    let is_chosen = |offer: &Offer| offer.signature(cx) == choice.signature;
    if let Some(merge) = incoming::action(cx).map(|action| Offer::of_merge(action, None))
        && is_chosen(&merge)
    {
        return Some(merge);
    }
    let offset = present_offset(cx, choice, is_same_text)?;
    let mut menu = Menu::new(cx, task_at(cx, offset));
    match choice.rule.as_deref() {
        Some(rule) => {
            let mut positions = Vec::new();
            for (position, finding) in findings.iter().enumerate() {
                if finding.rule.name == rule && finding.span.start == offset {
                    positions.push(position);
                }
            }
            menu.add_fixes(findings, &positions);
        }
        None if is_same_text => {
            let end = cx.viewed.doc.as_str().floor_char_boundary(offset.saturating_add(choice.length));
            menu.add_edits(Span::new(offset, end));
        }
        // Only the selection's start can be found again, so an action for several tasks is not.
        None => menu.add_edits_at(offset, true),
    }
    menu.offers.into_iter().find(is_chosen)
}

fn present_offset(cx: &Cx, choice: &Choice, is_same_text: bool) -> Option<usize> {
    if is_same_text && let Some(offset) = choice.anchor.in_same_text(cx) {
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

fn meet(one: Span, other: Span) -> bool {
    one.start <= other.end && other.start <= one.end
}

fn is_near(cx: &Cx, finding: &Finding, lines: Span, task: Option<TaskIndex>) -> bool {
    let is_on_lines = |span: Span| meet(span, lines);
    if is_on_lines(finding.span) {
        return true;
    }
    if finding.rule.is(&merge_conflict::RULE) {
        let is_its_conflict =
            |conflict: &Span| conflict.contains(finding.span.start) && is_on_lines(*conflict);
        return cx.plan.conflicts.iter().any(is_its_conflict);
    }
    if task.is_some() && cx.plan.task_at(finding.span.start, cx.text) == task {
        return true;
    }
    finding.safe_fix.is_some() && finding.related.iter().any(|related| is_on_lines(related.span))
}
