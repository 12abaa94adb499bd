//! What a task that is a heading has in place of one box.

use super::{Marker, State};
use crate::syntax::Mark;
use crate::text::Span;
use crate::text::words::folded;

#[derive(Clone, Debug, Default)]
pub struct TaskHeading {
    /// The sign that decides comes first. Without any, the boxes below the heading do.
    pub signs: Vec<Sign>,
    /// The task's state is recorded in another file.
    pub is_logged: bool,
}

impl TaskHeading {
    /// Whether it has a sign that can say more than that the task is done.
    pub fn has_own_marker(&self) -> bool {
        self.signs.iter().any(|sign| sign.kind != SignKind::Emblem)
    }

    pub fn sign(&self, kind: SignKind) -> Option<&Sign> {
        self.signs.iter().find(|sign| sign.kind == kind)
    }

    /// Whether a box below the heading is work left. `[-]` is taken for dropped where the dialect is silent.
    pub fn is_left_to_do(mark: Mark, markers: &[Marker]) -> bool {
        match Marker::state_of(markers, mark) {
            None => false,
            Some(State::Unknown) => mark != Mark::Box('-'),
            Some(state) => !state.is_finished(),
        }
    }
}

/// Something in a heading, or in a status line below it, that tells the task's state.
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub kind: SignKind,
    pub span: Span,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignKind {
    Box,
    /// `pending`, with any emoji in front of it.
    Word,
    /// `✅` or `COMPLETE`, with the space that sets it off. It has no counterpart for an open task.
    Emblem,
}

impl Sign {
    pub fn state_of_word(word: &str) -> Option<State> {
        match folded(word).as_str() {
            "pending" | "todo" | "not started" | "待开始" | "未开始" | "待处理" | "待执行" => {
                Some(State::Open)
            }
            "planned" | "to do" | "incomplete" | "not complete" | "not completed" | "not done"
            | "not implemented" => Some(State::Open),
            "in progress" | "wip" | "in review" | "needs review" | "进行中" => Some(State::Active),
            "complete" | "completed" | "done" | "已完成" | "完成" => Some(State::Done),
            "blocked" | "阻塞" => Some(State::Blocked),
            "skipped" | "cancelled" | "canceled" | "已跳过" => Some(State::Skipped),
            _ => None,
        }
    }

    /// The word for `state`, in the language and letter case of `written`.
    pub fn word_like(written: &str, state: State) -> String {
        let (english, chinese) = match state {
            State::Open | State::Unknown => ("pending", "待开始"),
            State::Active => ("in_progress", "进行中"),
            State::Done => ("complete", "已完成"),
            State::Blocked => ("blocked", "阻塞"),
            State::Skipped => ("skipped", "已跳过"),
        };
        let word = written.trim_start_matches(|c: char| !c.is_alphabetic());
        if word.starts_with(|c: char| !c.is_ascii()) {
            chinese.to_owned()
        } else if !word.starts_with(char::is_uppercase) {
            english.to_owned()
        } else if word.contains(char::is_lowercase) {
            english[..1].to_uppercase() + &english[1..].replace('_', " ")
        } else {
            english.to_uppercase()
        }
    }
}
