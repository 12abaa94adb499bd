//! The stage table. Markers outrank artifacts.

use super::phases::phase_number;
use super::review::OpenBlockers;
use super::{Lifecycle, LifecycleCx, fields, requirements, skeleton, verdict};
use crate::dialects::is_archived;
use crate::dialects::shared::stage::archived;
use crate::model::{Cx, Rank, Schedule, Standing, State, Status, TaskIndex, Workflow, edits};
use crate::rules::statistics_drift;
use crate::text::words::{counted, quoted};

/// How the folder of an audit's plan starts.
const AUDITS: [&str; 3] = ["ui-audit-", "security-review-", "performance-review-"];
/// The reason is one line, and a report lists the blocked tasks besides.
const BLOCKERS_SHOWN: usize = 3;

impl Workflow for Lifecycle {
    fn status(&self, cx: &Cx) -> Status {
        let cx = &cx.with(self);
        if is_archived(&cx.place.root) {
            return archived();
        }
        let mut status = if cx.has("retro.md") {
            let reason = "retro.md is written, but the plan is not archived yet";
            Status::new("Closing", Rank::Closing, reason).with_next("plan-retrospective")
        } else if is_skeleton(cx) {
            unwritten(cx)
        } else if cx.plan.is_open() {
            building(cx)
        } else if cx.plan.tasks.is_empty() {
            before_tasks(cx)
        } else {
            after_tasks(cx)
        };
        explain_next(&mut status);
        // The convention continues the plan that is nearest to shipping.
        status.precedence = Some(status.rank as i64);
        status.before = repairs(cx);
        status.notes.extend(notes(cx));
        status
    }

    fn offers(&self, cx: &Cx, mut ready: Vec<TaskIndex>) -> Vec<TaskIndex> {
        ready.retain(|&task| !skeleton::is_unwritten(cx, task));
        ready
    }
}

/// The steps are skills of a coding agent, which a reader need not have heard of.
fn explain_next(status: &mut Status) {
    status.next_meaning = match status.next.as_deref() {
        Some("idea-to-prd") => Some("write the requirements"),
        Some("prd-to-design") => Some("write the design"),
        Some("design-to-tasks") => Some("write the tasks"),
        Some("tasks-to-code") => Some("do the tasks"),
        Some("code-review") => Some("review the code"),
        Some("release-checklist") => Some("check the release"),
        Some("plan-retrospective") => Some("close the plan"),
        _ => None,
    };
}

/// There are tasks, and none of them is written yet.
fn is_skeleton(cx: &Cx) -> bool {
    let tasks = &cx.plan.tasks;
    !tasks.is_empty()
        && cx.plan.hidden.is_empty()
        && tasks.keys().all(|task| skeleton::is_unwritten(cx, task))
}

fn unwritten(cx: &Cx) -> Status {
    if requirements::prd(cx).is_some_and(|prd| !skeleton::placeholders_in_prose(&prd.doc).is_empty()) {
        let reason = "the requirements in prd.md and the tasks are still placeholders";
        return Status::new("Unscoped", Rank::Unstarted, reason).with_next("idea-to-prd");
    }
    let mut status = before_tasks(cx);
    status.reason = "the tasks are still placeholders".into();
    status
}

fn before_tasks(cx: &Cx) -> Status {
    if requirements::prd(cx).is_none() {
        if cx.facts.files.list(cx.place.home()).is_empty() && cx.text.is_empty() {
            let reason = "the folder is empty; write the plan's requirements, or delete the folder";
            return Status::new("Empty", Rank::Unstarted, reason).with_next("idea-to-prd");
        }
        let reason = "the plan has no requirements (prd.md) and no tasks";
        return Status::new("Unscoped", Rank::Unstarted, reason).with_next("idea-to-prd");
    }
    if cx.has("design.md") {
        let reason = "the requirements and the design are written, but the tasks are not";
        return Status::new("Designed", Rank::Designed, reason).with_next("design-to-tasks");
    }
    let slug = cx.place.slug().to_lowercase();
    if AUDITS.iter().any(|audit| slug.starts_with(audit)) {
        let reason = "the audit's findings are written, and need tasks but no design";
        return Status::new("Scoped", Rank::Scoped, reason).with_next("design-to-tasks");
    }
    let reason = "the requirements are written, but the design is not";
    let shortcut = "A simple feature needs no design, and can go straight to `design-to-tasks`".to_owned();
    Status::new("Scoped", Rank::Scoped, reason).with_next("prd-to-design").noting([shortcut])
}

