//! The stage table. Markers outrank artifacts.

use super::{LifecycleCx, fields, requirements, review};
use crate::dialects::is_archived;
use crate::dialects::shared::boxes;
use crate::model::{GitQuestion, Rank, State, Status, edits};
use crate::text::words::{counted, duration, quoted};

/// The files that the skills write, besides `tasks.md`.
pub const ARTIFACTS: [&str; 6] =
    ["prd.md", "design.md", "decisions.md", "review.md", "release-checklist.md", "retro.md"];
const AUDITS: [&str; 3] = ["ui-audit-", "security-review-", "performance-review-"];
const IDLE_SECONDS: i64 = 14 * 24 * 3600;

pub fn status(cx: &LifecycleCx) -> Status {
    if is_archived(&cx.place.root) {
        return boxes::archived();
    }
    let mut status = if cx.has("retro.md") {
        Status::new("Closing", Rank::Closing, "retro.md exists; finish the close-out and archive the plan")
            .then("plan-retrospective")
    } else if cx.plan.tasks.is_empty() && !cx.plan.is_open() {
        before_tasks(cx)
    } else if cx.plan.is_open() {
        building(cx)
    } else {
        after_tasks(cx)
    };
    let active: Vec<usize> = cx.plan.in_state(State::Active).collect();
    if active.len() > 1 {
        status.before.push(format!(
            "Reconcile {} in progress: {}",
            counted(active.len(), "task"),
            edits::names(cx, &active)
        ));
    }
    if !cx.plan.tasks.is_empty() && requirements::prd(cx).is_none() {
        status.before.push("Rebuild the missing prd.md with idea-to-prd".into());
    }
    let skipped: Vec<usize> =
        cx.plan.in_state(State::Skipped).filter(|&task| cx.task(task).priority == Some(0)).collect();
    let drifts = !crate::rules::statistics_drift::RULE.run(cx).is_empty();
    status
        .noting((!skipped.is_empty()).then(|| format!("P0 work is skipped: {}", edits::names(cx, &skipped))))
        .noting(drifts.then(|| "The statistics disagree with the markers".into()))
        .noting(idle_note(cx))
}

fn before_tasks(cx: &LifecycleCx) -> Status {
    let is_audit = AUDITS.iter().any(|audit| cx.place.slug().to_lowercase().starts_with(audit));
    let (stage, rank, next, reason) = match (requirements::prd(cx).is_some(), cx.has("design.md")) {
        (true, true) => {
            ("Designed", Rank::Designed, "design-to-tasks", "the PRD and the design exist, and no tasks yet")
        }
        (true, false) if is_audit => {
            ("Scoped", Rank::Scoped, "design-to-tasks", "an audit's findings need no design")
        }
        (true, false) => (
            "Scoped",
            Rank::Scoped,
            "prd-to-design",
            "only the PRD exists; a simple feature may go straight to design-to-tasks",
        ),
        _ if cx.facts.files.list(cx.place.home()).is_empty() && cx.text.is_empty() => {
            ("Empty", Rank::Unstarted, "idea-to-prd", "the folder holds no files; write a PRD or delete it")
        }
        _ => ("Unscoped", Rank::Unstarted, "idea-to-prd", "there is neither a PRD nor a task"),
    };
    Status::new(stage, rank, reason).then(next)
}

fn building(cx: &LifecycleCx) -> Status {
    let blocked = cx.plan.counts.of(State::Blocked);
    if blocked > 0 {
        let notes = cx.plan.in_state(State::Blocked).map(|task| {
            let note = fields::note(cx, task).filter(|note| !note.is_empty());
            format!("{} is blocked: {}", cx.short_name(task), note.map_or("no reason given".into(), quoted))
        });
        let mut reason: Vec<String> = notes.take(20).collect();
        reason.extend((blocked > reason.len()).then(|| format!("{} more", blocked - reason.len())));
        let routes = "Take a decision to the user, a requirement to idea-to-prd, an architecture conflict to prd-to-design";
        return Status::new("Blocked", Rank::Blocked, format!("{}. {routes}", reason.join("; ")));
    }
    if cx.plan.counts.of(State::Active) > 0 {
        return Status::new("Mid-task", Rank::MidTask, boxes::next_up(cx)).then("tasks-to-code");
    }
    let review =
        finished_phase(cx).map(|phase| format!("; {phase} is complete, so consider code-review first"));
    Status::new("In build", Rank::InBuild, boxes::next_up(cx) + &review.unwrap_or_default())
        .then("tasks-to-code")
}

/// The phase that was just finished, where the one behind it has not begun.
fn finished_phase(cx: &LifecycleCx) -> Option<String> {
    let groups: Vec<_> = cx.plan.groups.iter().filter(|group| group.counts.progress().1 > 0).collect();
    let current = groups.iter().position(|group| group.counts.progress().0 < group.counts.progress().1)?;
    let finished = groups[current.checked_sub(1)?];
    let name = &cx.text[finished.name];
    (groups[current].counts.progress().0 == 0)
        .then(|| super::read::phase_number(name).map_or(quoted(name), |number| format!("Phase {number}")))
}

fn after_tasks(cx: &LifecycleCx) -> Status {
    let unreviewed =
        |reason: String| Status::new("Built, unreviewed", Rank::Built, reason).then("code-review");
    match cx.beside("review.md") {
        None if !cx.facts.reviewed => {
            return unreviewed("every task is finished, and there is no review.md".into());
        }
        None => {}
        Some(review) => {
            if let blockers @ [first, ..] = &review.doc.derived::<review::OpenBlockers>().0[..] {
                let first = quoted(&review.doc.as_str()[*first]);
                return unreviewed(format!(
                    "review.md has {} open, the first being {first}",
                    counted(blockers.len(), "blocking finding")
                ));
            }
        }
    }
    if cx.beside("release-checklist.md").is_some_and(|checklist| review::is_go(&checklist.doc)) {
        Status::new("Shipped", Rank::Shipped, "the review is clean and the verdict is Go")
            .then("plan-retrospective")
    } else {
        Status::new("Shippable", Rank::Shippable, "the review is clean, and there is no Go verdict yet")
            .then("release-checklist")
    }
}

fn idle_note(cx: &LifecycleCx) -> Option<String> {
    let since: i64 = cx
        .facts
        .files
        .ask_git(&cx.place.main, GitQuestion::IdleSince(cx.place.root.clone()))?
        .parse()
        .ok()?;
    let idle = cx.facts.now.timestamp().as_second() - since;
    (idle >= IDLE_SECONDS).then(|| {
        format!("Idle for {} while other commits landed; revalidate the PRD and the design", duration(idle))
    })
}
