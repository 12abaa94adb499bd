//! The plans that workers drain.

use std::fmt::Write;

const PHASE_LENGTH: usize = 10;
/// Every third task waits for the one this far above it.
const DEPENDENCY_DISTANCE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Tracker,
    SpecKit,
    OpenSpec,
    Lifecycle,
}

/// Tasks count from 0. No title is a piece of another.
pub fn title(task: usize) -> String {
    format!("Build part {task:04}")
}

impl Dialect {
    pub fn path(self) -> &'static str {
        match self {
            Dialect::Tracker => "fix_plan.md",
            Dialect::SpecKit => "specs/001-parts/tasks.md",
            Dialect::OpenSpec => "openspec/changes/parts/tasks.md",
            Dialect::Lifecycle => "plans/parts/tasks.md",
        }
    }

    /// The tasks that must be merged before this one starts. A tracker has no way to state any.
    pub fn prerequisites(self, task: usize) -> Vec<usize> {
        let mut tasks = Vec::new();
        if self != Dialect::Tracker {
            tasks.extend(stated_dependency(task));
        }
        if self == Dialect::SpecKit {
            tasks.extend(0..task - task % PHASE_LENGTH);
        }
        tasks
    }

    pub fn text(self, size: usize) -> String {
        let mut text = String::from("# Parts\n");
        for task in 0..size {
            if task % PHASE_LENGTH == 0 {
                text += &self.heading(task / PHASE_LENGTH + 1, PHASE_LENGTH.min(size - task));
            }
            text += &self.item(task);
        }
        if self == Dialect::Tracker {
            text += "\n## Completed\n\n- 2026-03-01 17:30 — Draw the parts\n";
        }
        text
    }

    fn heading(self, phase: usize, length: usize) -> String {
        match self {
            Dialect::Tracker if phase == 1 => "\n## Progress\n\n".into(),
            Dialect::Tracker => String::new(),
            Dialect::SpecKit => format!("\n## Phase {phase}: Parts\n\n"),
            Dialect::OpenSpec => format!("\n## {phase}. Parts\n\n"),
            Dialect::Lifecycle => format!("\n## Phase {phase}: Parts (0/{length} tasks complete)\n\n"),
        }
    }

    fn item(self, task: usize) -> String {
        let (id, title) = (self.id(task), title(task));
        let mut text = match self {
            Dialect::Tracker => {
                format!("- [ ] {title}\n  - **Why**: It is missing\n  - **How to apply**: Build it")
            }
            Dialect::SpecKit => format!("- [ ] {id} [P] {title}"),
            Dialect::OpenSpec => format!("- [ ] {id} {title}"),
            Dialect::Lifecycle => format!("- [ ] **{title}** `[P1]` `[S]`"),
        };
        match (self, stated_dependency(task)) {
            (Dialect::Tracker, _) | (_, None) => {}
            (Dialect::Lifecycle, Some(other)) => {
                write!(text, "\n  - **Depends on**: Task {}", self.id(other)).unwrap()
            }
            (_, Some(other)) => write!(text, " (depends on {})", self.id(other)).unwrap(),
        }
        text + "\n"
    }

    fn id(self, task: usize) -> String {
        match self {
            Dialect::SpecKit => format!("T{:03}", task + 1),
            _ => format!("{}.{}", task / PHASE_LENGTH + 1, task % PHASE_LENGTH + 1),
        }
    }
}

fn stated_dependency(task: usize) -> Option<usize> {
    if task.is_multiple_of(3) { task.checked_sub(DEPENDENCY_DISTANCE) } else { None }
}
