//! What an editor offers at a place, and the guard that every edit passes.

use crate::model::{Action, Cx, Finding, Outcome};
use crate::text::{Span, coalesce, line_at};

pub struct Offer {
    pub action: Action,
    /// The index of the finding that it mends.
    pub mends: Option<usize>,
    pub is_safe: bool,
}

/// Refuses an edit to a file that can't be read whole, and one inside a merge conflict.
pub fn guarded(cx: &Cx, outcome: impl FnOnce() -> Outcome) -> Outcome {
    if let Some(finding) = crate::rules::unreadable_file::RULE.run(cx).pop() {
        return Err(finding.message);
    }
    let edits = outcome()?;
    let is_inside = |conflict: &&Span| {
        edits.iter().any(|edit| edit.span.start < conflict.end && conflict.start < edit.span.end)
    };
    match cx.plan.conflicts.iter().find(is_inside) {
        Some(conflict) => Err(format!(
            "this would edit the merge conflict on line {}; resolve it first",
            cx.line(conflict.start)
        )),
        None => Ok(coalesce(edits)),
    }
}

/// The fixes for the findings on the selected lines or in the task's own lines, then the task's edits.
pub fn at(cx: &Cx, findings: &[Finding], selection: Span) -> Vec<Offer> {
    const MOST_FINDINGS: usize = 20;
    let text = cx.viewed.doc.as_str();
    // A selection of whole lines ends at the start of the next, and Helix's cursor may be a line end.
    let offset = selection.start;
    let lines = Span::new(
        line_at(text, offset).start,
        line_at(text, text.floor_char_boundary(selection.end.saturating_sub(1)).max(offset)).end(),
    );
    let task = cx.views_main().then(|| cx.plan.task_at(offset, text)).flatten();
    let is_near = |finding: &Finding| {
        let on_lines = |span: Span| span.start <= lines.end && lines.start <= span.end;
        on_lines(finding.span)
            || (task.is_some() && cx.plan.task_at(finding.span.start, text) == task)
            || (finding.safe_fix.is_some() && finding.related.iter().any(|related| on_lines(related.span)))
    };
    let mut offers: Vec<Offer> = Vec::new();
    let mut offer = |action: Action, mends: Option<usize>, is_safe| {
        let Ok(edits) = guarded(cx, || Ok(action.edits)) else { return };
        if offers.iter().all(|other| {
            other.action.edits != edits
                || (mends.is_none() && other.action.title.split(' ').next() != action.title.split(' ').next())
        }) {
            let caution = cx.place.dialect.caution(cx, &edits).map(|caution| format!(" ({caution})"));
            offers.push(Offer {
                action: Action::new(action.title + &caution.unwrap_or_default(), edits),
                mends,
                is_safe,
            });
        }
    };
    for (index, finding) in
        findings.iter().enumerate().filter(|(_, finding)| is_near(finding)).take(MOST_FINDINGS)
    {
        for (position, action) in finding.actions(cx).into_iter().enumerate() {
            offer(action, Some(index), position == 0 && finding.safe_fix.is_some());
        }
    }
    if cx.views_main() && !cx.plan.conflicts.iter().any(|conflict| conflict.contains(offset)) {
        cx.place.dialect.actions(cx, offset).into_iter().for_each(|action| offer(action, None, false));
    }
    offers
}
