use super::{ROADMAP, roadmap, task_files};
use crate::dialects::architext::edits::set_status;
use crate::dialects::architext::judge::{Judge, Mode, Trail};
use crate::dialects::architext::status_name;
use crate::model::{Action, Cx, Report, Rule, Severity, State, TaskIndex};

pub static RULE: Rule = Rule {
    name: "stale-status",
    severity: Severity::Info,
    explanation: "The files in a task's folder show that it is further along than its status says. `planls \
        reconcile` judges it in the same way. The fix does what `archi task --status` would.",
    example_in: ROADMAP.beside(task_files!("true")),
    bad: roadmap!(", \"status\": \"active\""),
    good: roadmap!(", \"status\": \"done\""),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let judge = Judge::new(cx);
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let Some(due) = due_state(&judge, index, task.state) else { continue };
        let (evidence, title) = match due {
            State::Done => ("every item of its plan.json is done, apart from any manual ones", "Mark done"),
            _ => ("its spec and plan are written and its dependencies are done", "Start task"),
        };
        let message = format!(
            "{} is {}, but {evidence}; set its status to `{}`",
            cx.short_name(index),
            status_name(task.state),
            status_name(due)
        );
        report.add(task.marker, message).offer_with(|| vec![Action::new(title, set_status(cx, index, due))]);
    }
}

fn due_state(judge: &Judge, task: TaskIndex, state: State) -> Option<State> {
    if matches!(state, State::Done | State::Unknown) {
        return None;
    }
    for mode in [Mode::DependencyDone, Mode::TargetActive] {
        let conclusion = judge.conclude(task, mode, &mut Trail::default());
        if let Some(due) = conclusion.due_state(state) {
            return Some(due);
        }
    }
    None
}
