//! Which edits an editor offers on an item.

use super::relocation::{Destination, move_item};
use super::{completion, priority};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, LOWEST_PRIORITY, reason_word};
use crate::dialects::tracker::section::{self, MAIN_LEVEL, Purpose};
use crate::model::{Action, ActionId, GroupIndex, Placement, State, TaskIndex, Verb, WaitsOn, edits};
use crate::text::words::excerpt;

/// More would make the menu a table of contents.
const MOST_SECTIONS: usize = 3;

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
    menu.offer_sections();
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
    }

    fn offer_priorities(&mut self) {
        let cx = self.cx;
        if item::of(cx, self.task).blocked.is_some() {
            for priority in 0..=LOWEST_PRIORITY {
                self.offer(&format!("Set priority P{priority}"), Verb::Priority(priority));
            }
        } else if !cx.task(self.task).state.is_finished() {
            let ranked = priority::ranked_sections(cx, self.task);
            for priority in 0..=LOWEST_PRIORITY {
                let Some(target) = ranked.iter().find(|section| section.rank == priority) else { continue };
                let name = excerpt(section::name(cx, target.group));
                self.offer(&format!("Set priority P{priority}: move to {name}"), Verb::Priority(priority));
            }
        }
    }

    fn offer_sections(&mut self) {
        let cx = self.cx;
        let task = self.task;
        if cx.task(task).state.is_finished()
            || cx.node(task).depth > 0
            || !holds_unfinished_work(section::of(cx, task).purpose)
        {
            return;
        }
        // For an open item, Set priority already names the ranked sections.
        let ranks_are_offered = !cx.data.schema && item::of(cx, task).blocked.is_none();
        let targets = section::all(cx).keys().filter(|&group| is_target(cx, task, group));
        for group in targets.take(MOST_SECTIONS) {
            if ranks_are_offered && section::all(cx)[group].names_rank {
                continue;
            }
            let name = excerpt(section::name(cx, group));
            let outcome = move_item(cx, task, Vec::new(), Destination::Section(group));
            if let Some(action) = Action::of_outcome(&format!("Move to {name}"), outcome) {
                self.actions.push(action.with_id(ActionId::Move).with_argument(name));
            }
        }
    }
}

fn holds_unfinished_work(purpose: Purpose) -> bool {
    purpose.is_active() || purpose == Purpose::Hold
}

fn is_target(cx: &TrackerCx, task: TaskIndex, group: GroupIndex) -> bool {
    let section = section::all(cx)[group];
    section.level == MAIN_LEVEL
        && !section::name(cx, group).is_empty()
        && cx.task(task).group != Some(group)
        && holds_unfinished_work(section.purpose)
        && (cx.data.schema || section.names_rank || section.names_purpose)
}
