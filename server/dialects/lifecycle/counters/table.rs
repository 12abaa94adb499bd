//! The table of statistics.

use super::percentage;
use crate::model::{Counter, Measure, State};
use crate::syntax::{Node, inline};
use crate::text::SpanOf;
use crate::text::words::{folded, has_listed_word, is_listed, split_digits};

/// A heading made of these words stands above facts about the whole task list.
const OVERVIEW_WORDS: &str = "statistics stats summary overview progress status metrics dashboard totals \
    counts tracking completion metadata task tasks plan project implementation overall current quick \
    executive and at a glance";
/// The header of a table that counts tasks is made of these words.
const HEADER_WORDS: &str = "metric metrics status state statistic statistics stat stats category item \
    measure field progress summary task tasks count number of no n value total";
/// A remark behind a row's label that leaves its meaning as it is.
const LABEL_REMARK_WORDS: &str = "x all tasks done open pending todo deferred descoped dropped out of scope";

pub fn is_overview_heading(title: &str) -> bool {
    has_only_words(title.trim_start_matches(|c: char| !c.is_alphabetic()), OVERVIEW_WORDS)
}

/// The counters of a table, if it surely counts tasks.
pub fn in_table(text: &str, rows: &[Node]) -> Vec<Counter> {
    let mut counters = Vec::new();
    let mut names_tasks = false;
    let mut counts_other_things = false;
    for (position, row) in rows.iter().enumerate() {
        let mut cells = inline::cells(&text[row.body()]);
        let label = cells.next().unwrap_or_default();
        let value = cells.next().unwrap_or_default();
        if has_listed_word(&format!("{label} {value}"), "tasks") {
            names_tasks = true;
        }
        let Some((digits, remark)) = count(value) else {
            let is_foreign_header =
                !has_only_words(label, HEADER_WORDS) || !has_only_words(value, HEADER_WORDS);
            if position == 0 && is_foreign_header && statistic(label).is_none() {
                return Vec::new();
            }
            continue;
        };
        let Some((name, measure)) = statistic(label) else {
            counts_other_things |= !is_about_the_plan(label);
            continue;
        };
        counters.push(Counter { digits: text.span_of(digits), measure, name, group: None });
        if let Measure::State(state) = measure
            && let Some(share) = percentage(text, remark, state, None)
        {
            counters.push(share);
        }
    }
    // A lone `Total` may sum hours, and `Completed` beside `Refunded` counts orders.
    let has_states = counters.iter().any(|counter| counter.measure != Measure::Total);
    if names_tasks || (has_states && !counts_other_things) { counters } else { Vec::new() }
}

/// Splits `**4** (40%)` into the digits and the remark.
fn count(cell: &str) -> Option<(&str, &str)> {
    let (digits, rest) = split_digits(cell.trim_start_matches('*'));
    let remark = rest.trim_start_matches('*');
    let is_count = !digits.is_empty() && (remark.is_empty() || remark.starts_with(" ("));
    if is_count { Some((digits, remark)) } else { None }
}

/// The name and meaning of a row's label.
fn statistic(label: &str) -> Option<(&'static str, Measure)> {
    let (label, remark) = label.split_once('(').unwrap_or((label, ""));
    let (name, measure) = match folded(label).as_str() {
        "total" | "total tasks" => ("Total", Measure::Total),
        "completed" => ("Completed", Measure::State(State::Done)),
        "in progress" => ("In Progress", Measure::State(State::Active)),
        "blocked" => ("Blocked", Measure::State(State::Blocked)),
        "skipped" => ("Skipped", Measure::State(State::Skipped)),
        "not started" => ("Not Started", Measure::State(State::Open)),
        _ => return None,
    };
    // `Completed (last sprint)` and `Total (hours)` count something else.
    if has_only_words(remark, LABEL_REMARK_WORDS) { Some((name, measure)) } else { None }
}

/// A row such as `Phases` or `P0`, which a table of tasks may have besides.
fn is_about_the_plan(label: &str) -> bool {
    has_listed_word(label, "phases p0 p1 p2 remaining pending deferred open todo")
}

fn has_only_words(text: &str, allowed: &str) -> bool {
    folded(text).split_whitespace().all(|word| is_listed(word, allowed))
}
