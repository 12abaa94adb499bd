//! spec-workflow: `.spec-workflow/specs/<name>/`. Its files are Kiro's, with other markers and references.

use std::path::Path;

use super::shared::locate::entry_of;
use super::shared::{spec_driven, tracking};
use super::{Registered, kiro};
use crate::model::{
    Cx, Dialect, Editing, Files, Layout, Marker, Mention, Order, Outcome, Place, Plan, Presentation, Rank,
    Reader, Requirements, State, Status, Symbols, TaskIndex, Verb, VerbKind, Workflow, edits,
};
use crate::rules::{IDS, MARKERS, PROGRESS, unreferenced_requirement};
use crate::syntax::{Document, Node};
use crate::text::Edit;
use crate::text::words::{one_line, pattern, strip_word};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate,
        paths: &[".spec-workflow/specs/*/*.md"],
        hidden_folders: &[".spec-workflow"],
        archive: Some(ARCHIVE),
        ..Layout::PLAIN
    },
    markers: &[
        Marker::OPEN,
        Marker { sign: '-', state: State::Active },
        Marker::DONE,
        Marker { sign: '~', state: State::Blocked },
    ],
    order: Order::Ranking,
    vocabulary: kiro::WORDS,
    verbs: VerbKind::WITH_CLAIM,
    form: kiro::FORM,
    rules: &[MARKERS, IDS, PROGRESS, spec_driven::RULES, &[&unreferenced_requirement::RULE]],
    ..Dialect::plain("spec-workflow", &Reader { read, rules: &[] })
};

const ARCHIVE: &[&str] = &[".spec-workflow", "archive", "specs"];
const REASON: &str = "_Blocked:";

struct SpecWorkflow {
    /// What may stand in front of a requirement's number.
    prefixes: Vec<String>,
}

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let open = entry_of(path, &[".spec-workflow", "specs"]);
    let spec = open.or_else(|| entry_of(path, ARCHIVE))?;
    spec_driven::place(&DIALECT, spec, path, files)
}

fn read(doc: &Document, place: &Place, files: &dyn Files) -> (Plan, SpecWorkflow) {
    let mut prefixes = vec!["REQ-".to_owned(), "R".to_owned()];
    prefixes.extend(own_prefix(place, files));
    (kiro::read_tasks(doc, DIALECT.markers, &prefixes), SpecWorkflow { prefixes })
}

/// The `REQ-MCP-` of the first requirement. Further kinds count from 1 again, so they are not followed.
fn own_prefix(place: &Place, files: &dyn Files) -> Option<String> {
    let doc = files.source(place.home(), "requirements.md")?.doc;
    let prefix = pattern!(r"^((?:[A-Z]+-)+)[0-9]");
    let found = doc.headings().find_map(|(_, heading)| prefix.captures(&doc.as_str()[heading.body()]))?;
    Some(found[1].to_owned())
}

fn reason_item<'a>(cx: &Cx<'a>, task: TaskIndex) -> Option<&'a Node> {
    let mut children = cx.doc.outline().children(cx.node_index(task));
    children.find(|child| strip_word(&cx.text[child.text()], REASON).is_some())
}

impl Workflow for SpecWorkflow {
    fn status(&self, cx: &Cx) -> Status {
        let status = tracking::tracked(cx);
        if status.is_archived() {
            status
        } else if cx.plan.tasks.is_empty() && cx.plan.hidden.is_empty() {
            Status::new("Specifying", Rank::Scoped, kiro::next_document(cx))
        } else if tracking::has_nowhere_to_tick(cx) {
            tracking::untracked(cx)
        } else {
            status
        }
    }
}

impl Editing for SpecWorkflow {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        let Verb::Block { note: Some(note), .. } = verb else {
            return apply_and_retire_reason(cx, task, verb);
        };
        if cx.task(task).is_heading() {
            return edits::apply_to_box(cx, task, verb);
        }
        let mut changes = edits::set_states(cx, &[task], State::Blocked)?;
        let reason = format!("{REASON} {}_", edits::escape_text(cx, note));
        let old_reason = reason_item(cx, task);
        if old_reason.is_none_or(|item| cx.text[item.wrapped_text()] != reason) {
            changes.extend(old_reason.map(retire));
            changes.push(edits::append_children(cx, task, &[reason]));
        }
        Ok(changes)
    }
}

/// A reason that no longer holds stays, as `_Was Blocked: …_`.
fn retire(reason: &Node) -> Edit {
    Edit::insert(reason.text().start + "_".len(), "Was ")
}

fn apply_and_retire_reason(cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
    let mut changes = edits::apply_to_box(cx, task, verb)?;
    if cx.task(task).state == State::Blocked
        && !changes.is_empty()
        && !matches!(verb, Verb::Block { .. })
        && let Some(item) = reason_item(cx, task)
    {
        changes.push(retire(item));
    }
    Ok(changes)
}

impl Symbols for SpecWorkflow {
    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        kiro::requirements_of(cx)
    }

    fn mentions(&self, _: &Cx, doc: &Document) -> Vec<Mention> {
        kiro::mentions(doc, &self.prefixes)
    }
}

impl Presentation for SpecWorkflow {
    fn why_blocked(&self, cx: &Cx, task: TaskIndex) -> Option<String> {
        let item = reason_item(cx, task).filter(|_| cx.task(task).state == State::Blocked)?;
        let reason = strip_word(&cx.text[item.wrapped_text()], REASON)?;
        Some(one_line(&edits::unescaped(reason.strip_suffix('_').unwrap_or(reason))))
    }
}