fn building(cx: &LifecycleCx) -> Status {
    let schedule = cx.schedule();
    if cx.plan.counts.of(State::Blocked) > 0 {
        let routes = "To unblock a task, ask the user for a decision, change a requirement with `idea-to-prd`, \
            or change the design with `prd-to-design`";
        return Status::new("Blocked", Rank::Blocked, blockers(cx, &schedule)).noting([routes.to_owned()]);
    }
    let mut reason = schedule.outlook();
    if cx.plan.counts.of(State::Active) > 0 {
        return Status::new("Mid-task", Rank::MidTask, reason).with_next("tasks-to-code");
    }
    let is_placeholder = |task: &TaskIndex| {
        schedule.standing(*task) == Standing::Withheld && skeleton::is_unwritten(cx, *task)
    };
    if schedule.startable().is_empty()
        && let Some(unwritten) = cx.plan.tasks.keys().find(is_placeholder)
    {
        reason = format!("{} is a placeholder; write the task or remove it", cx.name(unwritten));
    }
    let review = finished_phase(cx)
        .map(|phase| format!("{phase} is finished, so this is a good time to run `code-review`"));
    Status::new("In build", Rank::InBuild, reason).with_next("tasks-to-code").noting(review)
}

/// The reasons of the first blocked tasks, and the work that goes on meanwhile.
fn blockers(cx: &LifecycleCx, schedule: &Schedule) -> String {
    let mut parts = Vec::new();
    for task in cx.plan.in_state(State::Blocked).take(BLOCKERS_SHOWN) {
        let name = cx.short_name(task);
        parts.push(match fields::reason(cx, task) {
            Some(reason) => format!("{name} is blocked: {}", quoted(reason)),
            None => format!("{name} is blocked, with no reason given"),
        });
    }
    match cx.plan.counts.of(State::Blocked) - parts.len() {
        0 => {}
        1 => parts.push("1 more task is blocked".into()),
        not_shown => parts.push(format!("{not_shown} more tasks are blocked")),
    }
    if let Some(task) = schedule.current_task() {
        parts.push(format!("meanwhile {}", schedule.describe(task)));
    }
    parts.join("; ")
}

/// The phase that was just finished, where the one behind it has not begun.
fn finished_phase(cx: &Cx) -> Option<String> {
    let mut last_finished = None;
    for group in &cx.plan.groups {
        let done = group.counts.of(State::Done);
        let total = group.counts.all_work();
        if total == 0 {
            continue;
        }
        if done == total {
            last_finished = Some(&cx.text[group.name]);
            continue;
        }
        if done > 0 {
            return None;
        }
        let heading = last_finished?;
        return match phase_number(heading) {
            Some(number) => Some(format!("Phase {number}")),
            None => Some(quoted(heading)),
        };
    }
    None
}

fn after_tasks(cx: &Cx) -> Status {
    if let Some(reason) = why_unreviewed(cx) {
        return Status::new("Built, unreviewed", Rank::Built, reason).with_next("code-review");
    }
    if cx.beside("release-checklist.md").is_some_and(|checklist| verdict::is_go(&checklist.doc)) {
        let reason = "the review is clean, and release-checklist.md says Go";
        return Status::new("Shipped", Rank::Shipped, reason).with_next("plan-retrospective");
    }
    let reason = "the review is clean, but no release-checklist.md says Go yet";
    Status::new("Shippable", Rank::Shippable, reason).with_next("release-checklist")
}

fn why_unreviewed(cx: &Cx) -> Option<String> {
    let Some(review) = cx.beside("review.md") else {
        if cx.facts.reviewed {
            return None;
        }
        return Some("every task is finished, but there is no review.md yet".into());
    };
    let OpenBlockers(blockers) = &*review.doc.derived();
    let first = quoted(&review.doc.as_str()[*blockers.first()?]);
    let count = counted(blockers.len(), "blocking finding");
    Some(format!("review.md still has {count} to fix, starting with {first}"))
}

/// What must be fixed before the next step.
fn repairs(cx: &Cx) -> Vec<String> {
    let mut repairs = Vec::new();
    let active = cx.started_side_by_side();
    if active.len() > 1 {
        let count = counted(active.len(), "task");
        repairs.push(format!(
            "Finish or reopen all but one of the {count} in progress: {}",
            edits::names(cx, &active)
        ));
    }
    if !cx.plan.tasks.is_empty() && requirements::prd(cx).is_none() {
        repairs.push("Run `idea-to-prd` to write the missing prd.md, which holds the requirements".into());
    }
    repairs
}

fn notes(cx: &Cx) -> Vec<String> {
    let mut notes = Vec::new();
    let skipped: Vec<TaskIndex> =
        cx.plan.in_state(State::Skipped).filter(|&task| cx.task(task).priority == Some(0)).collect();
    if !skipped.is_empty() {
        notes.push(format!(
            "These tasks are marked as skipped, although they have the top priority, P0: {}",
            edits::names(cx, &skipped)
        ));
    }
    if !statistics_drift::RULE.run(cx).is_empty() {
        notes.push("The counts written in the plan disagree with its checkboxes".into());
    }
    notes
}
