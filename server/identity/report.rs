//! Whether the words of finished work may be about a task that is gone.

use super::wording::Wording;

/// A report often sums up several tasks, and so keeps little of each.
const LEAST_KEPT_PERCENT: usize = 30;
const FEWEST_KEPT_WORDS: usize = 2;
/// The summary of a long task keeps less of it still, but at least half of its own words are the task's.
const FEWEST_WORDS_OF_SUMMARY: usize = 5;
const LEAST_INCLUDED_PERCENT: usize = 75;
const FEWEST_INCLUDED_WORDS: usize = 3;

pub struct Report(Wording);

impl Report {
    pub fn of(text: &str) -> Self {
        Self(Wording::of(text))
    }

    /// Whether one of `reports` has nearly all words of the title, as a task has that others were merged into.
    pub fn any_includes(reports: &[Self], title: &str) -> bool {
        let title = Wording::of(title);
        let least = (title.count() * LEAST_INCLUDED_PERCENT).div_ceil(100).max(FEWEST_INCLUDED_WORDS);
        reports.iter().any(|report| title.overlap(&report.0).shared_words >= least)
    }

    pub fn any_is_of(reports: &[&Self], title: &str) -> bool {
        let title = Wording::of(title);
        let least = (title.count() * LEAST_KEPT_PERCENT).div_ceil(100).max(FEWEST_KEPT_WORDS);
        reports.iter().any(|report| {
            let shared = title.overlap(&report.0).shared_words;
            shared >= least || (shared >= FEWEST_WORDS_OF_SUMMARY && 2 * shared >= report.0.count())
        })
    }
}
