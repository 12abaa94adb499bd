//! `status`: what needs a person, who works on what, and where each plan stands.

mod report;

use std::path::{Path, PathBuf};

use super::board::{Board, BoardPlan};
use super::{Partial, TaskRow};
use crate::analysis::attention::Aim;
use crate::dialects;
use crate::disk::{current_folder, relative};
use crate::git::repository_holding;
use crate::model::{Counts, Cx, Files, Rank, State};
use crate::workspace::scope::repository_root;
use crate::workspace::{Opened, View, Workspace};

pub struct Status {
    pub board: Board<FileStatus>,
    /// Where there is no plan: how the plan system that the project has set up starts one.
    pub first_step: Option<&'static str>,
    /// Where there is no plan: the files with boxes, each of which is one where it is named.
    pub passed_over: Vec<String>,
    /// A command that names no file might act on another plan.
    must_name_files: bool,
}

/// What one file of tasks adds to its plan.
pub struct FileStatus {
    pub main: PathBuf,
    /// The plan's tasks by their markers.
    marked: Counts,
    /// The same, with the tasks of this file counted by their state, as `list` gives it.
    by_state: Counts,
    active: Vec<TaskRow>,
    blocked: Vec<TaskRow>,
}

/// `given` are files, folders or slugs. `reviewed` stands for a review that left no file.
pub fn status(workspace: &Workspace, given: &[PathBuf], reviewed: bool) -> Partial<Status> {
    let prepare = |opened: &mut Opened| opened.reviewed = reviewed;
    let Partial { answer: board, errors } =
        Board::of(workspace, workspace.plans_in(given), prepare, |opened, _, _, summary| {
            summary.add_checks(&opened.cx(), None);
            FileStatus::new(&opened.cx(), summary.counts)
        });
    let has_no_plan = board.plans.is_empty();
    let files: usize = board.plans.iter().map(|plan| plan.parts.len()).sum();
    let status = Status {
        first_step: if has_no_plan { first_step(&workspace.view()) } else { None },
        passed_over: if has_no_plan { passed_over(workspace, given) } else { Vec::new() },
        must_name_files: files > 1 || !given.is_empty(),
        board,
    };
    Partial { answer: status, errors }
}

impl Status {
    /// The plan to continue.
    pub fn recommended(&self) -> Option<&BoardPlan<FileStatus>> {
        self.board.plans.first().filter(|plan| plan.summary.has_work())
    }

    /// The best plan that is not blocked, where the recommended one is.
    pub fn meanwhile(&self) -> Option<&BoardPlan<FileStatus>> {
        let is_blocked = |plan: &BoardPlan<FileStatus>| plan.summary.status.rank == Rank::Blocked;
        self.recommended().filter(|plan| is_blocked(plan))?;
        self.board.plans.iter().find(|plan| plan.summary.has_work() && !is_blocked(plan))
    }

    /// How a command that is run in the current folder reaches the plan at `path`.
    pub fn aim(&self, path: &Path) -> Aim {
        let repository = repository_holding(path).filter(|&top| Some(top) != repository_root().as_deref());
        Aim { file: relative(path), names_file: self.must_name_files, repository: repository.map(relative) }
    }
}

impl FileStatus {
    fn new(cx: &Cx, marked: Counts) -> Self {
        let mut file = Self {
            main: cx.place.main.clone(),
            marked,
            by_state: cx.recount(marked, cx.plan.tasks.keys()),
            active: Vec::new(),
            blocked: Vec::new(),
        };
        for task in cx.plan.tasks.keys() {
            match cx.state(task) {
                State::Active => file.active.push(TaskRow::new(cx, task)),
                State::Blocked => file.blocked.push(TaskRow::new(cx, task)),
                _ => {}
            }
        }
        file
    }
}

/// The notes on a plan, with one on its age.
pub fn notes(plan: &BoardPlan<FileStatus>) -> Vec<String> {
    let mut notes = plan.summary.status.notes.clone();
    if let Some(time) = &plan.summary.idle_for
        && !plan.is_busy()
    {
        notes.push(format!("It has not changed for {time}, so check that it is still right"));
    }
    notes
}

fn passed_over(workspace: &Workspace, given: &[PathBuf]) -> Vec<String> {
    let searched = workspace.plans_in(given).searched;
    workspace.passed_over(&searched).iter().map(|path| relative(path)).collect()
}

fn first_step(view: &View) -> Option<&'static str> {
    let folders = [Some(current_folder()), repository_root()];
    for step in dialects::all().iter().flat_map(|dialect| dialect.layout.first_steps) {
        if folders.iter().flatten().any(|folder| view.exists(&folder.join(step.sign))) {
            return Some(step.command);
        }
    }
    None
}
