use super::{Counts, GroupIndex, Plan, State};
use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    State(State),
    Total,
    /// The denominator of `8/10`. People write it with and without the skipped tasks.
    OutOf,
    /// A state's share in whole percent, likewise of either total, and rounded either way.
    Percent(State),
    Exactly(usize),
}

/// A number in the file that claims to count tasks.
#[derive(Clone, Debug)]
pub struct Counter {
    pub digits: Span,
    pub measure: Measure,
    /// What the number is called in a message.
    pub name: &'static str,
    /// It counts this group, or else the whole plan.
    pub group: Option<GroupIndex>,
}

impl Counter {
    pub fn counts(&self, plan: &Plan) -> Counts {
        self.group.map_or(plan.counts, |group| plan.groups[group].counts)
    }

    /// The edit that makes the number true once the counts go from `before` to `after`.
    pub fn correction(&self, text: &str, before: Counts, after: Counts) -> Option<Edit> {
        let written = text[self.digits].parse::<usize>().ok();
        let right = match self.measure {
            Measure::State(state) => after.of(state),
            Measure::OutOf if written == Some(before.in_scope()) && written != Some(before.total()) => {
                after.in_scope()
            }
            Measure::Total | Measure::OutOf => after.total(),
            Measure::Percent(state) => percent(written?, state, before, after)?,
            Measure::Exactly(number) => number,
        };
        (written != Some(right)).then(|| Edit::replace(self.digits, right.to_string()))
    }
}

/// Of the total that the writer used. Completion leaves out skipped tasks where that can't be told.
fn percent(written: usize, state: State, before: Counts, after: Counts) -> Option<usize> {
    let fits = |counts: Counts, total: usize| (written * total).abs_diff(100 * counts.of(state)) < total;
    let mut totals = [Counts::total, Counts::in_scope];
    if state == State::Done {
        totals.reverse();
    }
    let used = totals.into_iter().find(|total| fits(before, total(&before))).unwrap_or(totals[0]);
    let total = used(&after);
    if fits(after, total) { None } else { (100 * after.of(state) + total / 2).checked_div(total) }
}
