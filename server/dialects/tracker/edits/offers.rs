//! Which edits an editor offers on an item.

use super::{completion, moves, priority};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, LOWEST_PRIORITY, reason_word};
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::{Action, ActionId, Placement, State, TaskIndex, Verb, WaitsOn, edits};
use crate::text::words::excerpt;

pub fn actions(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    let mut menu = Menu { cx, task, actions: Vec::new() };
    if item::of(cx, task).is_repeat {
        if let Some(stamp) = menu.offer("Stamp last run", Verb::DONE) {
            stamp.id = ActionId::Stamp;
        }
        return menu.actions;
    }
    if !cx.task(task).state.is_finished() {
        menu.offer(&edits::done_title(cx, task), Verb::DONE);
        menu.offer_claims();
    }
    menu.offer_completion();
    menu.offer_states();
    menu.offer_priorities();
    menu.actions.extend(moves::usual(cx, task));
    menu.actions
}

struct Menu<'a> {
    cx: &'a TrackerCx<'a>,
    task: TaskIndex,
    actions: Vec<Action>,
}

impl Menu<'_> {
    /// `None` where the verb is refused or changes nothing.
    fn offer(&mut self, title: &str, verb: Verb) -> Option<&mut Action> {
        self.actions.push(Action::of_verb(self.cx, title, self.task, &verb)?);
        self.actions.last_mut()
    }

    fn offer_with_argument(&mut self, title: &str, verb: Verb, argument: &str) {
        if let Some(action) = self.offer(title, verb) {
            action.argument = Some(argument.to_owned());
        }
    }

    fn offer_claims(&mut self) {
        let cx = self.cx;
        let Some(lease) = item::lease(cx, self.task) else {
            if !item::is_draft(cx, self.task) {
                self.offer(&format!("Claim as {}", cx.facts.owner), Verb::START);
            }
            if item::claim_in_words(cx, self.task).is_some() {
                self.offer("Release claim", Verb::Release);
            }
            return;
        };
        if lease.owner == cx.facts.owner {
            self.offer("Refresh claim", Verb::START);
        } else if let Some(action) = self.offer(&format!("Take over from {}", lease.owner), Verb::START) {
            action.id = ActionId::TakeOver;
        }
        self.offer("Release claim", Verb::Release);
    }

    fn offer_completion(&mut self) {
        let cx = self.cx;
        if cx.task(self.task).state == State::Skipped || !completion::can_move(cx, self.task) {
            return;
        }
        let verb = Verb::Done { all: false, placement: Placement::Move };
        self.offer_with_argument("Move to Completed", verb, "Completed");
        if cx.data.schema && cx.node(self.task).descendant_count() > 0 {
            let title = "Move to Completed as one line, dropping its details";
            let verb = Verb::Done { all: false, placement: Placement::MoveAsOneLine };
            self.offer_with_argument(title, verb, "Completed as one line");
        }
    }

    fn offer_states(&mut self) {
        if item::is_draft(self.cx, self.task) {
            self.offer("Promote draft", Verb::Reopen);
            return;
        }
        if self.cx.task(self.task).state.is_finished() {
            self.offer("Reopen", Verb::Reopen);
            return;
        }
        let old_reason = item::reason(self.cx, self.task);
        if old_reason.is_some() {
            self.offer("Unblock", Verb::Reopen);
        } else if section::of(self.cx, self.task).purpose == Purpose::Hold {
            self.offer("Reopen, taking it off hold", Verb::Reopen);
        }
        for reason in [WaitsOn::Others, WaitsOn::Nobody] {
            if old_reason != Some(reason) {
                let word = reason_word(reason);
                let verb = Verb::Block { note: None, priority: None, waits_on: Some(reason) };
                let meaning =
                    if word == item::reason_word(WaitsOn::Nobody) { "nobody" } else { "someone else" };
                self.offer_with_argument(&format!("Block as {word} (it waits on {meaning})"), verb, word);
            }
        }
        self.offer("Skip", Verb::Skip { note: String::new() });
    }

    fn offer_priorities(&mut self) {
        let cx = self.cx;
        let ranked = priority::ranked_sections(cx, self.task);
        let is_tagged = item::of(cx, self.task).blocked.is_some() || ranked.is_empty();
        for priority in 0..=LOWEST_PRIORITY {
            let title = format!("Set priority P{priority}");
            if is_tagged {
                self.offer(&title, Verb::Priority(priority));
            } else if let Some(target) = ranked.iter().find(|section| section.rank == priority) {
                let name = excerpt(section::name(cx, target.group));
                self.offer(&format!("{title}: move to {name}"), Verb::Priority(priority));
            }
        }
    }
}
