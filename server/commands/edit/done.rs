//! `done` for the command line and the MCP tools: a task is ticked once its checks have passed.
//! A person's tick in an editor does not come this way.

use std::path::Path;

use anyhow::{Result, bail};

use super::{EditReport, edit_plan};
use crate::analysis::listed::SavedTasks;
use crate::analysis::operation::{self, Decision, Operation, Selector};
use crate::checks::{Checks, Runner, Which};
use crate::claims::open_with_claims;
use crate::commands::locate::locate;
use crate::commands::mending;
use crate::commands::verify::{CheckResult, CheckRow, Demands, with_open_subtasks};
use crate::disk::relative;
use crate::model::checks::CheckState;
use crate::model::{Cx, Mend, Place, State, TaskIndex, Verb};
use crate::workspace::{Refusal, Workspace};

pub struct DoneRequest<'a> {
    /// A file, a folder or a slug.
    pub file: Option<&'a Path>,
    pub item: &'a str,
    /// `Done`, or `Tick`, which may finish a task too.
    pub verb: Verb,
    pub dry_run: bool,
    /// Without one, the checks must have passed already.
    pub runner: Option<&'a dyn Runner>,
}

/// The tasks that an edit would finish, as far as the checks care.
struct Finishing {
    name: String,
    demands: Demands,
    verify_command: String,
    /// It finds the task that was named again, though lines have moved while the checks ran.
    selector: Selector,
}

pub fn done(workspace: &Workspace, request: DoneRequest) -> Result<EditReport> {
    let DoneRequest { file, item, verb, dry_run, runner } = request;
    let located = locate(workspace, file, item, &|cx, task| operation::suits(cx, task, &verb))?;
    let place = located.place;
    let mut operation = Operation { selector: Selector::Item(located.query), verb };
    // An edit that was stopped half way is finished even if this one is refused.
    let (mut report, resumed) = workspace.after_stopped_edit(&place, dry_run, || {
        let checks = require_checks(workspace, &place, &mut operation, dry_run, runner)?;
        Ok(EditReport { checks, ..edit_plan(workspace, place.clone(), &operation, dry_run)? })
    })?;
    report.warnings.extend(resumed);
    Ok(report)
}

/// The checks that are behind the tick, or a refusal. After a run, `operation` names its task in a way that lasts.
fn require_checks(
    workspace: &Workspace,
    place: &Place,
    operation: &mut Operation,
    dry_run: bool,
    runner: Option<&dyn Runner>,
) -> Result<Vec<CheckRow>> {
    let mut rows = Vec::new();
    let Some(finishing) = Finishing::of(workspace, place, operation)? else { return Ok(rows) };
    finishing.require_files()?;
    let checks = Checks::around(workspace, &place.main)?;
    let own = &finishing.demands.commands;
    match runner {
        _ if !checks.are_configured() => {}
        Some(runner) if !dry_run => {
            rows.extend(checks.run(own, Which::Due, runner)?.into_iter().map(CheckRow::of_outcome));
            finishing.require_no_failure(&rows)?;
            if rows.iter().any(|row| row.seconds.is_some()) {
                operation.selector = finishing.selector.clone();
                finishing.require_unchanged(Finishing::of(workspace, place, operation))?;
            }
        }
        _ => {
            let states = checks.states(own)?;
            if runner.is_none() {
                finishing.require_passes(&states)?;
            }
            rows.extend(states.iter().map(CheckRow::of_state));
        }
    }
    Ok(rows)
}

impl Finishing {
    /// `None` where the edit finishes nothing, or says itself that it is made without the checks.
    fn of(workspace: &Workspace, place: &Place, operation: &Operation) -> Result<Option<Self>> {
        if matches!(&operation.verb, Verb::Done { note: Some(note), .. } if note.is_unverified) {
            return Ok(None);
        }
        // The edit itself says what a fault of the ledger means for it.
        let opened = open_with_claims(&Workspace { warn: |_| {}, ..workspace.clone() }, place)?;
        let cx = opened.cx();
        let decision = operation::decide(&cx, operation).map_err(Refusal)?;
        let tasks = finished_by(&cx, &operation.verb, &decision);
        let Some(&first) = tasks.first() else { return Ok(None) };
        let mut demands = Demands::default();
        demands.add(workspace, &cx, &tasks);
        let listed = decision.task.and_then(|named| SavedTasks::of(&cx).item(named));
        Ok(Some(Self {
            name: cx.name(first),
            demands,
            verify_command: mending::command(&cx, Mend::Verify(first), &relative(&place.main), ""),
            selector: match listed {
                Some((item, listed_in)) => Selector::Listed(item, listed_in),
                None => operation.selector.clone(),
            },
        }))
    }

    fn require_files(&self) -> Result<()> {
        let Some(missing) = self.demands.missing_files.first() else { return Ok(()) };
        bail!(Refusal(format!(
            "{}. Write the file, or correct its path in the plan. \
             If the task was done without it, pass --unverified and say how with --note",
            missing.sentence()
        )))
    }

    fn require_no_failure(&self, rows: &[CheckRow]) -> Result<()> {
        let failed = rows.iter().filter(|row| row.result == CheckResult::Failed);
        let failures = Vec::from_iter(failed.map(CheckRow::text));
        if failures.is_empty() {
            return Ok(());
        }
        let advice = "Make the check pass and try again, or block the task if you can't.";
        bail!(Refusal(format!("{} is not ticked. {}\n{advice}", self.name, failures.join("\n"))))
    }

    fn require_passes(&self, states: &[CheckState]) -> Result<()> {
        let Some(due) = CheckState::first_due(states) else { return Ok(()) };
        bail!(Refusal(format!(
            "{} is not ticked, since its check {}. Run `{}` in a shell, and try again once it passes",
            self.name,
            CheckRow::of_state(due).message,
            self.verify_command
        )))
    }

    fn require_unchanged(&self, now: Result<Option<Self>>) -> Result<()> {
        let has_changed = match now {
            Ok(now) => now.is_some_and(|now| now.demands != self.demands),
            Err(error) if error.is::<Refusal>() => true,
            Err(error) => return Err(error),
        };
        if has_changed {
            let advice = "look at it again, and then repeat this command";
            bail!(Refusal(format!(
                "{} is not ticked, since it changed while its checks ran; {advice}",
                self.name
            )));
        }
        Ok(())
    }
}

fn finished_by(cx: &Cx, verb: &Verb, decision: &Decision) -> Vec<TaskIndex> {
    let Some(named) = decision.task else { return Vec::new() };
    let mut tasks = with_open_subtasks(cx, named);
    tasks.retain(|&task| cx.task(task).state != State::Done);
    // A criterion may be a sub-task, or the last box of a task that has none of its own.
    if matches!(verb, Verb::Tick { .. }) {
        let after = cx.plan_after(&decision.edits);
        tasks.retain(|&task| after.tasks.get(task).is_some_and(|task| task.state == State::Done));
    }
    tasks
}
