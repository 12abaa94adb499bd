//! One round of checks: they run in turn, and their results are kept with the code that they ran on.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;

use super::Checks;
use super::code::Code;
use super::records::{self, RunRecord};
use crate::git::Checkout;
use crate::model::checks::{CheckState, Ending, LastRun, Program};
use crate::text::words::listed;

/// What starts programs. Only the command line has one, so a check stays inside its caller's sandbox.
pub trait Runner {
    fn run(&self, job: &Job) -> Run;
}

pub struct Job<'a> {
    /// The check as it is written.
    pub command: &'a str,
    pub program: &'a Program,
    pub folder: &'a Path,
    pub time_limit: Duration,
}

pub struct Run {
    pub ending: Ending,
    pub took: Duration,
    /// The last lines that the check printed.
    pub last_output: String,
}

/// A check after a round. It has no run if it is not approved, or had passed already.
pub struct Outcome {
    pub state: CheckState,
    pub run: Option<Run>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Which {
    All,
    /// Those that have not passed on the code as it is.
    Due,
}

impl Checks<'_> {
    /// Runs the project's checks and then `own`, as far as they are approved.
    pub fn run(self, own: &[String], which: Which, runner: &dyn Runner) -> Result<Vec<Outcome>> {
        let mut outcomes =
            Vec::from_iter(self.states(own)?.into_iter().map(|state| Outcome { state, run: None }));
        let checkout = match &self.checkout {
            Some(checkout) if outcomes.iter().any(|outcome| outcome.is_among(which)) => checkout,
            _ => return Ok(outcomes),
        };
        let start = self.code(checkout)?;
        self.run_each(checkout, &mut outcomes, which, runner);
        let mut code = Code::read(self.workspace, checkout)?;

        // The checks may not have seen an edit that was made meanwhile. If it was their own, it is not made twice.
        let mut unseen = start.edited_in(&code);
        if !unseen.is_empty() && !outcomes.iter().any(Outcome::has_failed) {
            (self.workspace.warn)(&format!(
                "{} changed while the checks ran, so they run again",
                names(&unseen)
            ));
            self.run_each(checkout, &mut outcomes, Which::All, runner);
            let later = Code::read(self.workspace, checkout)?;
            unseen = code.edited_in(&later);
            code = later;
            if !unseen.is_empty() {
                void_passes(&mut outcomes, &unseen);
            }
        }
        for outcome in &outcomes {
            if unseen.is_empty() || outcome.has_failed() {
                self.keep(checkout, &outcome.state, &code);
            }
        }
        Ok(outcomes)
    }

    fn run_each(&self, checkout: &Checkout, outcomes: &mut [Outcome], which: Which, runner: &dyn Runner) {
        for outcome in outcomes.iter_mut().filter(|outcome| outcome.is_among(which)) {
            let check = &outcome.state.check;
            let Ok(program) = &check.program else { continue };
            let time_limit = self.time_limit;
            let run =
                runner.run(&Job { command: &check.command, program, folder: &checkout.top, time_limit });
            outcome.set_run(run);
        }
    }

    fn keep(&self, checkout: &Checkout, state: &CheckState, code: &Code) {
        let Some(LastRun { ending, time, .. }) = state.last_run.clone() else { return };
        let record = RunRecord { command: state.check.command.clone(), code: code.digest(), ending, time };
        if let Err(error) = records::write(checkout, &record) {
            (self.workspace.warn)(&format!(
                "the result of {} could not be saved, so it will run again: {error:#}",
                state.check.name()
            ));
        }
    }
}

impl Outcome {
    pub fn has_failed(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.ending != Ending::Passed)
    }

    fn is_among(&self, which: Which) -> bool {
        self.state.is_due() || (which == Which::All && self.state.check.program.is_ok())
    }

    fn set_run(&mut self, run: Run) {
        self.state.last_run =
            Some(LastRun { ending: run.ending.clone(), time: Timestamp::now(), is_current: true });
        self.run = Some(run);
    }
}

fn void_passes(outcomes: &mut [Outcome], unseen: &BTreeSet<String>) {
    let cause = format!(
        "can't be trusted, since {} changed again while the checks ran; \
         if the checks write that file themselves, add it to .gitignore and stop tracking it",
        names(unseen)
    );
    for outcome in outcomes {
        if let Some(run) = outcome.run.take_if(|run| run.ending == Ending::Passed) {
            outcome.set_run(Run { ending: Ending::Failed(cause.clone()), ..run });
        }
    }
}

fn names(paths: &BTreeSet<String>) -> String {
    listed(paths.iter().cloned(), paths.len())
}
