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
const BLOCKERS_SHOWN: usize = 20;

impl Workflow for Lifecycle {
    fn status(&self, cx: &Cx) -> Status {
        let cx = &cx.with(self);
        if is_archived(&cx.place.root) {
            return archived();
        }
        let mut status = if cx.has("retro.md") {
            let reason = "retro.md exists; finish the close-out and archive the plan";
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
        status.notes = notes(cx);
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
    if status.next.as_deref() == Some("tasks-to-code") {
        status.command = Some("planls next");
    }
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
        let reason = "the PRD and the tasks are still placeholders";
        return Status::new("Unscoped", Rank::Unstarted, reason).with_next("idea-to-prd");
    }
    let mut status = before_tasks(cx);
    status.reason = format!("the tasks are still placeholders: {}", status.reason);
    status
}

fn before_tasks(cx: &Cx) -> Status {
    if requirements::prd(cx).is_none() {
        if cx.facts.files.list(cx.place.home()).is_empty() && cx.text.is_empty() {
            let reason = "the folder holds no files; write a PRD or delete it";
            return Status::new("Empty", Rank::Unstarted, reason).with_next("idea-to-prd");
        }
        let reason = "there is neither a PRD nor a task";
        return Status::new("Unscoped", Rank::Unstarted, reason).with_next("idea-to-prd");
    }
    if cx.has("design.md") {
        let reason = "the PRD and the design exist, and no tasks yet";
        return Status::new("Designed", Rank::Designed, reason).with_next("design-to-tasks");
    }
    let slug = cx.place.slug().to_lowercase();
    if AUDITS.iter().any(|audit| slug.starts_with(audit)) {
        let reason = "an audit's findings need no design";
        return Status::new("Scoped", Rank::Scoped, reason).with_next("design-to-tasks");
    }
    let reason = "only the PRD exists; a simple feature may go straight to its tasks (design-to-tasks)";
    Status::new("Scoped", Rank::Scoped, reason).with_next("prd-to-design")
}

fn building(cx: &LifecycleCx) -> Status {
    let schedule = cx.schedule();
    if cx.plan.counts.of(State::Blocked) > 0 {
        return Status::new("Blocked", Rank::Blocked, blockers(cx, &schedule));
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
    if let Some(phase) = finished_phase(cx) {
        reason += &format!("; {phase} is complete, so consider reviewing the code first (code-review)");
    }
    Status::new("In build", Rank::InBuild, reason).with_next("tasks-to-code")
}

/// Each blocked task's reason, the work that goes on meanwhile, and where blockers go.
fn blockers(cx: &LifecycleCx, schedule: &Schedule) -> String {
    const ROUTES: &str = "Take a decision to the user, a requirement to the PRD (idea-to-prd), an \
        architecture conflict to the design (prd-to-design)";
    let mut parts = Vec::new();
    for task in cx.plan.in_state(State::Blocked).take(BLOCKERS_SHOWN) {
        let reason = match fields::reason(cx, task) {
            Some(reason) => quoted(reason),
            None => "no reason given".into(),
        };
        parts.push(format!("{} is blocked: {reason}", cx.short_name(task)));
    }
    let not_shown = cx.plan.counts.of(State::Blocked) - parts.len();
    if not_shown > 0 {
        parts.push(format!("{not_shown} more"));
    }
    let blocked = parts.join("; ");
    match schedule.current_task() {
        Some(task) => format!("{blocked}. Meanwhile {}. {ROUTES}", schedule.describe(task)),
        None => format!("{blocked}. {ROUTES}"),
    }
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
        let reason = "the review is clean and the verdict is Go";
        return Status::new("Shipped", Rank::Shipped, reason).with_next("plan-retrospective");
    }
    let reason = "the review is clean, and there is no Go verdict yet";
    Status::new("Shippable", Rank::Shippable, reason).with_next("release-checklist")
}

fn why_unreviewed(cx: &Cx) -> Option<String> {
    let Some(review) = cx.beside("review.md") else {
        if cx.facts.reviewed {
            return None;
        }
        return Some("every task is finished, and there is no review.md".into());
    };
    let OpenBlockers(blockers) = &*review.doc.derived();
    let first = quoted(&review.doc.as_str()[*blockers.first()?]);
    let count = counted(blockers.len(), "blocking finding");
    Some(format!("review.md has {count} open, the first being {first}"))
}

/// What must be fixed before the next step.
fn repairs(cx: &Cx) -> Vec<String> {
    let mut repairs = Vec::new();
    let active = cx.started_side_by_side();
    if active.len() > 1 {
        let count = counted(active.len(), "task");
        repairs.push(format!("Reconcile {count} in progress: {}", edits::names(cx, &active)));
    }
    if !cx.plan.tasks.is_empty() && requirements::prd(cx).is_none() {
        repairs.push("Rebuild the missing prd.md, which holds the requirements (idea-to-prd)".into());
    }
    repairs
}

fn notes(cx: &Cx) -> Vec<String> {
    let mut notes = Vec::new();
    let skipped: Vec<TaskIndex> =
        cx.plan.in_state(State::Skipped).filter(|&task| cx.task(task).priority == Some(0)).collect();
    if !skipped.is_empty() {
        notes.push(format!("P0 work is skipped: {}", edits::names(cx, &skipped)));
    }
    if !statistics_drift::RULE.run(cx).is_empty() {
        notes.push("The statistics disagree with the markers".into());
    }
    notes
}
