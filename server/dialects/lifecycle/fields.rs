//! What a lifecycle task has beyond the shared model.

use typed_index_collections::TiVec;

use super::LifecycleCx;
use super::tags::{OffScale, Tags};
use crate::model::{State, TaskIndex, edits};
use crate::syntax::Node;
use crate::text::Span;
use crate::text::words::is_any_word;

#[derive(Default)]
pub struct Lifecycle {
    pub tasks: TiVec<TaskIndex, TaskDetails>,
    /// The Requirements Coverage section, from its heading.
    pub coverage: Option<Span>,
    /// Some task lists `all QG-N gates`.
    pub covers_all_gates: bool,
}

/// A task's tags, and which fields it has.
#[derive(Clone, Debug, Default)]
pub struct TaskDetails {
    pub tags: Tags,
    pub off_scale: OffScale,
    pub fields: TaskFields,
}

impl TaskDetails {
    pub fn has(&self, field: TaskField) -> bool {
        self.fields.0[field as usize]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TaskFields([bool; TaskField::ALL.len()]);

impl TaskFields {
    pub fn add(&mut self, field: TaskField) {
        self.0[field as usize] = true;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskField {
    DependsOn,
    Requirements,
    Criteria,
    Risk,
    Blocked,
    Skipped,
}

impl TaskField {
    const ALL: [Self; 6] =
        [Self::DependsOn, Self::Requirements, Self::Criteria, Self::Risk, Self::Blocked, Self::Skipped];

    pub fn named(name: &str) -> Option<Self> {
        // Every sub-bullet comes here, and its first letter leaves few fields to try.
        let candidates: &[Self] = match name.bytes().next()?.to_ascii_uppercase() {
            b'A' => &[Self::Criteria],
            b'B' => &[Self::Blocked],
            b'D' => &[Self::DependsOn],
            b'R' => &[Self::Requirements, Self::Risk],
            b'S' => &[Self::Skipped],
            _ => &[],
        };
        candidates.iter().copied().find(|field| is_any_word(name, field.names()))
    }

    /// The name that edits write.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    fn names(self) -> &'static [&'static str] {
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

/// The sub-bullet that holds a task's field.
pub fn find<'a>(cx: &LifecycleCx<'a>, task: TaskIndex, field: TaskField) -> Option<&'a Node> {
    if !cx.data.tasks[task].has(field) {
        return None;
    }
    edits::field(cx, task, field.names())
}

/// Why a task is blocked or skipped, if that is written.
pub fn reason<'a>(cx: &LifecycleCx<'a>, task: TaskIndex) -> Option<&'a str> {
    let field = TaskField::explaining(cx.task(task).state)?;
    let reason = find(cx, task, field)?.field_value(cx.text);
    if reason.is_empty() { None } else { Some(reason) }
}
