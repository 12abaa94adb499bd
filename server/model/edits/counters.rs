//! Keeping the numbers and the date that a plan states true through an edit.

use crate::model::{Breakdown, Cx, GroupIndex, Measure, Role, State, Task, stated_totals};
use crate::text::words::pattern;
use crate::text::{Edit, Span, lines_in};

/// `changed` are tasks of one group that are about to get `state`.
pub fn count_new_state(cx: &Cx, changed: &[&Task], state: State) -> Vec<Edit> {
    let mut edits = Vec::new();
    if may_miscount(cx) {
        return edits;
    }
    for counter in &cx.plan.counters {
        if !counter.covers(changed[0].group) {
            continue;
        }
        let before = counter.counts(cx.plan);
        let mut after = before;
        for task in changed.iter().filter(|task| task.role != Role::Uncounted) {
            after = after.moved(task.state, state);
        }
        let is_certain = after.of(State::Unknown) == 0 || counter.measure == Measure::State(state);
        if is_certain && let Some(correction) = counter.correction(cx.text, before, after) {
            edits.push(correction);
        }
    }
    edits
}

/// An open task is about to be added to `group`.
pub fn count_new_task(cx: &Cx, group: Option<GroupIndex>) -> Vec<Edit> {
    let mut edits = Vec::new();
    if may_miscount(cx) {
        return edits;
    }
    for counter in &cx.plan.counters {
        let before = counter.counts(cx.plan);
        let is_certain = before.of(State::Unknown) == 0 && !matches!(counter.measure, Measure::Exactly(_));
        if !is_certain || !counter.covers(group) {
            continue;
        }
        let mut after = before;
        after.add(State::Open);
        if let Some(correction) = counter.correction(cx.text, before, after) {
            edits.push(correction);
        }
    }
    if cx.plan.counters.is_empty() {
        edits = raise_totals(cx, group).unwrap_or_default();
    }
    edits
}

/// The totals and the rows that add up to them change together. `None` where a row can't follow.
fn raise_totals(cx: &Cx, group: Option<GroupIndex>) -> Option<Vec<Edit>> {
    let all = cx.plan.counts.total();
    let mut edits = Vec::new();
    let mut totals = Vec::new();
    for breakdown in Breakdown::all(cx, all) {
        let share = breakdown.share_of(cx, group?)?;
        edits.push(Edit::replace(share.digits, (share.number + 1).to_string()));
        if let Some(singular) = pattern!(r"^\** task(?-u:\b)").find(&cx.text[share.digits.end..]) {
            edits.push(Edit::insert(share.digits.end + singular.end(), "s"));
        }
        totals.extend(breakdown.sum);
    }
    let has_rows = !edits.is_empty();
    for total in stated_totals(cx).iter().filter(|total| total.number == all) {
        if total.is_itemised() || (!has_rows && (total.is_sum_of_rows || has_shares_beside(cx, total.digits)))
        {
            return None;
        }
        totals.push(total.digits);
    }
    totals.sort_unstable();
    totals.dedup();
    for digits in totals {
        edits.push(Edit::replace(digits, (all + 1).to_string()));
    }
    Some(edits)
}

/// Whether another line of the total's section gives a phase's count or ids, in a form that is no [`Breakdown`].
fn has_shares_beside(cx: &Cx, total: Span) -> bool {
    let mut section = Span::new(0, cx.text.len());
    for (_, heading) in cx.doc.headings() {
        if heading.span().start <= total.start {
            section.start = heading.span().start;
        } else {
            section.end = section.end.min(heading.span().start);
        }
    }
    let share = pattern!(
        r"(?i-u)\b(?:phase|story|us[0-9]+|setup|foundational|polish)\b(?u:.*)(?:[0-9]\** tasks?\b|T-?[0-9]{3}|\| *[0-9]+ *\|)"
    );
    lines_in(cx.text, section).any(|line| {
        !line.span().contains(total.start)
            && cx.plan.task_at(line.start, cx.text).is_none()
            && share.is_match(line.text)
    })
}

pub fn update_date(cx: &Cx) -> Option<Edit> {
    let date = cx.plan.last_updated?;
    let today = cx.facts.now.local().date().to_string();
    if cx.text[date] == today || !cx.plan.conflicts.is_empty() {
        return None;
    }
    Some(Edit::replace(date, today))
}

/// With tasks out of sight or in a conflict, the numbers in the file may be truer than ours.
fn may_miscount(cx: &Cx) -> bool {
    !cx.plan.hidden.is_empty() || !cx.plan.conflicts.is_empty()
}
