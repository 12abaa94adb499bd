//! `.turbo/plans/<slug>.md`. The plan has one status, in its front matter; its steps have none.

mod front_matter;
mod rules;

use std::path::Path;

use front_matter::{FrontMatter, STATUSES};

use super::checklist::Checklist;
use super::locate::{ends_in, has_extension};
use super::{Skeleton, boxes};
use crate::model::{
    Action, Cx, Dialect, Files, Marker, Outcome, Place, Plan, Rank, Role, Rule, State, Status, Task, Verb,
};
use crate::syntax::{Document, Mark, SyntaxError, yaml};
use crate::text::words::split_digits;
use crate::text::{Edit, SpanOf};

pub struct Turbo;

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let folder = path.parent()?;
    let is_legacy = || ends_in(path, &[".turbo", "plan.md"]) && files.find(folder, "plans").is_none();
    if !has_extension(path, "md")
        || !(ends_in(folder, &[".turbo", "plans"]) || ends_in(folder, &[".turbo", "shells"]) || is_legacy())
    {
        return None;
    }
    let is_checklist = files.read(path).is_some_and(|doc| {
        yaml::front_matter(doc.as_str()).is_none()
            && doc.nodes().iter().any(|node| node.is_item() && matches!(node.mark, Mark::Box(_)))
    });
    Some(if is_checklist { Place::file(&Checklist, path) } else { Place::file(&Turbo, path) })
}

pub(super) fn skeleton(slug: &str, title: &str) -> Skeleton {
    let text = format!(
        "---
status: draft
---

# Plan: {title}

## Context

<why this is needed>

## Acceptance Criteria

- When <something happens>, the system shall <respond>.

## Pattern Survey

<similar code, and what to reuse>

## Implementation Steps

1. **<title>**
   - <what changes, in which file>

## Verification

- <a check and its expected result>

## Context Files

- <a path in backticks> — <why to read it>
"
    );
    Skeleton::file(format!(".turbo/plans/{slug}.md"), text)
}

fn front_matter<'a>(cx: &Cx<'a>) -> &'a FrontMatter {
    cx.plan.detail()
}

fn is_shell(cx: &Cx) -> bool {
    front_matter(cx).is_shell || ends_in(cx.place.home(), &["shells"])
}

impl Dialect for Turbo {
    fn name(&self) -> &'static str {
        "turbo"
    }

    fn markers(&self) -> &'static [Marker] {
        &[]
    }

    fn read(&self, doc: &Document, _: &Place, _: &dyn Files) -> Plan {
        let (text, matter) = (doc.as_str(), FrontMatter::read(doc.as_str()));
        let mut plan = Plan::of(doc);
        let steps = boxes::section(doc, |words| words.starts_with("implementation steps"))
            .map(|(_, span)| span)
            .unwrap_or_default();
        let first = doc.outline().first_from(steps.start);
        for (index, node) in
            (first..).zip(doc.outline().within(steps)).filter(|(_, node)| node.is_item() && node.depth == 0)
        {
            let number = split_digits(&text[node.bullet()]).0;
            if !number.is_empty() {
                let state = if matter.status() == Some("done") { State::Done } else { State::Open };
                let title = text.span_of(text[node.text()].trim_matches('*'));
                plan.push(Task {
                    id: number.into(),
                    id_span: Some(text.span_of(number)),
                    title,
                    role: Role::Uncounted,
                    ..Task::at(index, node, state)
                });
            }
        }
        plan.finish(text, matter)
    }

    fn rules(&self) -> Vec<&'static Rule> {
        rules::ALL.to_vec()
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        front_matter(cx).error.clone()
    }

    fn status(&self, cx: &Cx) -> Status {
        let slug = cx.place.slug();
        let mut status = match front_matter(cx).status() {
            Some("done") => Status::new("Done", Rank::Idle, "its status is done"),
            None | Some("draft") if is_shell(cx) => {
                Status::new("Draft", Rank::Unstarted, "it is a shell that is not yet expanded")
                    .then("/pick-next-shell")
            }
            Some("draft") => {
                Status::new("Draft", Rank::Scoped, "its status is draft").then(format!("/refine-plan {slug}"))
            }
            Some("ready" | "in-progress") => {
                Status::new("Ready", Rank::Ready, "it is refined; run /clear first")
                    .then(format!("/implement-plan {slug}"))
            }
            _ => Status::new("Unknown", Rank::Idle, "no front matter gives it a known status"),
        };
        // Turbo takes the newest plan, and only then the shell with the lowest number.
        let modified = cx.facts.files.modified(&cx.place.main).map_or(0, |time| time.as_microsecond());
        status.precedence = Some(if is_shell(cx) {
            -slug.split('-').find_map(|part| part.parse::<u16>().ok()).map_or(0, i64::from)
        } else {
            modified
        });
        let waits = front_matter(cx)
            .depends_on
            .iter()
            .filter(|on| status.rank != Rank::Idle && !front_matter::is_done(cx, &on.text));
        status.before =
            waits.map(|on| format!("Finish the plan {}", crate::text::words::excerpt(&on.text))).collect();
        status.precedence = status.precedence.filter(|_| status.before.is_empty() || !is_shell(cx));
        status
    }

    /// A plan is implemented whole, from its first step.
    fn startable(&self, cx: &Cx) -> Vec<usize> {
        let status = self.status(cx);
        (0..cx.plan.tasks.len().min(1))
            .filter(|_| status.rank == Rank::Ready && status.before.is_empty())
            .collect()
    }

    fn apply(&self, _: &Cx, _: usize, _: &Verb) -> Outcome {
        Err("a Turbo step has no state of its own; set the plan's with `planls set status VALUE`".into())
    }

    fn set(&self, cx: &Cx, _: Option<usize>, name: &str, value: &str) -> Outcome {
        match &front_matter(cx).status {
            _ if name != "status" => Err(format!("a Turbo plan has only `status` to set, not `{name}`")),
            _ if !STATUSES.contains(&value) => Err(format!("the status is one of {}", STATUSES.join(", "))),
            Some(old) if old.text == value => Ok(Vec::new()),
            Some(old) if old.text.is_empty() => Ok(vec![Edit::insert(old.span.end, format!(" {value}"))]),
            Some(old) => Ok(vec![Edit::replace(old.span, value)]),
            None => Err("this file has no `status` in its front matter".into()),
        }
    }

    fn actions(&self, cx: &Cx, _: usize) -> Vec<Action> {
        let set = |value: &&str| {
            Action::of_outcome(&format!("Set status {value}"), self.set(cx, None, "status", value))
        };
        STATUSES.iter().filter_map(set).collect()
    }
}
