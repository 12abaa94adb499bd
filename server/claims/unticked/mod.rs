//! Finds the commits that say they did a task which is still open.
//!
//! One search serves all plans of a checkout. It starts one git process where no subject has an id, never more
//! than six, and none while `HEAD` stays where it is.

mod history;
mod kept;
mod naming;
mod plans;
mod withdrawals;

use std::path::Path;
use std::sync::{Arc, PoisonError};

use anyhow::Result;
use history::History;
use kept::Kept;
use plans::Plans;

use crate::analysis::maybe_done::CommitSubject;
use crate::git::{self, Checkout};
use crate::model::Cx;
use crate::workspace::Workspace;
use crate::workspace::evidence::{EvidenceByPlan, KnownEvidence};
use crate::workspace::git_cache::Slot;

/// The search goes no further back, since git compares the files of each commit for it.
const MOST_COMMITS: usize = 1000;

/// Makes [`Cx::maybe_done`] answer for a plan that was opened with its claims. The hook does without, to stay quick.
pub fn mark_unticked_work(workspace: &Workspace, cx: &Cx) {
    if cx.plan.is_open() {
        look_for_unticked_work(workspace, &cx.place.main);
    }
}

/// The plan's survey has just found out where `HEAD` is. Without an answer from git, nothing is marked.
pub(super) fn look_for_unticked_work(workspace: &Workspace, main: &Path) {
    let Some(checkout) = Checkout::holding(main) else { return };
    let memory = &workspace.store.ledgers;
    let refs = memory.git.last_refs(&checkout);
    let head = refs.own(&checkout).and_then(|own| own.commit.clone());
    let _searching = memory.evidence.search.lock().unwrap_or_else(PoisonError::into_inner);
    if memory.evidence.by_checkout.get(&checkout.top).is_some_and(|known| known.head == head) {
        return;
    }
    let mut by_plan = EvidenceByPlan::default();
    if let Some(head) = &head {
        let slot = Slot::new(&checkout, ("unticked work", &checkout.own));
        match slot.get_or_make(head, || search(workspace, &checkout, head)) {
            Ok(found) => by_plan = found,
            Err(error) => tracing::debug!("can't tell from git which tasks are maybe done: {error:#}"),
        }
    }
    memory.evidence.by_checkout.insert(checkout.top.clone(), Arc::new(KnownEvidence { head, by_plan }));
}

fn search(workspace: &Workspace, checkout: &Checkout, head: &str) -> Result<EvidenceByPlan> {
    let messages = git::messages(&checkout.top, head, MOST_COMMITS)?;
    if messages.iter().all(|message| CommitSubject::read(&message.subject).is_none()) {
        return Ok(EvidenceByPlan::default());
    }
    let mut kept = Kept::load(checkout);
    let history = History::read(&checkout.top, &messages, &mut kept)?;
    let plans = Plans::among(workspace, &checkout.top, &history, &mut kept)?;
    naming::judge_new_commits(&history, &plans, &mut kept)?;
    let by_plan = withdrawals::standing_evidence(&history, &plans, &mut kept)?;
    kept.save(checkout, &history);
    Ok(by_plan)
}
