//! The actions that take or end a claim, whether the plan's text or only the ledger shows it.

use super::Holder;
use crate::model::{Action, ActionId, Cx, TaskIndex, Verb};

impl Cx<'_> {
    pub fn claim_actions(&self, task: TaskIndex) -> Vec<Action> {
        let claim = Action::of_verb(format!("Claim as {}", self.facts.owner), task, Verb::Claim);
        let release = Action::of_verb("Release claim", task, Verb::Release);
        match self.last_holder(task) {
            None => vec![claim],
            Some(holder) if holder.is_settled() => vec![Action::of_verb("Reopen", task, Verb::Reopen)],
            Some(holder) if holder.owner.is_none() => vec![claim, release],
            Some(holder) if holder.is_user(self) => {
                vec![Action { title: "Refresh claim".into(), ..claim }, release]
            }
            Some(holder) => vec![holder.take_over_action(task), release],
        }
    }
}

impl Holder {
    pub fn take_over_action(&self, task: TaskIndex) -> Action {
        Action::of_verb(format!("Take over from {}", self.name()), task, Verb::Claim)
            .with_id(ActionId::TakeOver)
    }
}
