//! The steps in their order. Each reads the text that the one before it left.

use anyhow::{Result, bail};

use super::report::{Moved, TidyReport};
use super::{Options, Step, Supervisor, TidyRole, listing, read_tracker, refuse_if_cancelled, shelving};
use crate::analysis::{fix, operation};
use crate::dialects::tracker::tidy::{self, recency, sort, sync};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::disk::shown;
use crate::github::Lookups;
use crate::model::{DialectSubject, Outcome};
use crate::text::words::{counted, listed};
use crate::text::{Edit, Span, apply};
use crate::workspace::write::Writer;
use crate::workspace::{Opened, Refusal};

pub struct Pipeline<'a> {
    /// The tracker as it is on disk.
    locked: &'a Opened,
    /// The tracker as the steps so far have left it.
    tracker: DialectSubject<Tracker>,
    options: &'a Options,
    writer: Writer,
    supervisor: &'a dyn Supervisor,
    report: TidyReport,
}

impl<'a> Pipeline<'a> {
    pub fn new(
        locked: &'a Opened,
        options: &'a Options,
        writer: Writer,
        supervisor: &'a dyn Supervisor,
    ) -> Result<Self> {
        let tracker = read_tracker(locked)?;
        let cx = tracker.cx(locked.facts());
        operation::require_readable(&cx).map_err(Refusal)?;
        operation::require_no_conflict(&cx).map_err(Refusal)?;
        let report = TidyReport { seconds_since_full_run: recency::age(&cx), ..TidyReport::default() };
        Ok(Self { locked, tracker, options, writer, supervisor, report })
    }

    /// The tracker's new text, and the report.
    pub fn run(mut self, lookups: &Lookups) -> Result<(String, TidyReport)> {
        let one_line = self.options.one_line;
        let writer = self.writer;

        self.format();
        self.step(Step::Sync, |cx, report| follow_github(cx, report, lookups));
        // The chart is fixed before the move, while finished items still have their titles and plan files.
        self.step(Step::Flowchart, fix_flowchart);
        self.step(Step::Move, |cx, report| move_finished(cx, report, one_line));
        self.ask_to_write()?;
        self.step(Step::Archive, |cx, report| shelving::archive_entries(cx, report, writer));
        self.ask_to_write()?;
        self.step(Step::Move, |cx, report| shelving::clear_issue_drafts(cx, report, writer));
        self.step(Step::Priority, sort_blocked);
        self.format();
        if self.options.role == TidyRole::Pm && self.options.only.is_empty() {
            self.step(Step::Move, stamp);
        }

        let cx = self.tracker.cx(self.locked.facts());
        listing::fill(&cx, self.options, &mut self.report);
        let text = cx.text.to_owned();
        self.report.warning = self.caution(&text);
        self.ask_to_write()?;
        Ok((text, self.report))
    }

    fn ask_to_write(&self) -> Result<()> {
        let permission = refuse_if_cancelled(self.supervisor)
            .and_then(|()| self.supervisor.allow_write(self.locked.cx().text));
        let written = &self.report.written;
        match permission {
            Err(refusal) if !written.is_empty() => {
                let files = listed(written.iter().map(|path| shown(path)), written.len());
                bail!(Refusal(format!("{refusal:#}; it had already written {files}")))
            }
            permission => permission,
        }
    }

    /// A step that fails is reported, and lets the others run.
    fn step(&mut self, step: Step, run: impl FnOnce(&TrackerCx, &mut TidyReport) -> Outcome) {
        if !self.options.runs(step) {
            return;
        }
        let facts = self.locked.facts();
        let cx = self.tracker.cx(facts);
        match run(&cx, &mut self.report).and_then(|edits| operation::without_overlap(&cx, edits)) {
            Ok(edits) if edits.is_empty() => {}
            Ok(edits) => self.tracker = self.tracker.with_text(apply(cx.text, edits), facts.files),
            Err(failure) => self.report.failures.push(failure),
        }
    }

    fn format(&mut self) {
        if !self.options.runs(Step::Format) {
            return;
        }
        let facts = self.locked.facts();
        let (fixed, count) = fix::fix_all(&self.tracker.subject, facts);
        if count > 0 {
            self.report.changes.push(format!("Fixed {}", counted(count, "finding")));
            self.tracker = self.tracker.with_text(fixed.viewed.doc.as_str().to_owned(), facts.files);
        }
    }

    fn caution(&self, new_text: &str) -> Option<String> {
        let cx = self.locked.cx();
        let rewrite = Edit::replace(Span::new(0, cx.text.len()), new_text);
        let caution = cx.behaviour.caution(&cx, &[rewrite])?;
        Some(format!("this {caution}"))
    }
}

fn follow_github(cx: &TrackerCx, report: &mut TidyReport, lookups: &Lookups) -> Outcome {
    for (ticket, failure) in &lookups.failures {
        report.failures.push(format!("{ticket} was not synced: {failure}"));
    }
    let (edits, changes) = sync::apply(cx, &lookups.states, &mut report.failures);
    report.changes.extend(changes);
    Ok(edits)
}

fn fix_flowchart(cx: &TrackerCx, report: &mut TidyReport) -> Outcome {
    let fix = tidy::mend_flowchart(cx);
    for id in fix.fixed_ids {
        report.changes.push(format!("Updated the flow chart's node {id}"));
    }
    for id in fix.kept_ids {
        report.failures.push(format!("the flow chart's node {id} is finished, but planls can't rewrite every line that uses it; remove it by hand"));
    }
    Ok(fix.edits)
}

fn move_finished(cx: &TrackerCx, report: &mut TidyReport, one_line: bool) -> Outcome {
    let tasks = tidy::pending(cx);
    let edits = tidy::move_to_completed(cx, &tasks, one_line)?;
    for task in tasks {
        report.changes.push(format!("Moved {} to Completed", cx.name(task)));
        report.moved.push(Moved::of(cx, task));
    }
    Ok(edits)
}

fn sort_blocked(cx: &TrackerCx, report: &mut TidyReport) -> Outcome {
    let (outcome, moved) = sort::sort(cx);
    let edits = outcome?;
    if moved > 0 {
        report.changes.push(format!("Sorted {}", counted(moved, "blocked item")));
    }
    Ok(edits)
}

fn stamp(cx: &TrackerCx, report: &mut TidyReport) -> Outcome {
    let Some(edit) = recency::stamp(cx, "pm")? else { return Ok(Vec::new()) };
    report.changes.push("Recorded the time of this run in the tracker".into());
    Ok(vec![edit])
}
