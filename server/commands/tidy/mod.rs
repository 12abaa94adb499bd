//! The tracker pipeline. GitHub is asked first, without the lock; all steps then make one write.

mod listing;
mod options;
mod pipeline;
mod report;
mod shelving;
mod supervisor;

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Result, bail};
pub use options::{DEFAULT_TIMEOUT, Options, Step, TidyRole};
use pipeline::Pipeline;
pub use report::{LabelledRow, Tidied, TidyReport};
pub use supervisor::Supervisor;

use crate::dialects::tracker::tidy::sync;
use crate::dialects::tracker::{self, Tracker};
use crate::github::{self, Lookups};
use crate::model::{DialectSubject, Place};
use crate::workspace::{Change, Opened, Refusal, Workspace};

pub fn tidy(
    workspace: &Workspace,
    place: &Place,
    options: &Options,
    dry_run: bool,
    supervisor: &dyn Supervisor,
) -> Result<Tidied> {
    let opened = workspace.open_plan(place)?;
    let tracker = read_tracker(&opened)?;
    let mut tickets = BTreeSet::new();
    if options.runs(Step::Sync) {
        for citing in sync::citing(&tracker.cx(opened.facts())) {
            tickets.extend(citing.citations.tickets);
        }
    }
    let mut lookups = Lookups::default();
    if !tickets.is_empty() {
        let timeout = Duration::from_secs(options.sync_timeout);
        let progress = |done, total| supervisor.progress(done, total);
        lookups = github::look_up(place.home(), &tickets, timeout, &progress, &|| supervisor.is_cancelled())?;
    }
    refuse_if_cancelled(supervisor)?;
    let (change, report) = workspace.update(place, dry_run, |locked| {
        Pipeline::new(locked, options, workspace.writer(dry_run), supervisor)?.run(&lookups)
    })?;
    let diffs = || [&change].into_iter().chain(&report.archives).map(Change::diff).collect();
    let diff = if dry_run { Some(diffs()) } else { None };
    Ok(Tidied { report, changed: change.has_effect(), path: change.path, role: options.role, diff })
}

fn read_tracker(opened: &Opened) -> Result<DialectSubject<Tracker>> {
    match tracker::reader_of(&opened.subject.place) {
        Some(reader) => Ok(opened.read_with(reader)),
        None => bail!(Refusal(
            "this file is not a tracker such as fix_plan.md, and only a tracker can be tidied".into()
        )),
    }
}

fn refuse_if_cancelled(supervisor: &dyn Supervisor) -> Result<()> {
    if supervisor.is_cancelled() {
        bail!(Refusal("tidy was cancelled, and the tracker is unchanged".into()));
    }
    Ok(())
}
