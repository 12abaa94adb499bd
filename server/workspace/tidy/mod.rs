//! The tracker pipeline. GitHub is asked first, without the lock; all steps then make one write.

mod options;
mod report;
mod shelving;

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
pub use options::{DEFAULT_TIMEOUT, Options, Step, TidyRole};
pub use report::{Listed, TidyReport};
use report::{Moved, Skipped};
use rustc_hash::FxHashMap;
use shelving::{archive_entries, clear_issue_drafts};

use super::{Change, Opened, Workspace, github};
use crate::analysis::{DialectSubject, check, fix, operation};
use crate::dialects::tracker::tidy::sync::{self, TicketState};
use crate::dialects::tracker::tidy::{self, archive, issue_drafts, recency, sort};
use crate::dialects::tracker::{self, Tracker, TrackerCx, triage};
use crate::model::{Facts, Outcome, Place, State, WaitsOn};
use crate::syntax::inline::Ticket;
use crate::text::apply;
use crate::text::words::counted;

impl Workspace {
    /// `progress` hears how many lookups are done, and of how many.
    pub fn tidy(
        &self,
        place: &Place,
        options: &Options,
        dry_run: bool,
        progress: &dyn Fn(usize, usize),
    ) -> Result<(Change, TidyReport)> {
        let (mut answers, mut failures) = (FxHashMap::default(), Vec::new());
        let opened = self.open_plan(place)?;
        let mut tickets: Vec<Ticket> = sync::citing(&read_tracker(&opened)?.cx(opened.facts()))
            .into_iter()
            .flat_map(|(_, tickets)| tickets)
            .collect();
        tickets.sort();
        tickets.dedup();
        if options.runs(Step::Sync) && !tickets.is_empty() {
            let done = std::cell::Cell::new(0);
            progress(0, tickets.len());
            let tick = || progress(done.replace(done.get() + 1) + 1, tickets.len());
            for (ticket, state) in tickets.iter().zip(github::look_up(
                place.home(),
                &tickets,
                Duration::from_secs(options.sync_timeout),
                &tick,
            )?) {
                match state {
                    Ok(state) => _ = answers.insert(ticket.clone(), state),
                    Err(failure) => failures.push(format!("{ticket} was not synced: {failure}")),
                }
            }
        }
        self.update(place, dry_run, |opened: &Opened| {
            let report = TidyReport { failures: failures.clone(), ..TidyReport::default() };
            let mut run =
                Run { tracker: read_tracker(opened)?, facts: opened.facts(), options, dry_run, report };
            run.all(&answers)?;
            let new = run.tracker.subject.viewed.doc.as_str().to_owned();
            let whole = crate::text::Edit::replace(crate::text::Span::new(0, opened.cx().text.len()), &new);
            run.report.warning = opened
                .cx()
                .behaviour
                .caution(&opened.cx(), &[whole])
                .map(|caution| format!("this {caution}"));
            Ok((new, run.report))
        })
    }
}

fn read_tracker(opened: &Opened) -> Result<DialectSubject<Tracker>> {
    match tracker::reader_of(&opened.subject.place) {
        Some(reader) => Ok(opened.read_with(reader)),
        None => bail!(super::Refusal("this file is not a tracker".into())),
    }
}

struct Run<'a> {
    tracker: DialectSubject<Tracker>,
    facts: Facts<'a>,
    options: &'a Options,
    dry_run: bool,
    report: TidyReport,
}

