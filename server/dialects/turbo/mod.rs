//! `.turbo/plans/<slug>.md`. The plan has one status, in its front matter; its steps have none.

mod front_matter;
mod rules;

use std::path::Path;

use front_matter::{FrontMatter, STATUSES};

use super::shared::locate::{ends_in, has_extension};
use super::shared::{boxes, slug};
use super::{Registered, checklist};
use crate::model::{
    Action, Cx, Dialect, DialectCx, Editing, Files, Layout, Outcome, Place, Plan, Presentation, Rank, Reader,
    Role, Skeleton, SkeletonRecipe, State, Status, Symbols, Task, TaskIndex, Verb, VerbKind, Workflow,
};
use crate::syntax::{Document, Mark, SyntaxError, yaml};
use crate::text::words::split_digits;
use crate::text::{Edit, SpanOf};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    name: "turbo",
    layout: Layout { locate, paths: &[".turbo/**/*.md"], hidden_folders: &[".turbo"], ..Layout::PLAIN },
    markers: &[],
    labels: &[],
    vocabulary: &[],
    verbs: &[VerbKind::Set],
    skeleton: Some(SkeletonRecipe { slug: slug::plain_slug, build: skeleton, is_unique: false }),
    rules: &[&[&crate::rules::merge_conflict::RULE]],
    companion_rules: &[],
    reader: &Reader { read, rules: &[rules::ALL] },
};

pub struct Turbo {
    front_matter: FrontMatter,
}

type TurboCx<'a> = DialectCx<'a, Turbo>;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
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
    Some(if is_checklist { Place::file(&checklist::DIALECT, path) } else { Place::file(&DIALECT, path) })
}

fn skeleton(slug: &str, title: &str, _: &jiff::ZonedDateTime) -> Skeleton {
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

fn front_matter<'a>(cx: &TurboCx<'a>) -> &'a FrontMatter {
    &cx.data.front_matter
}

fn is_shell(cx: &TurboCx) -> bool {
    front_matter(cx).is_shell || ends_in(cx.place.home(), &["shells"])
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, Turbo) {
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
    (plan.finish(text), Turbo { front_matter: matter })
}

impl Workflow for Turbo {
    fn status(&self, cx: &Cx) -> Status {
        let cx = &cx.with(self);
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
    fn startable(&self, cx: &Cx) -> Vec<TaskIndex> {
        let status = self.status(cx);
        (0..cx.plan.tasks.len().min(1))
            .filter(|_| status.rank == Rank::Ready && status.before.is_empty())
            .collect()
    }

    fn syntax_error(&self, _: &Cx) -> Option<SyntaxError> {
        self.front_matter.error.clone()
    }
}

impl Editing for Turbo {
    /// A step has no state of its own.
    fn apply_to_task(&self, cx: &Cx, _: TaskIndex, verb: &Verb) -> Outcome {
        self.apply_to_plan(cx, verb)
    }

    fn apply_to_plan(&self, cx: &Cx, verb: &Verb) -> Outcome {
        let Verb::Set { name, value } = verb else { return Err(cx.unsupported(verb)) };
        let value = value.as_str();
        match &self.front_matter.status {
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
            Action::of_verb(cx, &format!("Set status {value}"), None, &Verb::set("status", value))
        };
        STATUSES.iter().filter_map(set).collect()
    }
}

impl Symbols for Turbo {}

impl Presentation for Turbo {}
