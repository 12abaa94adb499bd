//! The one answer to "what state is this task in?", for every report, list and picture.
//!
//! A task is *blocked* when its marker, its title or its section keeps it from starting until somebody acts. So
//! deferred work and work on hold are blocked, and [`note`] tells them apart. Work that a dialect tags as blocked
//! although anyone can do it now is open, and so is a task that only waits for another.
//!
//! `Task::state` is only what the marker says. Edits, rules and the counters in a file go by that.

use super::parked::NOTE_SIGN;
use super::{Counts, Cx, ParkedKind, Role, State, TaskIndex, edits};
use crate::text::words::{is_word, one_line};

impl Cx<'_> {
    /// The task's state, with what other worktrees and branches have claimed or blocked.
    pub fn state(&self, task: TaskIndex) -> State {
        match self.written_state(task) {
            written @ (State::Open | State::Unknown | State::Active) => match self.holder(task) {
                Some(holder) if holder.is_blocked() => State::Blocked,
                Some(_) => State::Active,
                None => written,
            },
            written => written,
        }
    }

    /// The task's state by the file alone, whoever has claimed it.
    pub fn written_state(&self, index: TaskIndex) -> State {
        let task = self.task(index);
        match &task.parked {
            Some(parked) if parked.kind.is_dropped() => State::Skipped,
            Some(_) => State::Blocked,
            None if task.state.is_finished() => task.state,
            None if self.behaviour.is_blocked(self, index) => State::Blocked,
            None if task.state == State::Blocked => State::Open,
            None => task.state,
        }
    }

    pub fn is_blocked(&self, task: TaskIndex) -> bool {
        self.written_state(task) == State::Blocked
    }

    /// Whether `unblock` has anything to take off. A marker may read as blocked and still leave the task free to start.
    pub fn has_block(&self, task: TaskIndex) -> bool {
        self.state(task) == State::Blocked || self.task(task).state == State::Blocked
    }

    /// Whether a task's own words or section put it off to some later time.
    pub fn is_deferred(&self, task: TaskIndex) -> bool {
        self.task(task).parked.as_ref().is_some_and(|parked| parked.kind == ParkedKind::Deferred)
    }

    /// Blocked, and still meant to be done as part of this plan.
    pub fn needs_unblocking(&self, task: TaskIndex) -> bool {
        self.is_blocked(task) && !self.is_deferred(task)
    }

    /// Turns counts by marker into counts by [`Self::state`]. `tasks` are those of this file that they count.
    pub fn recount(&self, mut counts: Counts, tasks: impl IntoIterator<Item = TaskIndex>) -> Counts {
        for task in tasks {
            let (marked, state) = (self.task(task).state, self.state(task));
            if state != marked && self.task(task).role != Role::Uncounted {
                counts = counts.moved(marked, state);
            }
        }
        counts
    }
}

/// A state in the five words that reports and their filters use. An unknown marker counts as open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemState {
    Open,
    Active,
    Blocked,
    Done,
    Skipped,
}

impl From<State> for ItemState {
    fn from(state: State) -> Self {
        match state {
            State::Open | State::Unknown => Self::Open,
            State::Active => Self::Active,
            State::Blocked => Self::Blocked,
            State::Done => Self::Done,
            State::Skipped => Self::Skipped,
        }
    }
}

impl ItemState {
    pub const ALL: [Self; 5] = [Self::Open, Self::Active, Self::Blocked, Self::Done, Self::Skipped];

    pub fn of(cx: &Cx, task: TaskIndex) -> Self {
        cx.state(task).into()
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|state| state.name().eq_ignore_ascii_case(word))
    }

    pub fn is_finished(self) -> bool {
        matches!(self, ItemState::Done | ItemState::Skipped)
    }

    pub fn name(self) -> &'static str {
        match self {
            ItemState::Open => "open",
            ItemState::Active => "active",
            ItemState::Blocked => "blocked",
            ItemState::Done => "done",
            ItemState::Skipped => "skipped",
        }
    }
}

/// Why a task is blocked or skipped, where that is written.
pub fn note(cx: &Cx, index: TaskIndex) -> Option<String> {
    let task = cx.task(index);
    let field_name = match cx.written_state(index) {
        State::Blocked => "Blocked",
        State::Skipped => "Skipped",
        _ => return None,
    };
    if let Some(parked) = &task.parked
        && !parked.reason.is_empty()
    {
        return Some(one_line(&edits::unescaped(&cx.text[parked.reason])));
    }
    // A task whose marker gives its state is not parked, and may still have its note in a remark.
    if task.node.is_some()
        && let Some(remark) = edits::own_remark(cx, index)
        && let Some((_, note)) = cx.text[remark].split_once(NOTE_SIGN)
    {
        return Some(one_line(&edits::unescaped(note.strip_suffix(')')?)));
    }
    if task.node.is_some()
        && let Some(field) = edits::field(cx, index, &[field_name])
        && !field.field_value(cx.text).is_empty()
    {
        return Some(one_line(&edits::unescaped(field.field_value(cx.text))));
    }
    let Some(parked) = &task.parked else { return cx.behaviour.why_blocked(cx, index) };
    let kind = parked.kind.name();
    if parked.is_by_section {
        return Some(format!("its section is {kind}"));
    }
    if is_word(kind, field_name) { None } else { Some(kind.into()) }
}
