//! One finding for one cause, with its other places as related ones.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::model::{Finding, Report};
use crate::text::Span;
use crate::text::words::counted;

pub const RELATED_SHOWN: usize = 100;
/// A fault in up to this many places is a slip, and each place gets a finding. In more places it is a habit,
/// which gets one finding for all.
pub const MOST_SLIPS: usize = 5;

/// Faults sorted by their cause, in the order in which the causes first appear.
pub struct ByCause<Cause, Fault> {
    positions: FxHashMap<Cause, usize>,
    groups: Vec<Vec<Fault>>,
}

impl<Cause: Eq + Hash, Fault> ByCause<Cause, Fault> {
    pub fn new() -> Self {
        Self { positions: FxHashMap::default(), groups: Vec::new() }
    }

    pub fn add(&mut self, cause: Cause, fault: Fault) {
        let position = *self.positions.entry(cause).or_insert(self.groups.len());
        if position == self.groups.len() {
            self.groups.push(Vec::new());
        }
        self.groups[position].push(fault);
    }

    /// The faults of each cause. No group is empty.
    pub fn groups(&self) -> &[Vec<Fault>] {
        &self.groups
    }

    /// Like [`Self::groups`], but where a cause has few faults each stands alone.
    pub fn habits_and_slips(&self) -> Vec<&[Fault]> {
        let mut groups = Vec::new();
        for group in &self.groups {
            if group.len() > MOST_SLIPS {
                groups.push(&group[..]);
            } else {
                groups.extend(group.chunks(1));
            }
        }
        groups
    }
}

/// Adds one finding at the first of `places`, which must not be empty.
pub fn report_once<'a>(report: &'a mut Report, places: &[Span], mut message: String) -> &'a mut Finding {
    let others = &places[1..];
    if !others.is_empty() {
        message += &format!(" (also in {})", counted(others.len(), "other place"));
    }
    let finding = report.add(places[0], message);
    for &other in others.iter().take(RELATED_SHOWN) {
        finding.relate(other, "Also here");
    }
    finding
}
