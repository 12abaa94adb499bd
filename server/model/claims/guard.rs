//! Who may take a task, and who may end a claim.

use super::Holder;
use crate::model::{Cx, Outcome, State, TaskIndex, Verb, VerbKind};
use crate::text::indices;

impl Cx<'_> {
    /// The edits of a verb on a task, unless the task is another's. A claim that the plan has no way to
    /// show gives no edits, and lives in the ledger alone.
    pub(in crate::model) fn apply_guarded(&self, task: TaskIndex, verb: &Verb) -> Outcome {
        let kind = verb.kind();
        let is_written = match kind {
            VerbKind::Claim if self.ledger().is_some() => self.can_show_claim(task),
            _ => self.place.dialect.supports(kind),
        };
        if !is_written && !matches!(kind, VerbKind::Claim | VerbKind::Release) {
            return Err(self.unsupported(verb));
        }
        if !is_written && self.ledger().is_none() {
            let dialect = self.place.dialect.name;
            return Err(format!(
                "{dialect} plans have no marker for a claim, so planls needs a git repository to keep one in; run `git init` first"
            ));
        }
        match kind {
            VerbKind::Claim => self.refuse_taken(task)?,
            VerbKind::Release | VerbKind::Block | VerbKind::Skip => self.refuse_ending(task, kind)?,
            _ => {}
        }
        let state = self.task(task).state;
        let is_only_started = state == State::Active && self.behaviour.written_holder(self, task).is_none();
        match kind {
            // The file shows the start already, so only the ledger notes the new or refreshed claim.
            VerbKind::Claim if is_only_started && self.last_holder(task).is_some() => Ok(Vec::new()),
            _ if is_written => self.behaviour.apply_to_task(self, task, verb),
            VerbKind::Claim if state.is_finished() => {
                Err(format!("{} is already {}", self.name(task), state.name()))
            }
            _ => Ok(Vec::new()),
        }
    }

    pub(in crate::model) fn can_show_claim(&self, task: TaskIndex) -> bool {
        self.place.dialect.supports(VerbKind::Claim) && self.task(task).has_own_marker()
    }

    /// What the user should know of the holder of a task that they claim or finish, as a phrase that starts with a verb.
    pub fn holder_caution(&self, task: TaskIndex, verb: VerbKind) -> Option<String> {
        let other_holder =
            |task| self.last_holder(task).filter(|holder| holder.is_elsewhere || holder.is_other_owner(self));
        if verb == VerbKind::Claim {
            let holder = other_holder(task)?;
            let what =
                if holder.has_lapsed(self) { "a lapsed claim: the task was" } else { "a task that is" };
            return Some(format!("takes over {what} {}", holder.describe(self)));
        }
        // Finishing a task finishes its parts, and so ends the claims on those too.
        for finished in [task].into_iter().chain(indices(self.plan.subtasks(task))) {
            if let Some(holder) = other_holder(finished)
                && !holder.has_lapsed(self)
            {
                return Some(format!("finishes a task that is {}", holder.describe(self)));
            }
        }
        None
    }

    /// A claim covers the tasks above and below its own. The dialect judges the claims that it wrote.
    fn refuse_taken(&self, task: TaskIndex) -> Result<(), String> {
        for relative in self.plan.relatives(task) {
            let Some(holder) = self.holder(relative) else { continue };
            let (name, words) = (self.name(relative), holder.describe(self));
            // Git does not say who finished a task, so any name overrules that.
            if holder.is_settled() && self.facts.take_from.is_none() {
                let way_out = if holder.is_blocked() { "try it again" } else { "do it again" };
                return Err(format!("{name} is {words}. To {way_out}, reopen it first"));
            }
            let is_shared = holder.is_elsewhere || self.claim_record(relative).is_some();
            if is_shared && holder.is_other_owner(self) && !self.is_taken_from(&holder) {
                let owner = holder.name();
                let advice =
                    self.advice(format!("pass --take-from {owner}"), "release the claim first".into());
                return Err(format!("{name} is {words}; if its holder has stopped, {advice}"));
            }
        }
        Ok(())
    }

    fn refuse_ending(&self, task: TaskIndex, verb: VerbKind) -> Result<(), String> {
        let Some(holder) = self.holder(task) else { return Ok(()) };
        if holder.owner.is_none() || self.may_end(&holder) {
            return Ok(());
        }
        let (name, words) = (self.name(task), holder.describe(self));
        let (verb, owner) = (verb.name(), holder.name());
        let advice = self.advice(format!("pass --take-from {owner}"), "take the task over first".into());
        Err(format!("{name} is {words}; only its holder can {verb} it. If they have stopped, {advice}"))
    }

    /// Whether the user may end this claim. An owner whose name the user gave is the same one in every worktree.
    pub fn may_end(&self, holder: &Holder) -> bool {
        let is_chosen = self.ledger().is_some_and(|ledger| ledger.default_owner != self.facts.owner);
        let has_same_name = holder.owner.as_deref() == Some(self.facts.owner);
        holder.is_user(self) || (is_chosen && has_same_name) || self.is_taken_from(holder)
    }

    fn is_taken_from(&self, holder: &Holder) -> bool {
        self.facts.take_from.is_some() && holder.owner.as_deref() == self.facts.take_from
    }
}
