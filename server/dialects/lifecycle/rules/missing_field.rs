use crate::dialects::lifecycle::edits::{add_field, efforts, priorities};
use crate::dialects::lifecycle::fields::{TaskDetails, TaskField};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Action, DialectRule, Report, Severity, State, TaskIndex, edits};
use crate::rules::TASKS;
use crate::text::Edit;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "missing-field",
    severity: Severity::Warning,
    explanation: "A task lacks its priority, effort, `Depends on` or acceptance criteria. A task with a \
        `Risk` needs no `Depends on`, and a skipped task needs nothing. What every task in the file \
        lacks is reported once.",
    example_in: TASKS,
    bad: "- [ ] **Index**\n",
    good: "- [ ] **Index** `[P0]` `[M]`\n  - **Depends on**: None\n  \
        - **Acceptance Criteria**:\n    - [ ] New notes are found\n",
    check,
};

/// What every task should have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TaskPart {
    Priority,
    Effort,
    DependsOn,
    Criteria,
}

impl TaskPart {
    const ALL: [Self; 4] = [Self::Priority, Self::Effort, Self::DependsOn, Self::Criteria];

    fn name(self) -> &'static str {
        match self {
            Self::Priority => "a priority tag",
            Self::Effort => "an effort tag",
            Self::DependsOn => "`Depends on`",
            Self::Criteria => "acceptance criteria",
        }
    }

    fn is_in(self, task: &TaskDetails) -> bool {
        match self {
            Self::Priority => task.tags.priority.is_some(),
            Self::Effort => task.tags.effort.is_some(),
            Self::DependsOn => task.has(TaskField::DependsOn),
            Self::Criteria => task.has(TaskField::Criteria),
        }
    }

    fn is_missing_from(self, task: &TaskDetails) -> bool {
        let is_waived = self == Self::DependsOn && task.has(TaskField::Risk);
        !self.is_in(task) && !is_waived
    }
}

fn check(cx: &LifecycleCx, report: &mut Report) {
    let absent_everywhere = absent_everywhere(cx);
    // A part that no task has is reported once, and then no longer looked for.
    let mut wanted = TaskPart::ALL.to_vec();
    for (task, details) in cx.data.tasks.iter_enumerated() {
        let missing: Vec<TaskPart> =
            wanted.iter().copied().filter(|part| part.is_missing_from(details)).collect();
        if missing.is_empty() || is_exempt(cx, task) {
            continue;
        }
        wanted.retain(|part| !(missing.contains(part) && absent_everywhere.contains(part)));
        let message = message(&cx.short_name(task), &missing, &absent_everywhere);
        report.add(cx.task(task).name_span(), message).offer_with(|| additions(cx, task, &missing));
    }
}

/// The parts that none of several tasks has.
fn absent_everywhere(cx: &LifecycleCx) -> Vec<TaskPart> {
    let mut absent = Vec::new();
    for part in TaskPart::ALL {
        if cx.data.tasks.len() > 1 && !cx.data.tasks.iter().any(|task| part.is_in(task)) {
            absent.push(part);
        }
    }
    absent
}

/// Below a malformed box Markdown may not see the fields, and that fault has its own finding.
fn is_exempt(cx: &LifecycleCx, task: TaskIndex) -> bool {
    let node = cx.node(task);
    matches!(cx.task(task).state, State::Skipped | State::Unknown)
        || (node.is_malformed && node.descendant_count() == 0)
}

fn message(task_name: &str, missing: &[TaskPart], absent_everywhere: &[TaskPart]) -> String {
    let mut here = Vec::new();
    let mut everywhere = Vec::new();
    for part in missing {
        if absent_everywhere.contains(part) {
            everywhere.push(part.name());
        } else {
            here.push(part.name());
        }
    }
    let mut sentences = Vec::new();
    if !here.is_empty() {
        sentences.push(format!("{task_name} lacks {}", here.join(", ")));
    }
    if !everywhere.is_empty() {
        sentences.push(format!("No task in this file has {}", everywhere.join(" or ")));
    }
    let has_no_dependencies = missing.contains(&TaskPart::DependsOn);
    let hint = if has_no_dependencies { " (write `None` for a task that waits for no other)" } else { "" };
    format!("{}; add what is missing{hint}", sentences.join(". "))
}

fn additions(cx: &LifecycleCx, task: TaskIndex, missing: &[TaskPart]) -> Vec<Action> {
    let mut offers = Vec::new();
    for part in missing {
        match part {
            TaskPart::Priority => offers.extend(priorities(task)),
            TaskPart::Effort => offers.extend(efforts(task)),
            TaskPart::DependsOn => {
                let edit = add_field(cx, task, TaskField::DependsOn, "None");
                offers.push(Action::new("Add Depends on", vec![edit]));
            }
            TaskPart::Criteria => {
                offers.push(Action::new("Add acceptance criteria", vec![add_criteria(cx, task)]));
            }
        }
    }
    offers
}

/// The field, with one empty box below it.
fn add_criteria(cx: &LifecycleCx, task: TaskIndex) -> Edit {
    let prefix = edits::child_prefix(cx, cx.node_index(task));
    let bullet = prefix.trim_start();
    let indent = &prefix[..prefix.len() - bullet.len()];
    edits::append_children(cx, task, &[format!("**Acceptance Criteria**:\n{indent}  {bullet}[ ] ")])
}
