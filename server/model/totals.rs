//! The totals that a task list states in a line of its own, such as `**Total tasks**: 42`.

use super::{Cx, TaskIndex};
use crate::syntax::{Kind, inline};
use crate::text::words::{folded, has_listed_word, split_digits, strip_word};
use crate::text::{Line, Span, SpanOf, line_at};

/// No plan has more, and each costs a pass over the tasks.
const MOST_LOOKED_AT: usize = 200;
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

pub struct StatedTotal<'a> {
    pub digits: Span,
    pub number: usize,
    /// The rest of its line.
    pub remark: &'a str,
}

/// In file order.
pub fn stated_totals<'a>(cx: &Cx<'a>) -> Vec<StatedTotal<'a>> {
    let bytes = cx.text.as_bytes();
    let mut offsets: Vec<usize> = memchr::memmem::find_iter(bytes, "otal").collect();
    offsets.extend(memchr::memmem::find_iter(bytes, "OTAL"));
    offsets.sort_unstable();
    let mut totals = Vec::new();
    let mut read_to = 0;
    for offset in offsets {
        if offset < read_to {
            continue;
        }
        let line = line_at(cx.text, offset);
        read_to = line.next;
        if line.text.len() <= LONGEST_LINE
            && totals.len() < MOST_LOOKED_AT
            && let Some(total) = in_sentence(cx, line.text).or_else(|| in_table(cx, line))
            && !cx.doc.outline().is_verbatim(offset)
            && !cx.plan.task_at(offset, cx.text).is_some_and(|task| is_detail(cx, task, line))
        {
            totals.push(total);
        }
    }
    totals
}

fn is_detail(cx: &Cx, task: TaskIndex, line: Line) -> bool {
    line.text.starts_with([' ', '\t']) || cx.task(task).span.start == line.start
}

fn in_sentence<'a>(cx: &Cx<'a>, line: &'a str) -> Option<StatedTotal<'a>> {
    let (name, value) = line.trim_start_matches(['|', ' ']).split_once([':', '|'])?;
    if line.starts_with([' ', '\t']) || name.contains(['`', '"']) {
        return None;
    }
    let name = folded(name);
    let total = leading_number(cx, value)?;
    let behind_noun = strip_word(total.remark.trim_start(), "tasks");
    if !NAMES.contains(&name.as_str()) && (name != "total" || behind_noun.is_none()) {
        return None;
    }
    let remark = behind_noun.unwrap_or(total.remark);
    let rest = remark.trim_start_matches([' ', '*', '_']);
    let ends_there = !rest.starts_with(|c: char| c.is_alphanumeric() || "+/%~–-".contains(c))
        || rest.starts_with("- ")
        || ["across ", "in ", "organized ", "covering ", "with ", "total"]
            .iter()
            .any(|word| rest.starts_with(word));
    let is_narrowed = has_listed_word(rest.split('(').next()?, NARROWING_WORDS);
    if ends_there && !is_narrowed && !rest.starts_with("in Phase") {
        Some(StatedTotal { remark, ..total })
    } else {
        None
    }
}

/// The last row of a table that has a column of task counts.
fn in_table<'a>(cx: &Cx<'a>, line: Line<'a>) -> Option<StatedTotal<'a>> {
    if !line.text.starts_with('|') || folded(inline::cells(line.text).next()?) != "total" {
        return None;
    }
    let above = cx.doc.outline().within(Span::new(0, line.start)).iter().rev().take(MOST_LOOKED_AT);
    let mut header = line;
    for row in above.take_while(|node| node.kind == Kind::TableRow) {
        let row = line_at(cx.text, row.span().start);
        // The row of dashes may lie between two rows, but no blank line does.
        if cx.text[row.next..header.start].lines().any(|between| between.trim().is_empty()) {
            break;
        }
        header = row;
    }
    let is_count = |cell: &str| ["tasks", "task count", "total tasks"].contains(&folded(cell).as_str());
    let column = inline::cells(header.text).position(is_count)?;
    let total = leading_number(cx, inline::cells(line.text).nth(column)?)?;
    let rest = total.remark.trim_matches([' ', '*']);
    if rest.is_empty() || rest == "tasks" { Some(total) } else { None }
}

fn leading_number<'a>(cx: &Cx, value: &'a str) -> Option<StatedTotal<'a>> {
    let (digits, rest) = split_digits(value.trim_start_matches([' ', '*', '_']));
    if matches!(rest.as_bytes(), [b'.' | b',', b'0'..=b'9', ..]) {
        return None;
    }
    let remark = rest.trim_start_matches(['*', '_']);
    Some(StatedTotal { number: digits.parse().ok()?, digits: cx.text.span_of(digits), remark })
}
