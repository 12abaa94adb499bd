//! The actions that change the ledger and leave the plan's text as it is.

use crate::model::{Action, ActionId, Cx, TaskIndex, Verb};

impl Cx<'_> {
    pub fn ledger_actions(&self, task: TaskIndex) -> Vec<Action> {
        let mut actions = Vec::new();
        if self.task(task).state.is_finished() {
            return actions;
        }
        let claim = |title: String| self.ledger_action(title, task, &Verb::Claim);
        match self.last_holder(task) {
            None => actions.extend(claim(format!("Claim as {}", self.facts.owner))),
            Some(holder) if holder.is_finished() => {
                actions.extend(self.ledger_action("Reopen".into(), task, &Verb::Reopen));
            }
            Some(holder) => {
                if holder.is_user(self) {
                    actions.extend(claim("Refresh claim".into()));
                } else if let Some(action) = claim(format!("Take over from {}", holder.name())) {
                    actions.push(action.with_id(ActionId::TakeOver));
                }
                actions.extend(self.ledger_action("Release claim".into(), task, &Verb::Release));
            }
        }
        actions
    }

    /// `None` for a verb that is refused, or that has edits and so is its dialect's to offer.
    fn ledger_action(&self, title: String, task: TaskIndex, verb: &Verb) -> Option<Action> {
        let record = self.state_to_record(task, verb.kind())?;
        if !self.apply(Some(task), verb).ok()?.is_empty() {
            return None;
        }
        let action = Action::new(title, Vec::new()).with_id(ActionId::Verb(verb.kind()));
        Some(Action { task: Some(task), record: Some(record), ..action })
    }
}
