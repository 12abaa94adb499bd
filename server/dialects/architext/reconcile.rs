//! Whether a task's status lags behind what its files show. It judges from files alone.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::evidence::{Evidence, TaskFiles};
use super::{parsed, schema, status_name};
use crate::model::{Cx, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Is this dependency really done?
    DependencyDone,
    /// Is this task ready to be worked on?
    TargetActive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    StatusStaleDone,
    ActuallyIncomplete,
    StatusStaleActive,
    NeedsPlan,
    Blocked,
    Inconclusive,
}

pub struct Judge<'a> {
    cx: &'a Cx<'a>,
    evidence: Evidence<'a>,
    roadmap_is_sound: bool,
}

/// What was looked at on the way to a conclusion.
#[derive(Default)]
pub struct Record {
    files: Vec<PathBuf>,
    entries: Vec<(&'static str, Option<bool>, String)>,
}

impl<'a> Judge<'a> {
    pub fn new(cx: &'a Cx<'a>) -> Self {
        let fits =
            parsed(cx.doc).as_ref().as_ref().is_ok_and(|roadmap| schema::of_roadmap(roadmap).is_empty());
        Self {
            cx,
            evidence: Evidence::new(cx),
            roadmap_is_sound: fits && crate::rules::IDS.iter().all(|rule| rule.run(cx).is_empty()),
        }
    }

    pub fn conclude(&self, task: usize, mode: Mode, record: &mut Record) -> Conclusion {
        let files = self.evidence.of(task);
        record.files.extend(files.spec.iter().chain(&files.plan).cloned());
        record.entries.push(("docs_exist", Some(files.has_both()), files.summary()));
        if let Some(path) = &files.unreadable {
            record.entries.push((
                "plan_complete",
                None,
                format!("{} can't be read or parsed", path.file_name().unwrap_or_default().display()),
            ));
            return Conclusion::Inconclusive;
        }
        match mode {
            Mode::DependencyDone => self.is_done(&files, record),
            Mode::TargetActive if !files.has_both() => Conclusion::NeedsPlan,
            Mode::TargetActive if files.items().is_none_or(|items| items.all == 0) => {
                record.entries.push(("plan_complete", Some(false), "plan.json has no items".into()));
                Conclusion::NeedsPlan
            }
            Mode::TargetActive => self.can_start(task, record),
        }
    }

    fn is_done(&self, files: &TaskFiles, record: &mut Record) -> Conclusion {
        if files.has_both()
            && files.items().is_some_and(|items| items.counted > 0 && items.open == 0 && !items.fits_schema)
        {
            record.entries.push((
                "plan_complete",
                None,
                "plan.json does not fit its schema, so items may have been missed".into(),
            ));
            return Conclusion::Inconclusive;
        }
        record.entries.push(("plan_complete", Some(files.is_complete()), files.summary()));
        let check = if self.roadmap_is_sound {
            "the roadmap has no error"
        } else {
            "the roadmap has errors; planls check lists them"
        };
        record.entries.push(("task_check", Some(self.roadmap_is_sound), check.into()));
        if files.is_complete() && self.roadmap_is_sound {
            Conclusion::StatusStaleDone
        } else {
            Conclusion::ActuallyIncomplete
        }
    }

    fn can_start(&self, task: usize, record: &mut Record) -> Conclusion {
        let mut results = Vec::new();
        for on in self.cx.plan.dependencies_of(task) {
            let mut own = Record::default();
            let (result, detail) = match on.named().map(|other| (other, self.cx.task(other).state)) {
                None => (None, "is no task of the roadmap"),
                Some((_, State::Done)) => (Some(true), "is done"),
                Some((other, _)) => match self.conclude(other, Mode::DependencyDone, &mut own) {
                    Conclusion::StatusStaleDone => (Some(true), "is complete, though its status lags"),
                    Conclusion::Inconclusive => (None, "has a file that can't be judged"),
                    _ => (Some(false), "is incomplete"),
                },
            };
            record.files.append(&mut own.files);
            record.entries.push((
                "dependency_state",
                result,
                format!("{} {detail}", self.cx.text[on.span].trim_matches('"')),
            ));
            results.push(result);
        }
        if results.contains(&Some(false)) {
            Conclusion::Blocked
        } else if results.contains(&None) {
            Conclusion::Inconclusive
        } else {
            Conclusion::StatusStaleActive
        }
    }
}

/// The status that a conclusion asks for, unless the task has it or is further.
pub fn due_status(conclusion: Conclusion, state: State) -> Option<State> {
    match (conclusion, state) {
        (_, State::Done) | (Conclusion::StatusStaleActive, State::Active) => None,
        (Conclusion::StatusStaleDone, _) => Some(State::Done),
        (Conclusion::StatusStaleActive, _) => Some(State::Active),
        _ => None,
    }
}

/// `cx` is `None` where there is no roadmap that can be read.
pub fn report(cx: Option<&Cx>, id: &str, mode: Mode, show: impl Fn(&Path) -> String) -> Value {
    let mut record =
        Record { files: cx.iter().map(|cx| cx.place.main.clone()).collect(), entries: Vec::new() };
    let (conclusion, state) = match cx.and_then(|cx| Some((cx, cx.plan.graph.find(id)?))) {
        Some((cx, task)) => (Judge::new(cx).conclude(task, mode, &mut record), cx.task(task).state),
        None => {
            let is_read = cx.is_some_and(|cx| parsed(cx.doc).is_ok());
            record.entries.push((
                "task_check",
                None,
                if is_read {
                    format!("the roadmap has no task {id}")
                } else {
                    "no roadmap can be read".into()
                },
            ));
            (Conclusion::Inconclusive, State::Unknown)
        }
    };
    let due = due_status(conclusion, state);
    let (reason, step) = match conclusion {
        Conclusion::Inconclusive => ("the files do not settle it", "ask user"),
        Conclusion::ActuallyIncomplete => {
            ("the evidence does not show the task done", "refuse with evidence")
        }
        Conclusion::NeedsPlan => ("the task needs a spec and a plan with items", "refuse with evidence"),
        Conclusion::Blocked => ("a dependency is incomplete", "refuse with evidence"),
        _ if due.is_some() => {
            ("the status lags behind the evidence", "run recommended command then re-check")
        }
        _ => ("the status is already right", "continue protocol"),
    };
    let is_plain = id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let argument = if is_plain { id.to_owned() } else { format!("'{}'", id.replace('\'', r"'\''")) };
    let entry = |(kind, result, detail): &(&str, Option<bool>, String)| json!({ "kind": kind, "result": result.map_or("unknown", |passed| if passed { "pass" } else { "fail" }), "detail": detail });
    json!({
        "task_state_reconcile_version": 1,
        "task_id": id,
        "mode": mode,
        "conclusion": conclusion,
        "current_status": status_name(state),
        "checked_files": record.files.iter().map(|path| show(path)).collect::<Vec<_>>(),
        "commands_run": [],
        "evidence": record.entries.iter().map(entry).collect::<Vec<_>>(),
        "recommended_action": {
            "command": due.map_or("none".into(), |due| format!("npx archi task {argument} --status {}", status_name(due))),
            "reason": reason,
            "requires_user_confirmation": conclusion == Conclusion::Inconclusive,
        },
        "main_agent_next_step": step,
    })
}
