//! Whether the checks have passed on the code as it is. Nothing here starts a program: `cli` has the only runner.

mod code;
mod records;
mod round;
mod settings;

use std::cell::OnceCell;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use code::Code;
pub use round::{Job, Outcome, Run, Runner, Which};
use settings::Settings;

use crate::git::Checkout;
use crate::model::checks::{Approvals, Check, CheckState, LastRun};
use crate::workspace::Workspace;

/// The checks of one worktree.
pub struct Checks<'a> {
    workspace: &'a Workspace,
    /// `None` outside a repository, where nothing can be approved.
    checkout: Option<Checkout>,
    approvals: Approvals,
    time_limit: Duration,
    /// Reading the code takes several git processes, so it waits until a record must be compared with it.
    code: OnceCell<Code>,
}

impl<'a> Checks<'a> {
    /// The checks of the project that a file or folder belongs to.
    pub fn around(workspace: &'a Workspace, path: &Path) -> Result<Self> {
        let mut found: Option<Checkout> = None;
        let mut settings = Settings::default();
        for checkout in path.ancestors().filter_map(Checkout::at) {
            // Plans may lie in a submodule of the project whose code they are about.
            if found.as_ref().is_some_and(|inner| !inner.is_submodule_of(&checkout)) {
                break;
            }
            settings =
                Settings::read(&checkout, workspace.warn).context("can't read the settings for checks")?;
            found = Some(checkout);
            if !settings.approvals.is_empty() {
                break;
            }
        }
        let Settings { approvals, time_limit } = settings;
        Ok(Self { workspace, checkout: found, approvals, time_limit, code: OnceCell::new() })
    }

    pub fn are_configured(&self) -> bool {
        !self.approvals.is_empty()
    }

    /// The project's checks and then `own`, each with its last run.
    pub fn states(&self, own: &[String]) -> Result<Vec<CheckState>> {
        let mut states = Vec::new();
        for check in self.approvals.checks(own) {
            states.push(CheckState { last_run: self.last_run(&check)?, check });
        }
        Ok(states)
    }

    fn last_run(&self, check: &Check) -> Result<Option<LastRun>> {
        let (Some(checkout), Ok(_)) = (&self.checkout, &check.program) else { return Ok(None) };
        let Some(record) = records::read(checkout, &check.command) else { return Ok(None) };
        let is_current = record.code == self.code(checkout)?.digest();
        Ok(Some(LastRun { ending: record.ending, time: record.time, is_current }))
    }

    fn code(&self, checkout: &Checkout) -> Result<&Code> {
        if let Some(code) = self.code.get() {
            return Ok(code);
        }
        let code = Code::read(self.workspace, checkout)?;
        Ok(self.code.get_or_init(|| code))
    }
}
