use std::fmt::Write as _;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::arguments::{Format, WriteArgs};
use super::output::{self, BOLD};
use super::{Exit, target};
use crate::text::words::{duration, printable};
use crate::workspace::tidy::{Listed, Options, TidyReport};
use crate::workspace::{Workspace, relative, shown};

pub fn run(workspace: &Workspace, options: &Options, write: &WriteArgs) -> Result<Exit> {
    let place = target::one_plan(workspace, write.file.as_deref(), true)?;
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::with_template("Syncing with GitHub {bar:30} {pos}/{len}")?);
    let result = workspace.tidy(&place, options, write.dry_run, &|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    let (change, report) = result?;
    report.failures.iter().chain(&report.warning).for_each(|problem| output::warn(problem));
    let archives = report.archives.iter().map(|(path, change)| output::diff(path, change));
    let diff: Option<String> =
        write.dry_run.then(|| [output::diff(&place.main, &change)].into_iter().chain(archives).collect());
    if write.format == Format::Json {
        let mut json = serde_json::to_value(&report)?;
        (json["path"], json["role"], json["changed"]) = (
            relative(&place.main).into(),
            serde_json::to_value(options.role)?,
            (change.old != change.new).into(),
        );
        diff.into_iter().for_each(|diff| json["diff"] = diff.into());
        output::json(&json, false)?;
    } else {
        let title = format!(
            "{BOLD}{}{BOLD:#}{}\n",
            shown(&place.main),
            if write.dry_run { " (dry run: nothing was written)" } else { "" }
        );
        output::print(&(diff.unwrap_or_default() + &title + &text(&report)))?;
    }
    Ok(if report.write_failed { Exit::Trouble } else { Exit::Clean })
}

fn text(report: &TidyReport) -> String {
    let mut text = report
        .seconds_since_full_run
        .map(|age| format!("  The last full pipeline run was {} ago\n", duration(age)))
        .unwrap_or_default();
    report.changes.iter().for_each(|change| _ = writeln!(text, "  {}", printable(change)));
    if report.changes.is_empty() {
        text += "  Nothing to change\n";
    }
    for skipped in &report.skipped {
        _ = writeln!(
            text,
            "  Skipped {}: backlog {}",
            format!("{:?}", skipped.step).to_lowercase(),
            skipped.backlog
        );
    }
    let lists: [(&str, &[Listed], bool); 4] = [
        ("Triage", &report.triage, true),
        ("Blocked, with a plan file and no node in the flow chart", &report.uncharted, true),
        ("REPEAT items that are due", &report.repeats_due, false),
        ("Selfable and unclaimed", &report.selfable, true),
    ];
    for (heading, items, labelled) in lists.into_iter().filter(|(_, items, _)| !items.is_empty()) {
        _ = writeln!(text, "\n{BOLD}{heading}{BOLD:#}");
        items.iter().for_each(|item| {
            _ = writeln!(
                text,
                "  {}{} (line {})",
                if labelled { format!("{}: ", item.label) } else { String::new() },
                item.title,
                item.line
            )
        });
    }
    text
}
