//! What a lifecycle task has beyond the shared model.

use super::LifecycleCx;
use crate::model::{State, edits};
use crate::syntax::Node;
use crate::text::{Span, words::is_any_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    DependsOn,
    Requirements,
    Criteria,
    Risk,
    Blocked,
    Skipped,
}

impl Field {
    pub fn named(name: &str) -> Option<Self> {
        let field = match name.as_bytes().first()?.to_ascii_lowercase() {
            b'd' => Self::DependsOn,
            b'a' => Self::Criteria,
            b'b' => Self::Blocked,
            b's' => Self::Skipped,
            b'r' if name.len() <= "risks".len() => Self::Risk,
            b'r' => Self::Requirements,
            _ => return None,
        };
        (name == field.names()[0] || is_any_word(name, field.names())).then_some(field)
    }

    /// The first is the one that edits write.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::DependsOn => &["Depends on", "Dependencies"],
            Self::Requirements => &["Requirements", "Requirement"],
            Self::Criteria => &["Acceptance Criteria", "Acceptance"],
            Self::Risk => &["Risk", "Risks"],
            Self::Blocked => &["Blocked"],
            Self::Skipped => &["Skipped"],
        }
    }

    /// The field that holds the reason for a state.
    pub fn explaining(state: State) -> Option<Self> {
        match state {
            State::Blocked => Some(Self::Blocked),
            State::Skipped => Some(Self::Skipped),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// Tags with their brackets, valid or not.
    pub priority: Option<Span>,
    pub effort: Option<Span>,
    fields: u8,
}

impl Sheet {
    pub fn has(&self, field: Field) -> bool {
        self.fields & 1 << field as u8 != 0
    }

    pub fn note(&mut self, field: Field) {
        self.fields |= 1 << field as u8;
    }
}

#[derive(Default)]
pub struct Lifecycle {
    /// One for each task.
    pub sheets: Vec<Sheet>,
    /// The Requirements Coverage section, from its heading.
    pub coverage: Option<Span>,
    /// Some task lists `all QG-N gates`.
    pub covers_all_gates: bool,
}

pub fn sheet<'a>(cx: &LifecycleCx<'a>, task: usize) -> &'a Sheet {
    &cx.data.sheets[task]
}

pub fn find<'a>(cx: &LifecycleCx<'a>, task: usize, field: Field) -> Option<&'a Node> {
    sheet(cx, task).has(field).then(|| edits::field(cx, task, field.names()))?
}

/// Why a task is blocked or skipped.
pub fn note<'a>(cx: &LifecycleCx<'a>, task: usize) -> Option<&'a str> {
    Some(find(cx, task, Field::explaining(cx.task(task).state)?)?.field_value(cx.text))
}
