//! `log`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::arguments::Format;
use super::output::{self, BOLD, DIM, YELLOW};
use crate::commands;
use crate::commands::log::{BurnUpPoint, LogEvent};
use crate::disk::shown;
use crate::workspace::Workspace;

const CHART_ROWS: usize = 6;
const CHART_COLUMNS: usize = 48;

#[derive(Args)]
pub struct LogArgs {
    /// Files, folders or names of plans [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show only the commits after this one, or from this date on
    #[arg(long, value_name = "REV|DATE")]
    since: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: LogArgs) -> Result<Exit> {
    let log = commands::log(workspace, &options.paths, options.since.as_deref())?;
    if options.format == Format::Json {
        return output::json(&log, false);
    }
    if log.events.is_empty() {
        return output::print("No commit changed a task.\n");
    }
    let mut text = events_text(&log.events);
    if std::io::stdout().is_terminal() {
        text += &chart(&log.progress);
    }
    output::print(&text)
}

fn events_text(events: &[LogEvent]) -> String {
    let mut text = String::new();
    for of_file in events.chunk_by(|a, b| a.commit == b.commit && a.path == b.path) {
        let LogEvent { commit, date, author, path, .. } = &of_file[0];
        let hash = output::short_hash(commit);
        text += &format!("{YELLOW}{hash}{YELLOW:#} {} {author}  {BOLD}{}{BOLD:#}\n", day(date), shown(path));
        for event in of_file {
            let name = output::task_name(event.id.as_deref(), &event.title);
            text += &format!("  {:8}  {name}\n", event.change_in_words());
        }
    }
    text
}

fn day(date: &str) -> &str {
    date.split('T').next().unwrap_or(date)
}

/// The commits run from left to right. The chart is empty where there is no course to draw.
fn chart(progress: &[BurnUpPoint]) -> String {
    let [first, .., last] = progress else { return String::new() };
    let highest = progress.iter().map(|point| point.total).max().unwrap_or(0);
    if highest == 0 {
        return String::new();
    }
    let top_label = highest.to_string();
    let margin = top_label.len();
    let mut text = format!("\n{:margin$}  █ {} done  ░ {} left\n", "", last.done, last.total - last.done);
    for row in (0..CHART_ROWS).rev() {
        let label = if row == CHART_ROWS - 1 { &top_label } else { "" };
        let mut line = format!("{label:>margin$} │");
        for column in 0..CHART_COLUMNS {
            let point = &progress[((column + 1) * progress.len() - 1) / CHART_COLUMNS];
            line.push(cell(point, row, highest));
        }
        text += &format!("{}\n", line.trim_end());
    }
    let (start, end) = (day(&first.date), day(&last.date));
    let rest = CHART_COLUMNS.saturating_sub(start.len());
    text + &format!("{:margin$}  {DIM}{start}{end:>rest$}{DIM:#}\n", "")
}

/// A count fills a row if it reaches the middle of it.
fn cell(point: &BurnUpPoint, row: usize, highest: usize) -> char {
    let fills = |count: usize| 2 * count * CHART_ROWS >= (2 * row + 1) * highest;
    if fills(point.done) {
        '█'
    } else if fills(point.total) {
        '░'
    } else {
        ' '
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_shows_the_scope_above_the_done_work() {
        let point = |date: &str, done, total| BurnUpPoint { date: date.into(), done, total };
        let text = chart(&[point("2026-03-02T09:00:00Z", 0, 6), point("2026-03-09T09:00:00Z", 4, 12)]);
        let lines: Vec<&str> = text.lines().collect();
        let row = |left: &str, right: &str| left.repeat(CHART_COLUMNS / 2) + &right.repeat(CHART_COLUMNS / 2);
        assert_eq!(lines[1], "    █ 4 done  ░ 8 left");
        assert_eq!(lines[2], format!("12 │{}", row(" ", "░")));
        assert_eq!(lines[5], format!("   │{}", row("░", "░")));
        assert_eq!(lines[6], format!("   │{}", row("░", "█")));
        assert!(lines[8].contains("2026-03-02 ") && lines[8].contains(" 2026-03-09"));
    }
}
