//! A plan's next step. The hover, `status` and the editors' lists all word it from this.

use super::status::Summary;

pub enum Step {
    /// A skill or command of the plan's own system.
    Named {
        name: String,
        /// What the skill does, such as `review the code`.
        meaning: Option<&'static str>,
        /// The planls command that does the same.
        command: Option<&'static str>,
        /// The step is to do tasks, and none can start now.
        must_wait: bool,
    },
    /// The plan's system names no step, and a task can be worked on.
    TakeTask,
}

impl Step {
    /// `can_go_on` says whether the user could start, go on with or tick any task now.
    pub fn of(summary: &Summary, can_go_on: bool) -> Option<Self> {
        let status = &summary.status;
        match &status.next {
            Some(name) => Some(Self::Named {
                name: name.clone(),
                meaning: status.next_meaning,
                command: status.command,
                must_wait: summary.is_being_built && !can_go_on && status.command.is_none(),
            }),
            None if can_go_on && summary.has_work() => Some(Self::TakeTask),
            None => None,
        }
    }

    /// A few words, for a column or a row.
    pub fn title(&self) -> &str {
        match self {
            Self::Named { must_wait: true, .. } => "nothing can start now",
            Self::Named { command: Some(_), meaning: Some(meaning), .. } => meaning,
            Self::Named { name, .. } => name,
            Self::TakeTask => "claim a task",
        }
    }

    /// `` `code-review`, a skill to review the code ``.
    pub fn words(&self) -> String {
        let Self::Named { name, meaning, must_wait, .. } = self else { return self.title().into() };
        // A backtick in a plan's name would end the code early.
        let name = format!("`{}`", name.replace('`', "'"));
        match meaning {
            _ if *must_wait => format!("{name}, once a task can start"),
            Some(meaning) => format!("{name}, a skill to {meaning}"),
            None => name,
        }
    }
}
