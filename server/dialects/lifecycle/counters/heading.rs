//! The counter in a phase's heading.

use super::percentage;
use crate::model::{Counter, GroupIndex, Measure, State};
use crate::text::SpanOf;
use crate::text::words::{split_digits, strip_word};

/// What parts a counter without brackets from the phase's name.
const SEPARATORS: [&str; 7] = ["—", "–", " -", "|", "·", ":", ","];

/// The numbers of `(8/10 tasks complete)` or a closing `— 8/10 done (80%)`.
pub fn in_heading(text: &str, title: &str, group: GroupIndex) -> Vec<Counter> {
    let mut fractions = title.rmatch_indices('/').filter_map(|(slash, _)| Fraction::around(title, slash));
    let Some(fraction) = fractions.find(Fraction::is_counter) else { return Vec::new() };
    let group = Some(group);
    let done = Measure::State(State::Done);
    let mut counters = vec![
        Counter { digits: text.span_of(fraction.done), measure: done, name: "The completed count", group },
        Counter { digits: text.span_of(fraction.total), measure: Measure::OutOf, name: "The total", group },
    ];
    if let Some(share) = percentage(text, fraction.behind, State::Done, group) {
        counters.push(share);
    }
    counters
}

/// `8/10 tasks complete`, and the rest of its heading.
struct Fraction<'a> {
    before: &'a str,
    done: &'a str,
    total: &'a str,
    says_tasks: bool,
    behind: &'a str,
}

impl<'a> Fraction<'a> {
    fn around(title: &'a str, slash: usize) -> Option<Self> {
        let up_to_slash = title[..slash].trim_end();
        let before = up_to_slash.trim_end_matches(|c: char| c.is_ascii_digit());
        let done = &up_to_slash[before.len()..];
        let (total, rest) = split_digits(title[slash + 1..].trim_start());
        if done.is_empty() || total.is_empty() {
            return None;
        }
        let behind_noun = strip_word(rest, " tasks").or(strip_word(rest, " task"));
        let rest = behind_noun.unwrap_or(rest);
        let behind = [" completed", " complete", " done"].iter().find_map(|word| strip_word(rest, word))?;
        Some(Self { before, done, total, says_tasks: behind_noun.is_some(), behind })
    }

    fn is_counter(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '\u{a0}', '*', '_']);
        let is_set_off = if before.ends_with(['(', '[']) {
            fills_bracket(self.behind)
        } else {
            SEPARATORS.iter().any(|separator| before.ends_with(separator)) && ends_heading(self.behind)
        };
        is_set_off && (self.says_tasks || !self.is_above_its_total())
    }

    /// `24/7` counts nothing.
    fn is_above_its_total(&self) -> bool {
        self.done.parse::<u64>().ok() > self.total.parse().ok()
    }
}

/// The bracket closes behind the counter or a remark such as `, 1 skipped`, and no sentence goes on.
fn fills_bracket(behind: &str) -> bool {
    const LONGEST_REMARK: usize = 80;
    let near = &behind[..behind.floor_char_boundary(LONGEST_REMARK)];
    let Some(closing) = near.find([')', ']']) else { return false };
    let remark = &behind[..closing];
    (ends_heading(remark) || remark.starts_with([',', ';'])) && ends_heading(&behind[closing + 1..])
}

/// Nothing follows but signs, or a remark that is set off itself.
fn ends_heading(behind: &str) -> bool {
    if behind.starts_with(['`', '"', '”', '\'']) {
        return false;
    }
    let rest = behind.trim_start_matches(['*', '_']).trim_start();
    rest.starts_with(['(', '[', '—', '–', '|', '·', '<'])
        || rest.starts_with("- ")
        || !rest.contains(char::is_alphanumeric)
}
