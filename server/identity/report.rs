//! Whether the words of finished work may be about a task that is gone.

use super::wording::Wording;

/// A report often sums up several tasks, and so keeps little of each.
const LEAST_KEPT_PERCENT: usize = 30;
const FEWEST_KEPT_WORDS: usize = 2;

pub struct Report(Wording);

impl Report {
    pub fn of(text: &str) -> Self {
        Self(Wording::of(text))
    }

    pub fn any_is_of(reports: &[&Self], title: &str) -> bool {
        let title = Wording::of(title);
        let least = (title.count() * LEAST_KEPT_PERCENT).div_ceil(100).max(FEWEST_KEPT_WORDS);
        reports.iter().any(|report| title.overlap(&report.0).shared_words >= least)
    }
}
