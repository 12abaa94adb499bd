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
    /// The number counts this group, or else the whole plan.
    pub group: Option<GroupIndex>,
}

impl Counter {
    /// Whether it counts the tasks of `group`.
    pub fn covers(&self, group: Option<GroupIndex>) -> bool {
        self.group.is_none() || self.group == group
    }

    pub fn counts(&self, plan: &Plan) -> Counts {
        match self.group {
            Some(group) => plan.groups[group].counts,
            None => plan.counts,
        }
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
        if written == Some(right) {
            return None;
        }
        Some(Edit::replace(self.digits, right.to_string()))
    }
}

const HUNDRED_PERCENT: usize = 100;

/// The share after the change, of the total that the writer used. `None` where `written` is still right.
fn percent(written: usize, state: State, before: Counts, after: Counts) -> Option<usize> {
    let fits_all = is_rounded_share(written, before.of(state), before.total());
    let fits_in_scope = is_rounded_share(written, before.of(state), before.in_scope());
    // Where the number does not tell, completion leaves out the skipped tasks.
    let leaves_out_skipped = if fits_all == fits_in_scope { state == State::Done } else { fits_in_scope };
    let total = if leaves_out_skipped { after.in_scope() } else { after.total() };
    if total == 0 || is_rounded_share(written, after.of(state), total) {
        return None;
    }
    Some((HUNDRED_PERCENT * after.of(state) + total / 2) / total)
}

/// Whether `part` of `total` comes to `percent`, rounded up or down.
fn is_rounded_share(percent: usize, part: usize, total: usize) -> bool {
    percent.saturating_mul(total).abs_diff(HUNDRED_PERCENT * part) < total
}
