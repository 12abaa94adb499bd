//! What `planls reconcile` prints. The keys are those that Architext's own prompts expect.

use std::path::Path;

use serde::Serialize;

pub use super::judge::Mode;
use super::judge::{Answer, Conclusion, Judge, Observation, Question, Trail};
use super::read::parsed;
use super::status_name;
use crate::model::{Cx, State};

#[derive(Serialize)]
pub struct Reconciliation {
    task_state_reconcile_version: u32,
    task_id: String,
    mode: Mode,
    conclusion: Conclusion,
    current_status: &'static str,
    checked_files: Vec<String>,
    /// Always empty, since the files alone are judged.
    commands_run: Vec<String>,
    evidence: Vec<Observation>,
    recommended_action: Recommendation,
    main_agent_next_step: &'static str,
}

#[derive(Serialize)]
struct Recommendation {
    command: String,
    reason: &'static str,
    requires_user_confirmation: bool,
}

/// `cx` is `None` where there is no roadmap that can be read.
pub fn report(cx: Option<&Cx>, id: &str, mode: Mode, show: impl Fn(&Path) -> String) -> Reconciliation {
    let mut trail = Trail::default();
    let (conclusion, state) = judge(cx, id, mode, &mut trail);
    let due = conclusion.due_state(state);
    let (reason, next_step) = match conclusion {
        Conclusion::Inconclusive => ("the task's files do not give an answer", "ask user"),
        Conclusion::ActuallyIncomplete => {
            ("the task's files do not show that it is done", "refuse with evidence")
        }
        Conclusion::NeedsPlan => ("the task needs a spec and a plan with items", "refuse with evidence"),
        Conclusion::Blocked => ("a dependency is incomplete", "refuse with evidence"),
        _ if due.is_some() => {
            ("the task's files are further along than its status", "run recommended command then re-check")
        }
        _ => ("the status is already right", "continue protocol"),
    };
    let command = match due {
        Some(due) => format!("npx archi task {} --status {}", shell_word(id), status_name(due)),
        None => "none".into(),
    };
    Reconciliation {
        task_state_reconcile_version: 1,
        task_id: id.to_owned(),
        mode,
        conclusion,
        current_status: status_name(state),
        checked_files: trail.files.iter().map(|path| show(path)).collect(),
        commands_run: Vec::new(),
        evidence: trail.observations,
        recommended_action: Recommendation {
            command,
            reason,
            requires_user_confirmation: conclusion == Conclusion::Inconclusive,
        },
        main_agent_next_step: next_step,
    }
}

/// The conclusion, and the state that the roadmap gives the task.
fn judge(cx: Option<&Cx>, id: &str, mode: Mode, trail: &mut Trail) -> (Conclusion, State) {
    let mut problem = "no roadmap can be read".to_owned();
    if let Some(cx) = cx {
        trail.files.push(cx.place.main.clone());
        if let Some(task) = cx.plan.graph.find(id) {
            return (Judge::new(cx).conclude(task, mode, trail), cx.task(task).state);
        }
        if parsed(cx.doc).json.is_ok() {
            problem = format!("the roadmap has no task {id}");
        }
    }
    trail.observe(Question::TaskCheck, Answer::Unknown, problem);
    (Conclusion::Inconclusive, State::Unknown)
}

fn shell_word(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
