//! A task's state in the five words that every dialect's reports share.

use super::{Cx, State, Task, TaskIndex, edits};
use crate::text::words::{is_word, one_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemState {
    Open,
    /// Started or claimed.
    Active,
    /// Also work that is deferred or on hold.
    Blocked,
    Done,
    /// Also work that is cancelled or struck through.
    Skipped,
}

impl ItemState {
    pub fn of(cx: &Cx, task: TaskIndex) -> Self {
        let written = Self::written(cx.task(task));
        let may_be_held = match written {
            ItemState::Open => true,
            ItemState::Blocked => !is_held_up(cx, task),
            _ => false,
        };
        if may_be_held && cx.holder(task).is_some() {
            return ItemState::Active;
        }
        written
    }

    /// By the marker and the title alone, whoever has claimed it.
    pub fn written(task: &Task) -> Self {
        match (&task.parked, task.state) {
            (Some(parked), _) if parked.kind.is_dropped() => ItemState::Skipped,
            (Some(_), _) | (None, State::Blocked) => ItemState::Blocked,
            (None, State::Open | State::Unknown) => ItemState::Open,
            (None, State::Active) => ItemState::Active,
            (None, State::Done) => ItemState::Done,
            (None, State::Skipped) => ItemState::Skipped,
        }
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

/// Whether its own mark keeps a task from starting. A dialect may call work blocked that anyone can do now.
pub fn is_held_up(cx: &Cx, task: TaskIndex) -> bool {
    ItemState::written(cx.task(task)) == ItemState::Blocked
        && (cx.task(task).parked.is_some() || cx.behaviour.is_blocked(cx, task))
}

/// Why a task is blocked or skipped, where that is written.
pub fn note(cx: &Cx, index: TaskIndex) -> Option<String> {
    let task = cx.task(index);
    let field_name = match ItemState::written(task) {
        ItemState::Blocked => "Blocked",
        ItemState::Skipped => "Skipped",
        _ => return None,
    };
    if let Some(parked) = &task.parked
        && !parked.reason.is_empty()
    {
        return Some(one_line(&cx.text[parked.reason]));
    }
    if task.node.is_some()
        && let Some(field) = edits::field(cx, index, &[field_name])
        && !field.field_value(cx.text).is_empty()
    {
        return Some(one_line(field.field_value(cx.text)));
    }
    let parked = task.parked.as_ref()?;
    let kind = parked.kind.name();
    if parked.is_by_section {
        return Some(format!("its section is {kind}"));
    }
    if is_word(kind, field_name) { None } else { Some(kind.into()) }
}
