//! Where a change stands, and the command that comes next.

use std::path::Path;

use super::command::Workflows;
use super::{OpenSpec, change, own_count, read, settings};
use crate::dialects::shared::spec_driven::{self, Commands, SpecifyingStep};
use crate::dialects::shared::stage::unread_list;
use crate::model::{Counts, Cx, Plan, Rank, RecordCache, Source, State, Status, Workflow};
use crate::syntax::{Document, SyntaxError};
use crate::text::words::{counted, excerpt};

const MOST_DESCRIBED_PARTS: usize = 20;

impl Workflow for OpenSpec {
    fn status(&self, cx: &Cx) -> Status {
        let paths = change::parts(&cx.place.root, cx.facts.files);
        if paths.iter().all(|path| *path == cx.place.main) {
            return stage(cx, &[cx.doc]);
        }
        let mut parts = Vec::new();
        for path in paths {
            let doc = if path == cx.place.main { Some(cx.doc.clone()) } else { cx.facts.files.read(&path) };
            match doc {
                Some(doc) if doc.excess().is_none() => {
                    let records = RecordCache::of_file(&path);
                    parts.push(Part { plan: read::plan(&doc), records, file: Source { path, doc } });
                }
                _ => return Status::new("Unknown", Rank::Idle, format!("{} can't be read", name(cx, &path))),
            }
        }
        status_of_parts(cx, parts)
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        settings::syntax_error(cx.viewed)
    }
}

struct Part {
    file: Source,
    plan: Plan,
    records: RecordCache,
}

impl Part {
    fn cx<'a>(&'a self, change: &Cx<'a>) -> Cx<'a> {
        Cx {
            doc: &self.file.doc,
            text: self.file.doc.as_str(),
            plan: &self.plan,
            records: &self.records,
            ..*change
        }
    }
}

/// The change stands where its first unfinished part does, with the counts of them all.
fn status_of_parts(cx: &Cx, mut parts: Vec<Part>) -> Status {
    let mut counts = Counts::default();
    let mut notes = Vec::new();
    for part in &parts {
        for task in &part.plan.tasks {
            counts.add(task.state);
        }
        if notes.len() < MOST_DESCRIBED_PARTS {
            notes.push(describe(cx, part));
        }
    }
    if parts.len() > notes.len() {
        notes.push(format!("The change has {}", counted(parts.len() - notes.len(), "more task file")));
    }
    let open = parts.iter().position(|part| part.plan.is_open());
    let empty = parts.iter().position(|part| part.plan.tasks.is_empty() && !part.plan.hidden.is_empty());
    let filled = parts.iter().position(|part| !part.plan.tasks.is_empty());
    let leading = open.or(empty).or(filled).unwrap_or(0);
    parts[leading].plan.counts = counts;

    let docs: Vec<&Document> = parts.iter().map(|part| &*part.file.doc).collect();
    let mut status = stage(&parts[leading].cx(cx), &docs);
    status.notes.extend(notes);
    status.whole_counts = Some(counts);
    status
}

fn describe(cx: &Cx, part: &Part) -> String {
    let name = name(cx, &part.file.path);
    if let Some(cause) = unread_list(&part.cx(cx)) {
        return format!("{name}: {cause}");
    }
    format!("{name}: {}/{} done", part.plan.counts.of(State::Done), part.plan.counts.all_work())
}

fn name(cx: &Cx, part: &Path) -> String {
    excerpt(&part.strip_prefix(&cx.place.root).unwrap_or(part).to_string_lossy())
}

fn stage(cx: &Cx, parts: &[&Document]) -> Status {
    let workflows = Workflows::of_project(cx);
    let archive = workflows.command("archive");
    let commands = Commands { build: workflows.command("apply"), finish: Some(archive.clone()) };
    let mut status = spec_driven::status(cx, commands, || specifying(cx, &workflows));
    if status.next == Some(archive) {
        status.notes.push(note_on_archiving(&workflows));
    }
    if !status.is_archived()
        && let Some(note) = own_count::note(parts, cx.plan.counts)
    {
        status.notes.push(note);
    }
    status
}

fn note_on_archiving(workflows: &Workflows) -> String {
    let mut steps = format!("`{}` to copy its specs into openspec/specs", workflows.command("sync"));
    if workflows.has("verify") {
        steps = format!("`{}` to check the code, and {steps}", workflows.command("verify"));
    }
    format!("Before you archive a change, you can run {steps}")
}

fn specifying(cx: &Cx, workflows: &Workflows) -> SpecifyingStep {
    let has = |name| cx.facts.files.find(&cx.place.root, name).is_some();
    let tasks = name(cx, &cx.place.main);
    let reason = if cx.facts.files.exists(&cx.place.main) {
        format!("{tasks} has no task with a checkbox")
    } else if !has("proposal.md") {
        "proposal.md is missing".into()
    } else if !has("specs") && !settings::skips_specs(cx) {
        "the specs are missing".into()
    } else {
        format!("{tasks} is missing")
    };
    // Given the name of a change that exists, `propose` offers to go on with it.
    let workflow = if workflows.has("continue") { "continue" } else { "propose" };
    SpecifyingStep { command: workflows.command(workflow), reason }
}
