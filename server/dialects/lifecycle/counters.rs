//! The numbers that a task list keeps about itself.

use crate::model::{Counter, Measure, State};
use crate::syntax::{Node, inline};
use crate::text::SpanOf;
use crate::text::words::{folded, split_digits, strip_word};

pub fn in_table(text: &str, rows: &[Node]) -> Vec<Counter> {
    let of_row = |row: &Node| {
        let mut cells = inline::cells(&text[row.body()]);
        let (label, value) = (cells.next()?, cells.next()?);
        let (digits, rest) = split_digits(value.trim_start_matches('*'));
        let remark = rest.trim_start_matches('*');
        let is_count = !digits.is_empty() && (remark.is_empty() || remark.starts_with(" ("));
        let (name, measure) = match folded(label.split('(').next().filter(|_| is_count)?).as_str() {
            "total" | "total tasks" => ("Total", Measure::Total),
            "completed" => ("Completed", Measure::State(State::Done)),
            "in progress" => ("In Progress", Measure::State(State::Active)),
            "blocked" => ("Blocked", Measure::State(State::Blocked)),
            "skipped" => ("Skipped", Measure::State(State::Skipped)),
            "not started" => ("Not Started", Measure::State(State::Open)),
            _ => return None,
        };
        let counter =
            |digits, measure, name| Counter { digits: text.span_of(digits), measure, name, group: None };
        let share = match (measure, percentage(remark)) {
            (Measure::State(state), Some(digits)) => {
                Some(counter(digits, Measure::Percent(state), "The percentage"))
            }
            _ => None,
        };
        Some(std::iter::once(counter(digits, measure, name)).chain(share))
    };
    let counters: Vec<Counter> = rows.iter().filter_map(of_row).flatten().collect();
    // A lone `Total` may sum hours or anything else.
    let counts_tasks = counters.iter().any(|counter| counter.measure != Measure::Total)
        || rows.iter().any(|row| folded(&text[row.body()]).starts_with("total tasks "));
    if counts_tasks { counters } else { Vec::new() }
}

/// The number of a bare `(40%)` behind a count.
fn percentage(behind: &str) -> Option<&str> {
    let (digits, rest) = split_digits(behind.strip_prefix(" (")?);
    ((1..=3).contains(&digits.len()) && rest.starts_with("%)")).then_some(digits)
}

pub fn in_heading(text: &str, title: &str, group: usize) -> Option<[Counter; 2]> {
    let (done, total) = phase_counter(title)?;
    let counter =
        |digits, measure, name| Counter { digits: text.span_of(digits), measure, name, group: Some(group) };
    Some([
        counter(done, Measure::State(State::Done), "The completed count"),
        counter(total, Measure::OutOf, "The total"),
    ])
}

/// The numbers of `8/10 tasks complete`.
fn phase_counter(title: &str) -> Option<(&str, &str)> {
    let (before, after) = title.rsplit_once('/')?;
    let before = before.trim_end();
    let done = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let (total, rest) = split_digits(after.trim_start());
    let rest = [" tasks", " task", ""].iter().find_map(|word| strip_word(rest, word))?;
    let counts_tasks = [" complete", " done"].iter().any(|word| strip_word(rest, word).is_some());
    (counts_tasks && !done.is_empty() && !total.is_empty()).then_some((done, total))
}
