//! Setting the status, which is the only edit.

use super::Turbo;
use super::front_matter::STATUSES;
use crate::model::{Action, Cx, Editing, Outcome, TaskIndex, Verb};
use crate::text::words::one_line;
use crate::text::{Edit, line_at};

impl Editing for Turbo {
    /// A step has no state of its own.
    fn apply_to_task(&self, cx: &Cx, _: TaskIndex, verb: &Verb) -> Outcome {
        self.apply_to_plan(cx, verb)
    }

    fn apply_to_plan(&self, cx: &Cx, verb: &Verb) -> Outcome {
        let Verb::Set { name, value } = verb else { return Err(cx.unsupported(verb)) };
        if name != "status" {
            return Err(format!("a Turbo plan has only `status` to set, not `{name}`"));
        }
        if !STATUSES.contains(&value.as_str()) {
            return Err(format!("the status must be one of {}", STATUSES.join(", ")));
        }
        match &self.front_matter.status {
            Some(old) if old.text == *value => Ok(Vec::new()),
            Some(old) if old.text.is_empty() => Ok(vec![Edit::insert(old.span.end, format!(" {value}"))]),
            Some(old) if old.text.contains(char::is_whitespace) => {
                let line_end = line_at(cx.text, old.span.end).end();
                let comment = Edit::insert(line_end, format!(" # was: {}", one_line(&old.text)));
                Ok(vec![Edit::replace(old.span, value), comment])
            }
            Some(old) => Ok(vec![Edit::replace(old.span, value)]),
            None => Err("this file has no `status` in its front matter".into()),
        }
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        let mut actions = Action::settings(None, "status", &STATUSES);
        if let Some(task) = cx.plan.task_at(offset, cx.text) {
            actions.extend(cx.claim_actions(task));
        }
        actions
    }
}
