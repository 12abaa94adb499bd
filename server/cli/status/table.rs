//! The table of plans in the text of `status`.

use indexmap::IndexMap;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::screen::Layout;
use super::text::left_out;
use crate::analysis::attention::AttentionKind;
use crate::cli::output::{BOLD, DIM, YELLOW};
use crate::commands::board::{BoardPlan, Group};
use crate::commands::status::{FileStatus, Status, notes};
use crate::disk::shown;
use crate::model::Counts;
use crate::text::words::{counted, printable};

const BAR_WIDTH: usize = 8;
/// A plan's name takes at most this share of a terminal's width.
const NAMES_PER_WIDTH: usize = 4;
/// A plan takes one row, and a thing that needs a person takes two.
const PLANS_PER_ENTRY: usize = 2;
/// Notes are the first thing to go, once the lists are cut to fewer entries than this.
const SHORTEST_LIST_WITH_NOTES: usize = 50;

type Plan = BoardPlan<FileStatus>;

pub fn of(status: &Status, layout: Layout) -> String {
    let mut plans = Vec::from_iter(&status.board.plans);
    let mut hidden = Vec::new();
    if layout.folds && plans.len() > 1 {
        plans.retain(|plan| plan.group == Group::Current);
        let most = layout.most * PLANS_PER_ENTRY;
        if plans.len() > most {
            hidden.push(format!("{} more under way", plans.len() - most));
            plans.truncate(most);
        }
        hidden.extend(status.board.folded());
    }
    if plans.is_empty() {
        return format!("There are only {} (see `planls status --all`)\n", hidden.join(", "));
    }
    let mut rows = vec![headings(layout)];
    rows.extend(plans.iter().map(|plan| row(status, plan, layout)));
    let lines = aligned(&rows);
    let notes = Notes::of(&plans, layout);
    let mut text = format!("{BOLD}{}{BOLD:#}\n", layout.cut(&lines[0]));
    for (plan, line) in plans.iter().zip(&lines[1..]) {
        text += &format!("{}\n{}{}", layout.cut(line), errors(plan, layout), notes.only_on(plan));
    }
    if !hidden.is_empty() {
        text += &left_out(&hidden.join(", "));
    }
    text + &notes.shared()
}

/// A plan's path. A terminal gets the last part alone, where no other plan has that.
pub fn plan_name(status: &Status, plan: &Plan, layout: Layout) -> String {
    let summary = &plan.summary;
    let path = shown(&summary.root);
    if path == "." {
        return shown(&summary.main);
    }
    let name = summary.root.file_name();
    let is_only_one =
        || status.board.plans.iter().filter(|other| other.summary.root.file_name() == name).count() == 1;
    let short = match name {
        Some(name) if layout.folds && is_only_one() => printable(&name.to_string_lossy()).into_owned(),
        _ => path,
    };
    without_middle(&short, layout.columns / NAMES_PER_WIDTH)
}

/// Names often differ only in a number at their start or a word at their end.
fn without_middle(name: &str, columns: usize) -> String {
    if name.width() <= columns {
        return name.into();
    }
    let start = console::truncate_str(name, columns / 2 + 1, "…");
    let mut room = columns.saturating_sub(start.width());
    let mut end = name.len();
    for (offset, letter) in name.char_indices().rev() {
        let Some(left) = room.checked_sub(letter.width().unwrap_or(0)) else { break };
        (room, end) = (left, offset);
    }
    format!("{start}{}", &name[end..])
}

fn headings(layout: Layout) -> Vec<String> {
    let mut cells = Vec::from(["Plan", "Stage", "Done", "Room for", "Next"].map(String::from));
    if !layout.folds {
        cells.insert(1, "Dialect".into());
    }
    cells
}

fn row(status: &Status, plan: &Plan, layout: Layout) -> Vec<String> {
    let summary = &plan.summary;
    let mut cells = vec![
        plan_name(status, plan, layout),
        summary.status.stage.into(),
        bar(summary.counts),
        if plan.free() == 0 { "-".into() } else { counted(plan.free(), "agent") },
        match plan.step() {
            Some(step) => printable(step.title()).into_owned(),
            None => "-".into(),
        },
    ];
    if !layout.folds {
        cells.insert(1, summary.dialect.into());
    }
    cells
}

fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let mut widths = vec![0; rows[0].len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line += &format!("{cell}{}  ", " ".repeat(width - cell.width()));
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

fn bar(counts: Counts) -> String {
    let (done, all) = counts.progress();
    if all == 0 {
        return "-".into();
    }
    let filled = done * BAR_WIDTH / all;
    format!("{}{} {done}/{all}", "█".repeat(filled), "░".repeat(BAR_WIDTH - filled))
}

/// What must be fixed before the plan's next step.
fn errors(plan: &Plan, layout: Layout) -> String {
    let mut text = String::new();
    // A conflict hides a file's other errors, and stands above the table already.
    if plan.needs().contains(&AttentionKind::Conflict) {
        return text;
    }
    let most = if layout.folds && layout.most < SHORTEST_LIST_WITH_NOTES { 1 } else { usize::MAX };
    for step in plan.summary.status.before.iter().take(most) {
        text += &layout.cut(&format!("  {YELLOW}first:{YELLOW:#} {}", printable(step)));
        text += "\n";
    }
    text
}

/// The notes on the plans in the table. One that several plans share is shown once.
struct Notes {
    /// How many plans have each note. It is empty where there is no room for notes.
    uses: IndexMap<String, usize>,
}

impl Notes {
    fn of(plans: &[&Plan], layout: Layout) -> Self {
        let mut uses = IndexMap::new();
        if !layout.folds || layout.most >= SHORTEST_LIST_WITH_NOTES {
            for note in plans.iter().flat_map(|plan| notes(plan)) {
                *uses.entry(note).or_default() += 1;
            }
        }
        Self { uses }
    }

    fn only_on(&self, plan: &Plan) -> String {
        let mut text = String::new();
        for note in notes(plan).iter().filter(|&note| self.uses.get(note) == Some(&1)) {
            text += &format!("  {DIM}note:{DIM:#} {}\n", printable(note));
        }
        text
    }

    fn shared(&self) -> String {
        let mut text = String::new();
        for (note, uses) in self.uses.iter().filter(|&(_, &uses)| uses > 1) {
            text += &format!("{DIM}Note on {uses} plans:{DIM:#} {}\n", printable(note));
        }
        text
    }
}
