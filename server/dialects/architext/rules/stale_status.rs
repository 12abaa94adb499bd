use super::{ROADMAP, roadmap, task_files};
use crate::dialects::architext::reconcile::{Judge, Mode, Record, due_status};
use crate::dialects::architext::status_name;
use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity, State};
use crate::text::Edit;

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "stale-status",
        severity: Severity::Info,
        explanation: "A task's status lags behind the evidence in its folder, as `planls reconcile` judges it. The fix changes that one value.",
        example: Example::new(
            ROADMAP,
            roadmap!(", \"status\": \"active\""),
            roadmap!(", \"status\": \"done\""),
        )
        .beside(task_files!("true")),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let judge = Judge::new(cx);
    for (index, task) in cx
        .plan
        .tasks
        .iter()
        .enumerate()
        .filter(|(_, task)| !matches!(task.state, State::Done | State::Unknown))
    {
        let due = |mode| due_status(judge.conclude(index, mode, &mut Record::default()), task.state);
        let Some(due) = due(Mode::DependencyDone).or_else(|| due(Mode::TargetActive)) else { continue };
        let (evidence, title) = match due {
            State::Done => ("every counted item of its plan.json is done", "Mark done"),
            _ => ("its spec and plan are written and its dependencies are done", "Start task"),
        };
        let message = format!(
            "{} is {}, but {evidence}; set it {}",
            cx.short_name(index),
            status_name(task.state),
            status_name(due)
        );
        report.add(task.marker, message).offer(title, Edit::replace(task.marker, status_name(due)));
    }
}