impl Run<'_> {
    fn all(&mut self, answers: &FxHashMap<Ticket, TicketState>) -> Result<()> {
        let cx = self.tracker.cx(self.facts);
        operation::require_readable(&cx).map_err(|refusal| anyhow!(super::Refusal(refusal)))?;
        if let Some(conflict) = cx.plan.conflicts.first() {
            bail!(super::Refusal(format!(
                "there is a merge conflict on line {}; resolve it first",
                cx.line(conflict.start)
            )));
        }
        self.report.seconds_since_full_run = recency::age(&cx);
        self.format();
        self.step(Step::Sync, |cx, report| {
            let (edits, changes) = sync::apply(cx, answers, &mut report.failures);
            report.changes.extend(changes);
            Ok(edits)
        });
        // Before the move, while finished items still have their titles and plan files.
        self.step(Step::Flowchart, |cx, report| {
            let (edits, nodes) = tidy::mend_flowchart(cx);
            report.changes.extend(nodes.iter().map(|node| format!("Mended the flow chart's node {node}")));
            Ok(edits)
        });
        let (one_line, dry_run) = (self.options.one_line, self.dry_run);
        self.step(Step::Move, |cx, report| {
            let tasks = tidy::pending(cx);
            let edits = tidy::move_to_completed(cx, &tasks, one_line)?;
            report.changes.extend(tasks.iter().map(|&task| format!("Moved {} to Completed", cx.name(task))));
            report.moved.extend(tasks.iter().map(|&task| Moved::of(cx, task)));
            Ok(edits)
        });
        self.step(Step::Archive, |cx, report| archive_entries(cx, report, dry_run));
        self.step(Step::Move, |cx, report| clear_issue_drafts(cx, report, dry_run));
        self.step(Step::Priority, |cx, report| {
            let (edits, moved) = sort::sort(cx);
            report.changes.extend(
                (moved > 0 && edits.is_ok()).then(|| format!("Sorted {}", counted(moved, "blocked item"))),
            );
            edits
        });
        self.format();
        if self.options.role == TidyRole::Pm && self.options.only.is_empty() {
            self.step(Step::Move, |cx, _| Ok(recency::stamp(cx, "pm").into_iter().collect()));
        }
        self.list();
        Ok(())
    }

    fn step(&mut self, step: Step, edits: impl FnOnce(&TrackerCx, &mut TidyReport) -> Outcome) {
        let cx = self.tracker.cx(self.facts);
        match self.options.runs(step).then(|| edits(&cx, &mut self.report)) {
            Some(Ok(edits)) if !edits.is_empty() => {
                self.tracker = self.tracker.with_text(apply(cx.text, edits), self.facts.files)
            }
            Some(Err(failure)) => self.report.failures.push(failure),
            _ => {}
        }
    }

    fn format(&mut self) {
        if self.options.runs(Step::Format) {
            let (subject, fixed) = fix::fix_all(&self.tracker.subject, self.facts);
            self.report.changes.extend((fixed > 0).then(|| format!("Fixed {}", counted(fixed, "finding"))));
            if fixed > 0 {
                self.tracker =
                    self.tracker.with_text(subject.viewed.doc.as_str().to_owned(), self.facts.files);
            }
        }
    }

    fn list(&mut self) {
        const DAY: i64 = 24 * 3600;
        let (cx, options, report) = (self.tracker.cx(self.facts), self.options, &mut self.report);
        let listed = |tasks: Vec<usize>| -> Vec<Listed> {
            tasks
                .into_iter()
                .map(|task| Listed {
                    line: cx.line(cx.task(task).span.start),
                    title: cx.title(task),
                    label: triage::label(&cx, task),
                })
                .collect()
        };
        for step in [Step::Move, Step::Format, Step::Sync, Step::Priority, Step::Flowchart]
            .into_iter()
            .filter(|&step| !options.runs(step))
        {
            let backlog = match step {
                Step::Move | Step::Archive => {
                    tidy::pending(&cx).len() + archive::due(&cx).len() + issue_drafts::published(&cx).len()
                }
                Step::Format => fix::safe_edits(&check::findings(&cx)).1,
                Step::Sync => sync::citing(&cx).len(),
                Step::Priority => sort::sort(&cx).1,
                Step::Flowchart => tidy::mend_flowchart(&cx).1.len(),
            };
            report.skipped.push(Skipped { step, backlog });
        }
        report.triage = listed(if options.runs(Step::Priority) { triage::blocked(&cx) } else { Vec::new() });
        report.uncharted =
            listed(if options.runs(Step::Flowchart) { tidy::uncharted(&cx) } else { Vec::new() });
        let is_selfable = |&task: &usize| {
            cx.task(task).state == State::Blocked
                && triage::key(&cx, task).is_some_and(|(_, reason)| reason == WaitsOn::Nobody)
        };
        let selfable = triage::startable(&cx).into_iter().filter(is_selfable);
        (report.repeats_due, report.selfable) = match options.role {
            TidyRole::Pm => (listed(tidy::repeats_due(&cx, 0)), listed(selfable.take(1).collect())),
            TidyRole::Deep => (Vec::new(), Vec::new()),
            TidyRole::Impl => (listed(tidy::repeats_due(&cx, DAY)), listed(selfable.collect())),
        };
    }
}
