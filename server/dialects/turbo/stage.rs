//! Where a plan stands, and which of several Turbo takes.

use super::{Turbo, TurboCx, siblings, skeleton};
use crate::dialects::shared::placeholders;
use crate::model::{Cx, Rank, Status, TaskIndex, Workflow};
use crate::syntax::SyntaxError;
use crate::text::words::excerpt;

impl Workflow for Turbo {
    fn status(&self, cx: &Cx) -> Status {
        let cx = &cx.with(self);
        let mut status = stage(cx);
        if status.rank != Rank::Idle {
            status.before.extend(placeholders::first_step(&skeleton::placeholders(cx.doc)));
            for dependency in &cx.data.front_matter.depends_on {
                if !siblings::is_done(cx, &dependency.text) {
                    status.before.push(format!("Finish the plan {}", excerpt(&dependency.text)));
                }
            }
        }
        let is_waiting_shell = cx.data.is_shell && !status.before.is_empty();
        if !is_waiting_shell {
            status.precedence = Some(precedence(cx));
        }
        status
    }

    /// A plan is implemented whole, from its first step.
    fn offers(&self, cx: &Cx, _ready: Vec<TaskIndex>) -> Vec<TaskIndex> {
        let status = self.status(cx);
        if status.rank != Rank::Ready || !status.before.is_empty() {
            return Vec::new();
        }
        cx.plan.tasks.keys().take(1).collect()
    }

    fn syntax_error(&self, _: &Cx) -> Option<SyntaxError> {
        self.front_matter.error.clone()
    }
}

fn stage(cx: &TurboCx) -> Status {
    let slug = cx.place.slug();
    match cx.data.front_matter.status() {
        Some("done") => Status::new("Done", Rank::Idle, "its status is done"),
        None | Some("draft") if cx.data.is_shell => Status::new(
            "Draft",
            Rank::Unstarted,
            "this file is only an outline (a shell), and must be expanded into a plan",
        )
        .with_next("/pick-next-shell"),
        // Refining never changes the status, and implementing does not ask for `ready`.
        Some("draft") => {
            let note =
                format!("Before you implement this draft, you can improve it with `/refine-plan {slug}`");
            Status::new("Draft", Rank::Scoped, "the plan is a draft, which can be implemented as it is")
                .with_next(format!("/implement-plan {slug}"))
                .noting([note])
        }
        Some("ready") => Status::new(
            "Ready",
            Rank::Ready,
            "the plan is ready; run `/clear` in the agent before you implement it",
        )
        .with_next(format!("/implement-plan {slug}")),
        _ => Status::new("Unknown", Rank::Idle, "its front matter has no `status` of draft, ready or done"),
    }
}

/// Turbo takes the newest plan, and only then the shell with the lowest number.
fn precedence(cx: &TurboCx) -> i64 {
    if cx.data.is_shell {
        let number = cx.place.slug().split('-').find_map(|part| part.parse::<u16>().ok());
        return -i64::from(number.unwrap_or(0));
    }
    cx.facts.files.modified(&cx.place.main).map_or(0, |time| time.as_microsecond())
}
