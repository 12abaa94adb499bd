//! Why `claim --next` took nothing, and whether that may change.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use super::plans_to_try;
use crate::claims::{self, open_with_claims};
use crate::disk::shown_in_sentence;
use crate::model::{Prospect, Wanted};
use crate::workspace::{Opened, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ClaimOutcome {
    Claimed,
    Waiting,
    Finished,
    Behind,
    Stuck,
}

#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{reason}")]
pub struct NothingClaimed {
    pub outcome: ClaimOutcome,
    pub reason: String,
}

/// The best prospect in any plan, and what it rests on.
pub(super) struct Outlook {
    pub prospect: Prospect,
    cause: String,
    has_filter: bool,
    plans: Vec<Opened>,
    /// When the first claim lapses.
    pub changes_at: Option<Timestamp>,
}

impl Outlook {
    pub fn of(workspace: &Workspace, file: Option<&Path>, wanted: &Wanted) -> Result<Self> {
        let mut plans = Vec::new();
        let mut prospects = Vec::new();
        let around = plans_to_try(workspace, file)?;
        for place in around.places {
            let opened = open_with_claims(workspace, &place)?;
            for awaited in opened.cx().awaited_plans() {
                plans.push(open_with_claims(workspace, awaited.place)?);
            }
            let (prospect, cause) = Prospect::of(&opened.cx(), wanted);
            prospects.push((prospect, format!("in {}, {cause}", shown_in_sentence(&place.root))));
            plans.push(opened);
        }
        let best = prospects.into_iter().min_by_key(|(prospect, _)| *prospect);
        let (mut prospect, mut cause) = best.unwrap_or((Prospect::Finished, String::new()));
        if prospect > Prospect::Behind
            && let Some(freed) = claims::freed_on_main(workspace, &around.searched, wanted)?
        {
            (prospect, cause) = (Prospect::Behind, freed);
        }
        Ok(Self {
            prospect,
            cause,
            has_filter: wanted.has_filter(),
            changes_at: plans.iter().filter_map(|plan| plan.cx().changes_at()).min(),
            plans,
        })
    }

    /// This only asks the disk for the times of some files.
    pub fn is_current(&self, workspace: &Workspace) -> bool {
        let mains: Vec<&Path> = self.plans.iter().map(|plan| plan.subject.place.main.as_path()).collect();
        self.plans.iter().all(|plan| plan.view.first_reads_are_current())
            && claims::are_surveys_current(workspace, &mains)
    }

    pub fn verdict(&self) -> NothingClaimed {
        let cause = &self.cause;
        let (outcome, reason) = match self.prospect {
            Prospect::Finished if self.has_filter => {
                (ClaimOutcome::Finished, "no work is left among the tasks that you asked for".into())
            }
            Prospect::Finished => (ClaimOutcome::Finished, "no plan has work left to take".into()),
            Prospect::Behind => {
                (ClaimOutcome::Behind, format!("rebase on the main branch or merge it first: {cause}"))
            }
            Prospect::CanStart | Prospect::Waiting => (ClaimOutcome::Waiting, cause.clone()),
            Prospect::OwnClaim => {
                (ClaimOutcome::Waiting, format!("finish or release your own task first: {cause}"))
            }
            Prospect::Stuck => (ClaimOutcome::Stuck, format!("a person has to help: {cause}")),
        };
        NothingClaimed { outcome, reason: format!("nothing can start now; {reason}") }
    }
}
