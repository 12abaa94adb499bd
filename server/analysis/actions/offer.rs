//! An action together with what was decided about it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::selection;
use crate::analysis::incoming;
use crate::analysis::operation::{self, Decider, Decision};
use crate::model::{Action, ActionId, Cx, Effect, NewTask, Relation, TaskIndex, Verb, VerbKind, edits};
use crate::text::line_at;
use crate::text::words::counted;

pub struct Offer {
    /// A fix hands its edits over to the decision.
    pub action: Action,
    /// Its edits are final only after [`Self::complete`].
    pub decision: Decision,
    /// For several selected tasks: the offer for each.
    pub parts: Vec<Offer>,
    /// The position of the finding that it fixes.
    pub fixes: Option<usize>,
    pub is_safe: bool,
    /// Stands in the title for a caution that would repeat it.
    pub(super) remark: Option<String>,
}

impl Offer {
    pub(super) fn new(action: Action, decision: Decision) -> Self {
        Self { action, decision, parts: Vec::new(), fixes: None, is_safe: false, remark: None }
    }

    /// The offer, or why the action is refused. `selected` are the tasks that get the same action.
    pub(super) fn decide(
        decider: &Decider,
        mut action: Action,
        selected: &[TaskIndex],
    ) -> Result<Self, String> {
        let decision = match &mut action.effect {
            Effect::Verb(verb) => decider.draft(action.task, verb, selected)?,
            Effect::Edits(edits) => operation::approve(&decider.cx, action.task, std::mem::take(edits))?,
        };
        let mut offer = Self::new(action, decision);
        if offer.action.id == ActionId::TakeOver {
            offer.remark = offer.remark_on_holder(&decider.cx);
        }
        Ok(offer)
    }

    /// The caution, without saying again that the task is taken over.
    fn remark_on_holder(&self, cx: &Cx) -> Option<String> {
        let (cx, task) = (cx.latest(), cx.latest_task(self.action.task?)?);
        let holder = cx.last_holder(task)?;
        let words = if holder.has_lapsed(&cx) { "the claim has lapsed".into() } else { holder.describe(&cx) };
        Some(self.decision.caution.as_ref()?.replacen(&cx.holder_caution(task, VerbKind::Claim)?, &words, 1))
    }

    /// A merge is the one edit that may touch a conflict, so it skips the guard.
    pub(super) fn of_merge(action: Action, fixes: Option<usize>) -> Self {
        let decision = Decision { edits: action.own_edits().to_vec(), ..Decision::default() };
        Self { fixes, ..Self::new(action, decision) }
    }

    /// The action's title, and what the user should know before choosing it.
    pub fn title(&self) -> String {
        match self.remark.as_ref().or(self.decision.caution.as_ref()) {
            Some(caution) => format!("{} ({caution})", self.action.title),
            None => self.action.title.clone(),
        }
    }

    /// The offers for the single tasks.
    pub fn steps(&self) -> &[Offer] {
        if self.parts.is_empty() { std::slice::from_ref(self) } else { &self.parts }
    }

    /// Whether it changes the text, as it may only after [`Self::complete`].
    pub fn has_edits(&self) -> bool {
        self.action.id == ActionId::MergeDisk
            || self.steps().iter().any(|step| !step.decision.edits.is_empty())
    }

    /// Does the work that is too slow for every offer of a menu, since it reads the plan again.
    pub fn complete(&mut self, cx: &Cx) -> Result<(), String> {
        if self.action.id == ActionId::MergeDisk
            && let Some(merged) = incoming::merged(cx)
        {
            self.decision.edits = incoming::edits(cx, merged);
            if merged.conflicts > 0 {
                self.action.title += &format!(", leaving {}", counted(merged.conflicts, "conflict"));
            }
        }
        if !self.parts.is_empty() && self.decision.edits.is_empty() {
            let question = self.decision.question.take();
            self.decision = Decision { question, ..selection::combine(cx, &self.parts)? };
        }
        match self.action.verb() {
            Some(verb) => operation::confirm(cx, verb, &mut self.decision),
            None => Ok(()),
        }
    }

    /// A digest of what the offer does and warns of, which stays the same when other lines change.
    pub fn signature(&self, cx: &Cx) -> String {
        let hasher = &mut FxHasher::default();
        let Self { action, decision, .. } = self;
        (&action.argument, &decision.caution, self.parts.len()).hash(hasher);
        action.task.map(|task| cx.raw_title(task)).hash(hasher);
        match (action.verb(), action.task) {
            // A section's number may change, and the argument has its name.
            (Some(Verb::Move(_)), _) => {}
            // The anchor has its place.
            (Some(Verb::Add(NewTask { relation: Relation::At(_), .. })), _) => action.title.hash(hasher),
            (None, _) if action.id == ActionId::WriteIds => action.id.name().hash(hasher),
            (Some(verb @ Verb::Done { .. }), Some(task)) => {
                (verb, edits::open_parts(cx, task), cx.is_blocked(task)).hash(hasher);
            }
            (Some(verb @ Verb::Reopen), Some(task)) => (verb, cx.written_state(task).name()).hash(hasher),
            (None, _) if action.id == ActionId::MergeDisk => action.title.hash(hasher),
            (None | Some(Verb::Tick { .. }), _) => {
                let text = cx.viewed.doc.as_str();
                for edit in &decision.edits {
                    let line = line_at(text, edit.span.start);
                    (line.text, edit.span.start.saturating_sub(line.start), &text[edit.span], &edit.text)
                        .hash(hasher);
                }
            }
            (Some(verb), _) => verb.hash(hasher),
        }
        hasher.finish().to_string()
    }
}
