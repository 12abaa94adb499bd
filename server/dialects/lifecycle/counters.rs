//! The numbers that a task list keeps about itself.

use crate::model::{Counter, GroupIndex, Measure, State};
use crate::syntax::{Node, inline};
use crate::text::SpanOf;
use crate::text::words::{folded, split_digits, strip_word};

/// The counters of a table, if it is a table of statistics.
pub fn in_table(text: &str, rows: &[Node]) -> Vec<Counter> {
    let mut counters = Vec::new();
    for row in rows {
        read_row(text, &text[row.body()], &mut counters);
    }
    // A lone `Total` may sum hours or anything else.
    let counts_tasks = counters.iter().any(|counter| counter.measure != Measure::Total)
        || rows.iter().any(|row| folded(&text[row.body()]).starts_with("total tasks "));
    if counts_tasks { counters } else { Vec::new() }
}

/// Reads `| Completed | 4 (40%) |`.
fn read_row(text: &str, row: &str, counters: &mut Vec<Counter>) {
    let mut cells = inline::cells(row);
    let Some(label) = cells.next() else { return };
    let Some(value) = cells.next() else { return };
    let (digits, rest) = split_digits(value.trim_start_matches('*'));
    let remark = rest.trim_start_matches('*');
    if digits.is_empty() || !(remark.is_empty() || remark.starts_with(" (")) {
        return;
    }
    let Some((name, measure)) = statistic(label) else { return };
    counters.push(Counter { digits: text.span_of(digits), measure, name, group: None });
    if let Measure::State(state) = measure
        && let Some(digits) = percentage(remark)
    {
        let measure = Measure::Percent(state);
        counters.push(Counter { digits: text.span_of(digits), measure, name: "The percentage", group: None });
    }
}

/// The name and meaning of a row's label. A remark in brackets may follow it.
fn statistic(label: &str) -> Option<(&'static str, Measure)> {
    match folded(label.split('(').next()?).as_str() {
        "total" | "total tasks" => Some(("Total", Measure::Total)),
        "completed" => Some(("Completed", Measure::State(State::Done))),
        "in progress" => Some(("In Progress", Measure::State(State::Active))),
        "blocked" => Some(("Blocked", Measure::State(State::Blocked))),
        "skipped" => Some(("Skipped", Measure::State(State::Skipped))),
        "not started" => Some(("Not Started", Measure::State(State::Open))),
        _ => None,
    }
}

/// The number of a bare `(40%)` behind a count.
fn percentage(behind: &str) -> Option<&str> {
    let (digits, rest) = split_digits(behind.strip_prefix(" (")?);
    let is_percentage = !digits.is_empty() && digits.len() <= "100".len() && rest.starts_with("%)");
    if is_percentage { Some(digits) } else { None }
}

/// The two numbers of `8/10 tasks complete` in a phase's heading.
pub fn in_heading(text: &str, title: &str, group: GroupIndex) -> Option<[Counter; 2]> {
    let (before, after) = title.rsplit_once('/')?;
    let before = before.trim_end();
    let lead = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let done = &before[lead.len()..];
    let (total, rest) = split_digits(after.trim_start());
    let rest = strip_word(rest, " tasks").or(strip_word(rest, " task")).unwrap_or(rest);
    let counts_tasks = strip_word(rest, " complete").or(strip_word(rest, " done")).is_some();
    if !counts_tasks || done.is_empty() || total.is_empty() {
        return None;
    }
    let group = Some(group);
    let measure = Measure::State(State::Done);
    Some([
        Counter { digits: text.span_of(done), measure, name: "The completed count", group },
        Counter { digits: text.span_of(total), measure: Measure::OutOf, name: "The total", group },
    ])
}
