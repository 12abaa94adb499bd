//! The totals that a task list states in a line of its own, such as `**Total tasks**: 42`.

use memchr::memmem;

use super::{Cx, TaskIndex};
use crate::syntax::{Kind, inline};
use crate::text::words::{folded, has_listed_word, split_digits, strip_word};
use crate::text::{Line, Span, SpanOf, line_at};

/// No real plan states more totals than this, and each total costs a pass over the tasks.
const MOST_TOTALS: usize = 200;
const MOST_TABLE_ROWS: usize = 200;
const LONGEST_LINE: usize = 400;
const NAMES: [&str; 6] = [
    "total tasks",
    "total task count",
    "total number of tasks",
    "tasks total",
    "tasks in total",
    "task total",
];
/// With one of these behind it, a number counts only some of the tasks.
const NARROWING_WORDS: &str = "mvp remaining left open pending new added additional excluding without plus \
    for per parallel parallelizable estimated required core main major each";

/// These go on to say how all the tasks are arranged, as in `42 across 6 phases`.
const OPENERS_OF_BREAKDOWN: [&str; 7] = ["- ", "across ", "in ", "organized ", "covering ", "with ", "total"];
const COLUMNS_OF_COUNTS: [&str; 3] = ["tasks", "task count", "total tasks"];

pub struct StatedTotal<'a> {
    pub digits: Span,
    pub number: usize,
    /// The rest of its line.
    pub remark: &'a str,
    /// The total is the last row of a table.
    pub is_sum_of_rows: bool,
}

impl StatedTotal<'_> {
    /// The numbers in the rest of its line.
    pub fn other_numbers(&self) -> Vec<usize> {
        self.remark.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    }

    /// Whether its line shares it out, as in `12 (4 setup, 8 search)`.
    pub fn is_itemised(&self) -> bool {
        let numbers = self.other_numbers();
        numbers.len() > 1 && numbers.into_iter().fold(0, usize::saturating_add) == self.number
    }
}

/// The totals are in file order.
pub fn stated_totals<'a>(cx: &Cx<'a>) -> Vec<StatedTotal<'a>> {
    let mut totals = Vec::new();
    let mut read_to = 0;
    for offset in mentions_of_total(cx.text) {
        if offset < read_to {
            continue;
        }
        let line = line_at(cx.text, offset);
        read_to = line.next;
        if line.text.len() <= LONGEST_LINE
            && totals.len() < MOST_TOTALS
            && let Some(total) = in_sentence(cx, line.text).or_else(|| in_table(cx, line))
            && !cx.doc.outline().is_verbatim(offset)
            && !cx.plan.task_at(offset, cx.text).is_some_and(|task| is_detail(cx, task, line))
        {
            totals.push(total);
        }
    }
    totals
}

/// The offsets are in order. The search leaves out the first letter, to find `total` and `Total` at once.
fn mentions_of_total(text: &str) -> Vec<usize> {
    let mut offsets: Vec<usize> = memmem::find_iter(text.as_bytes(), "otal").collect();
    offsets.extend(memmem::find_iter(text.as_bytes(), "OTAL"));
    offsets.sort_unstable();
    offsets
}

fn is_detail(cx: &Cx, task: TaskIndex, line: Line) -> bool {
    is_indented(line.text) || cx.task(task).span.start == line.start
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

/// `Total tasks: 42`, `Total: 42 tasks` or `| Total tasks | 42 |`.
fn in_sentence<'a>(cx: &Cx<'a>, line: &'a str) -> Option<StatedTotal<'a>> {
    let (name, value) = line.trim_start_matches(['|', ' ']).split_once([':', '|'])?;
    if is_indented(line) || name.contains(['`', '"']) {
        return None;
    }
    let name = folded(name);
    let mut total = leading_number(cx, value)?;
    let mut counts_tasks = NAMES.contains(&name.as_str());
    if let Some(behind_noun) = strip_word(total.remark.trim_start(), "tasks") {
        total.remark = behind_noun;
        counts_tasks = counts_tasks || name == "total";
    }
    if counts_tasks && means_all_tasks(total.remark) { Some(total) } else { None }
}

/// Whether the `remark` behind a number leaves it an exact count of all tasks.
fn means_all_tasks(remark: &str) -> bool {
    let remark = remark.trim_start_matches([' ', '*', '_']);
    let before_bracket = remark.split('(').next().unwrap_or(remark);
    if has_listed_word(before_bracket, NARROWING_WORDS) || strip_word(remark, "in phase").is_some() {
        return false;
    }
    if OPENERS_OF_BREAKDOWN.iter().any(|opener| remark.starts_with(opener)) {
        return true;
    }
    // A unit or a sign qualifies the number, as in `42 hours`, `42+` and `42-50`.
    let is_qualified = remark.starts_with(|c: char| c.is_alphanumeric() || "+/%~–-".contains(c));
    !is_qualified
}

/// The last row of a table that has a column of task counts.
fn in_table<'a>(cx: &Cx<'a>, line: Line<'a>) -> Option<StatedTotal<'a>> {
    if !line.text.starts_with('|') || folded(inline::cells(line.text).next()?) != "total" {
        return None;
    }
    let mut column_names = inline::cells(header_above(cx, line).text);
    let column = column_names.position(|name| COLUMNS_OF_COUNTS.contains(&folded(name).as_str()))?;
    let total = leading_number(cx, inline::cells(line.text).nth(column)?)?;
    let rest = total.remark.trim_matches([' ', '*']);
    if rest.is_empty() || rest == "tasks" {
        Some(StatedTotal { is_sum_of_rows: true, ..total })
    } else {
        None
    }
}

/// The first row of the table that `last_row` is in.
fn header_above<'a>(cx: &Cx<'a>, last_row: Line<'a>) -> Line<'a> {
    let above = cx.doc.outline().within(Span::new(0, last_row.start));
    let mut header = last_row;
    for node in above.iter().rev().take(MOST_TABLE_ROWS) {
        if node.kind != Kind::TableRow {
            break;
        }
        let row = line_at(cx.text, node.span().start);
        // The row of dashes may lie between two rows, but no blank line does.
        if cx.text[row.next..header.start].lines().any(|between| between.trim().is_empty()) {
            break;
        }
        header = row;
    }
    header
}

fn leading_number<'a>(cx: &Cx, value: &'a str) -> Option<StatedTotal<'a>> {
    let (digits, rest) = split_digits(value.trim_start_matches([' ', '*', '_']));
    if matches!(rest.as_bytes(), [b'.' | b',', b'0'..=b'9', ..]) {
        return None;
    }
    let remark = rest.trim_start_matches(['*', '_']);
    Some(StatedTotal {
        number: digits.parse().ok()?,
        digits: cx.text.span_of(digits),
        remark,
        is_sum_of_rows: false,
    })
}
