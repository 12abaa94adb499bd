//! What must hold before some tasks count as done, apart from the project's check.

use serde::Serialize;

use crate::model::{Cx, TaskIndex, missing_files, own_checks};
use crate::workspace::Workspace;

#[derive(Default, PartialEq)]
pub struct Demands {
    /// The commands that the tasks say must pass, each once.
    pub commands: Vec<String>,
    /// Each command with the name of a task that has it.
    askers: Vec<(String, String)>,
    pub missing_files: Vec<MissingFile>,
}

/// A file that a task says to create, and that does not exist.
#[derive(Clone, PartialEq, Serialize)]
pub struct MissingFile {
    pub task: String,
    pub file: String,
}

impl Demands {
    pub fn add(&mut self, workspace: &Workspace, cx: &Cx, tasks: &[TaskIndex]) {
        // The first reading only puts the questions that git must answer.
        for &task in tasks {
            missing_files::of(cx, task);
        }
        workspace.store.git.answer_pending();
        for &task in tasks {
            for file in missing_files::of(cx, task) {
                self.missing_files.push(MissingFile { task: cx.id_and_title(task), file: file.to_owned() });
            }
            for command in own_checks::of(cx, task) {
                if !self.commands.contains(&command) {
                    self.commands.push(command.clone());
                }
                self.askers.push((command, cx.id_or_title(task)));
            }
        }
    }

    pub fn tasks_with(&self, command: &str) -> Vec<String> {
        self.askers.iter().filter(|(own, _)| own == command).map(|(_, task)| task.clone()).collect()
    }
}

impl MissingFile {
    pub fn sentence(&self) -> String {
        format!("{} says to create `{}`, which does not exist", self.task, self.file)
    }
}

/// A task, and the sub-tasks that would be finished with it.
pub fn with_open_subtasks(cx: &Cx, task: TaskIndex) -> Vec<TaskIndex> {
    let mut tasks = vec![task];
    tasks.extend(cx.plan.open_subtasks(task));
    tasks
}
