//! A table or list that shares out the total of tasks by phase, as in `| Setup | 5 |` or `- Setup: 5 tasks`.

use super::{Cx, GroupIndex};
use crate::syntax::{Kind, Mark, Node, inline};
use crate::text::words::{folded, pattern, split_digits};
use crate::text::{Span, SpanOf};

/// A longer table or list counts something else.
const MOST_SHARES: usize = 60;
const MOST_COLUMNS: usize = 12;

pub struct Breakdown<'a> {
    shares: Vec<Share<'a>>,
    /// The number in its own row for the total.
    pub sum: Option<Span>,
}

/// One row's number.
pub struct Share<'a> {
    pub digits: Span,
    pub number: usize,
    /// The first cell, or the words before the colon.
    name: &'a str,
    row: &'a str,
}

impl<'a> Breakdown<'a> {
    /// The tables and lists whose numbers add up to `total`.
    pub fn all(cx: &Cx<'a>, total: usize) -> Vec<Self> {
        let mut found = Vec::new();
        for rows in cx.doc.outline().nodes().chunk_by(|a, b| are_of_one_block(cx.text, a, b)) {
            let is_table = rows[0].kind == Kind::TableRow;
            if !(2..=MOST_SHARES).contains(&rows.len())
                || cx.plan.task_at(rows[0].span().start, cx.text).is_some()
            {
                continue;
            }
            for column in 1..if is_table { MOST_COLUMNS } else { 2 } {
                let (sums, shares): (Vec<Share>, Vec<Share>) = rows
                    .iter()
                    .filter_map(|row| Share::read(cx.text, row, column))
                    .partition(Share::is_total);
                let sum = shares.iter().fold(0, |sum: usize, share| sum.saturating_add(share.number));
                if shares.len() > 1 && sum == total && counts_tasks(cx.text, rows, column) {
                    let sum = sums.iter().find(|sum| sum.number == total).map(|sum| sum.digits);
                    found.push(Self { shares, sum });
                }
            }
        }
        found
    }

    /// The one row that names `group` and has its true count. A row that lists ids would need more than a new number.
    pub fn share_of(&self, cx: &Cx, group: GroupIndex) -> Option<&Share<'a>> {
        let group = &cx.plan.groups[group];
        let mut named = self.shares.iter().filter(|share| names_group(share.name, &cx.text[group.name]));
        let share = named.next()?;
        let lists_ids = pattern!(r"T-?[0-9]{3}|[0-9] ?[-–] ?[0-9]+\.[0-9]").is_match(share.row);
        let is_sure = named.next().is_none() && share.number == group.counts.total() && !lists_ids;
        if is_sure { Some(share) } else { None }
    }
}

impl<'a> Share<'a> {
    fn is_total(&self) -> bool {
        folded(self.name).starts_with("total")
    }

    /// A bullet has two columns, parted by its colon.
    fn read(text: &'a str, node: &Node, column: usize) -> Option<Self> {
        let row = &text[node.body()];
        let (name, value) = match node.kind {
            Kind::TableRow => (inline::cells(row).next()?, inline::cells(row).nth(column)?),
            _ => row.rsplit_once(':')?,
        };
        let (digits, rest) = split_digits(value.trim_start_matches([' ', '*', '_']));
        let rest = rest.trim_start_matches([' ', '*', '_']);
        let is_count = rest.is_empty() || rest.starts_with('(') || rest.starts_with("task");
        if !is_count {
            return None;
        }
        Some(Self { number: digits.parse().ok()?, digits: text.span_of(digits), name, row })
    }
}

/// Whether both are rows of one table, or plain bullets of one list.
fn are_of_one_block(text: &str, above: &Node, below: &Node) -> bool {
    let is_row = |node: &Node| node.kind == Kind::TableRow || (node.is_item() && node.mark == Mark::None);
    if !is_row(above) || !is_row(below) || above.kind != below.kind || above.depth != below.depth {
        return false;
    }
    let between = text.get(above.span().end..below.span().start).unwrap_or_default();
    between.lines().all(|line| !line.trim().is_empty())
}

/// A table must say so in its header, and a list by naming tasks or phases.
fn counts_tasks(text: &str, rows: &[Node], column: usize) -> bool {
    if rows[0].kind == Kind::TableRow {
        let header = inline::cells(&text[rows[0].body()]).nth(column).unwrap_or_default();
        let names_count = pattern!(r"^(total |number of |no of )?(tasks?|count|total)( count)?$");
        return names_count.is_match(&folded(header));
    }
    let names_work = pattern!(r"(^| )(tasks?|phase|story|setup|us[0-9]+)( |$)");
    rows.iter().any(|row| names_work.is_match(&folded(&text[row.body()])))
}

/// `3`, `Phase 3`, `US1` and `Search` each name `Phase 3: User Story 1 - Search`.
fn names_group(name: &str, heading: &str) -> bool {
    let spelled = |text: &str| folded(text).replace("user story ", "us");
    let (name, heading) = (spelled(name), spelled(heading));
    let number = |words: &str| {
        let found = pattern!(r"^(?:phase )?([0-9]+[a-z]?(?: [0-9]+)?)(?: |$)").captures(words)?;
        Some(found[1].to_owned())
    };
    if let (Some(named), Some(own)) = (number(&name), number(&heading)) {
        return named == own;
    }
    let story = name.split(' ').find(|word| pattern!(r"^us[0-9]+$").is_match(word));
    let telling = story.unwrap_or(&name);
    !telling.is_empty() && telling.split(' ').all(|word| heading.split(' ').any(|own| own == word))
}
