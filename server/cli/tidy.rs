//! `planls tidy`.

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Exit;
use super::arguments::WriteArgs;
use super::output::{self, BOLD, section};
use super::values::{one_of, whole_number};
use crate::commands;
use crate::commands::tidy::{DEFAULT_TIMEOUT, LabelledRow, Options, Step, Tidied, TidyReport, TidyRole};
use crate::disk::shown;
use crate::text::words::{counted, duration, printable};
use crate::workspace::{PlanKind, Workspace};

#[derive(Args)]
pub struct TidyArgs {
    /// Which steps to run, by the roles of the fix-plan skill: `pm` runs all, while `deep` and `impl` run only
    /// sync and priority. `impl` also lists every item that waits for nobody
    #[arg(long, default_value = "pm", value_parser = one_of(&TidyRole::ALL, TidyRole::name))]
    role: TidyRole,
    /// Run only these steps. `move` puts finished items in Completed, `archive` takes old ones out of it,
    /// `format` applies the safe fixes, `sync` asks GitHub about PRs and issues, `priority` sorts the blocked
    /// items, and `flowchart` updates the flow chart
    #[arg(long, value_name = "STEP", value_delimiter = ',', value_parser = one_of(&Step::ALL, Step::name))]
    only: Vec<Step>,
    /// Move only each item's first line to Completed, and drop its details
    #[arg(long)]
    one_line: bool,
    /// How long to wait for each answer from GitHub
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT, value_parser = whole_number::<u64>)]
    sync_timeout: u64,
    #[command(flatten)]
    write: WriteArgs,
}

pub fn run(workspace: &Workspace, arguments: TidyArgs) -> Result<Exit> {
    let TidyArgs { role, only, one_line, sync_timeout, write } = arguments;
    let options = Options { role, only, one_line, sync_timeout };
    let place = workspace.one_plan(write.file.as_deref(), PlanKind::Tracker)?;
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::with_template("Syncing with GitHub {bar:30} {pos}/{len}")?);
    let show_progress = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    let result = commands::tidy(workspace, &place, &options, write.dry_run, &show_progress);
    bar.finish_and_clear();
    let tidied = result?;

    for problem in tidied.report.failures.iter().chain(&tidied.report.warning) {
        output::warn(problem);
    }
    output::report(write.format, &tidied, || as_text(&tidied))?;
    Ok(if tidied.report.write_failed { Exit::Trouble } else { Exit::Clean })
}

fn as_text(Tidied { report, path, diff, .. }: &Tidied) -> String {
    let heading = format!("{BOLD}{}{BOLD:#}", shown(path));
    let opening = match diff {
        Some(diff) => format!("{diff}{heading} (dry run: nothing was written)\n"),
        None => format!("{heading}\n"),
    };
    opening + &steps_text(report) + &lists_text(report)
}

fn steps_text(report: &TidyReport) -> String {
    let mut text = String::new();
    if let Some(age) = report.seconds_since_full_run {
        text += &format!("  The last run of all steps was {} ago\n", duration(age));
    }
    for change in &report.changes {
        text += &format!("  {}\n", printable(change));
    }
    if report.changes.is_empty() {
        text += "  Nothing to change\n";
    }
    for skipped in &report.skipped {
        text += &format!(
            "  Skipped the step `{}`, which has {} to handle\n",
            skipped.step.name(),
            counted(skipped.backlog, "item")
        );
    }
    text
}

fn lists_text(report: &TidyReport) -> String {
    let uncharted = "Blocked items that have a plan file but are missing from the flow chart";
    let lists = [
        section("Triage", report.triage.iter().map(labelled_line)),
        section(uncharted, report.uncharted.iter().map(labelled_line)),
        section("REPEAT items that are due", report.repeats_due.iter().map(plain_line)),
        section("Unclaimed items that wait for nobody (selfable)", report.selfable.iter().map(labelled_line)),
    ];
    lists.concat()
}

fn labelled_line(item: &LabelledRow) -> String {
    format!("{}: {}", item.label, plain_line(item))
}

fn plain_line(item: &LabelledRow) -> String {
    format!("{} (line {})", item.row.title, item.row.line)
}
