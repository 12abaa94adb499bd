//! Whether a task's status lags behind what its files show. It judges from files alone.

use std::path::PathBuf;

use serde::Serialize;

use super::evidence::{Evidence, PlanItems, TaskFiles};
use super::read::parsed;
use super::schema;
use crate::model::{Cx, Dependency, State, TaskIndex, name_of};
use crate::rules::IDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Is this dependency really done?
    DependencyDone,
    /// Is this task ready to be worked on?
    TargetActive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    StatusStaleDone,
    ActuallyIncomplete,
    StatusStaleActive,
    NeedsPlan,
    Blocked,
    Inconclusive,
}

impl Conclusion {
    /// The state that this asks for, unless the task has it or is further.
    pub fn due_state(self, current: State) -> Option<State> {
        match self {
            _ if current == State::Done => None,
            Conclusion::StatusStaleDone => Some(State::Done),
            Conclusion::StatusStaleActive if current != State::Active => Some(State::Active),
            _ => None,
        }
    }
}

/// What was looked at on the way to a conclusion.
#[derive(Default)]
pub struct Trail {
    pub files: Vec<PathBuf>,
    pub observations: Vec<Observation>,
}

impl Trail {
    pub fn observe(&mut self, kind: Question, result: Answer, detail: impl Into<String>) {
        self.observations.push(Observation { kind, result, detail: detail.into() });
    }
}

#[derive(Serialize)]
pub struct Observation {
    kind: Question,
    result: Answer,
    detail: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    DocsExist,
    PlanComplete,
    TaskCheck,
    DependencyState,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Pass,
    Fail,
    Unknown,
}

impl From<bool> for Answer {
    fn from(passed: bool) -> Self {
        if passed { Answer::Pass } else { Answer::Fail }
    }
}

pub struct Judge<'a> {
    cx: &'a Cx<'a>,
    evidence: Evidence<'a>,
    roadmap_is_sound: bool,
}

impl<'a> Judge<'a> {
    pub fn new(cx: &'a Cx<'a>) -> Self {
        Self { cx, evidence: Evidence::new(cx), roadmap_is_sound: is_sound(cx) }
    }

    pub fn conclude(&self, task: TaskIndex, mode: Mode, trail: &mut Trail) -> Conclusion {
        let files = self.evidence.of(task);
        trail.files.extend(files.spec.iter().chain(&files.plan).cloned());
        trail.observe(Question::DocsExist, files.has_both().into(), files.summary());
        if let Some(path) = &files.unreadable {
            let detail = format!("{} can't be read or parsed", name_of(path));
            trail.observe(Question::PlanComplete, Answer::Unknown, detail);
            return Conclusion::Inconclusive;
        }
        match mode {
            Mode::DependencyDone => self.judge_completion(&files, trail),
            Mode::TargetActive if !files.has_both() => Conclusion::NeedsPlan,
            Mode::TargetActive if files.items.is_none_or(PlanItems::is_empty) => {
                trail.observe(Question::PlanComplete, Answer::Fail, "plan.json has no items");
                Conclusion::NeedsPlan
            }
            Mode::TargetActive => self.judge_dependencies(task, trail),
        }
    }

    fn judge_completion(&self, files: &TaskFiles, trail: &mut Trail) -> Conclusion {
        if files.has_both() && files.items.is_some_and(|items| items.are_all_done() && !items.fits_schema) {
            let detail = "plan.json does not fit its schema, so items may have been missed";
            trail.observe(Question::PlanComplete, Answer::Unknown, detail);
            return Conclusion::Inconclusive;
        }
        trail.observe(Question::PlanComplete, files.is_complete().into(), files.summary());
        if !self.roadmap_is_sound {
            trail.observe(
                Question::TaskCheck,
                Answer::Fail,
                "the roadmap has errors; `planls check` lists them",
            );
            return Conclusion::ActuallyIncomplete;
        }
        trail.observe(Question::TaskCheck, Answer::Pass, "the roadmap has no error");
        if files.is_complete() { Conclusion::StatusStaleDone } else { Conclusion::ActuallyIncomplete }
    }

    fn judge_dependencies(&self, task: TaskIndex, trail: &mut Trail) -> Conclusion {
        let mut answers = Vec::new();
        for dependency in self.cx.plan.dependencies_of(task) {
            answers.push(self.judge_dependency(dependency, trail));
        }
        if answers.contains(&Answer::Fail) {
            Conclusion::Blocked
        } else if answers.contains(&Answer::Unknown) {
            Conclusion::Inconclusive
        } else {
            Conclusion::StatusStaleActive
        }
    }

    /// The trail gets the dependency's files and the answer, but not the steps that led there.
    fn judge_dependency(&self, dependency: &Dependency, trail: &mut Trail) -> Answer {
        let mut steps = Trail::default();
        let (answer, detail) = match dependency.named() {
            None => (Answer::Unknown, "is not a task of the roadmap"),
            Some(task) if self.cx.task(task).state == State::Done => (Answer::Pass, "is done"),
            Some(task) => match self.conclude(task, Mode::DependencyDone, &mut steps) {
                Conclusion::StatusStaleDone => {
                    (Answer::Pass, "is complete, though its status does not say so yet")
                }
                Conclusion::Inconclusive => {
                    (Answer::Unknown, "has a file that can't be read or does not fit its schema")
                }
                _ => (Answer::Fail, "is incomplete"),
            },
        };
        trail.files.append(&mut steps.files);
        let id = self.cx.text[dependency.span].trim_matches('"');
        trail.observe(Question::DependencyState, answer, format!("{id} {detail}"));
        answer
    }
}

fn is_sound(cx: &Cx) -> bool {
    let Ok(roadmap) = &parsed(cx.doc).json else { return false };
    schema::of_roadmap(roadmap).is_empty() && IDS.iter().all(|rule| rule.run(cx).is_empty())
}
