//! Issue Drafts entries whose issue has been published.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::edits::relocation::Relocation;
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::{Outcome, State, TaskIndex};
use crate::syntax::inline;
use crate::text::words::pattern;

const FOLDER: &str = "issue-drafts";

pub struct PublishedDraft {
    pub entry: TaskIndex,
    /// Its place in `issue-drafts/`, though it may be in `issue-drafts/.bak/` already.
    pub file: PathBuf,
}

pub fn published(cx: &TrackerCx) -> Vec<PublishedDraft> {
    let mut drafts = Vec::new();
    let mut still_needed = BTreeSet::new();
    for entry in cx.plan.tasks.keys().filter(|&task| is_entry(cx, task)) {
        let text = &cx.text[cx.task(entry).span];
        let mut files = draft_files(cx, text);
        // Of several files, planls can't tell which was published.
        if is_finished(cx, entry) && cites_ticket(text) && files.len() == 1 {
            drafts.extend(files.pop_first().map(|file| PublishedDraft { entry, file }));
        }
        still_needed.extend(files);
    }
    drafts.retain(|draft| !still_needed.contains(&draft.file));
    drafts
}

pub fn remove(cx: &TrackerCx, entries: &[TaskIndex]) -> Outcome {
    let mut relocation = Relocation::new(cx);
    for &entry in entries {
        relocation.take(entry, Vec::new());
    }
    relocation.finish()
}

fn is_entry(cx: &TrackerCx, task: TaskIndex) -> bool {
    section::of(cx, task).purpose == Purpose::IssueDrafts && cx.node(task).depth == 0
}

fn is_finished(cx: &TrackerCx, entry: TaskIndex) -> bool {
    cx.task(entry).state == State::Done && cx.plan.open_subtasks(entry).next().is_none()
}

fn cites_ticket(entry: &str) -> bool {
    !inline::tickets(entry).is_empty() || pattern!(r"https://[^ ]+/(issues|pull)/[0-9]").is_match(entry)
}

/// The drafts' folder, provided that it belongs to this project.
fn folder(cx: &TrackerCx) -> Option<PathBuf> {
    let files = cx.facts.files;
    let folder = files.resolve(&cx.place.main, FOLDER)?;
    let project = match files.repository(&cx.place.main) {
        Some(repository) => repository,
        None => cx.place.home().parent()?.to_owned(),
    };
    if folder.starts_with(project) { Some(folder) } else { None }
}

fn draft_files(cx: &TrackerCx, entry: &str) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    let Some(folder) = folder(cx) else { return files };
    for word in entry.split(|c: char| c.is_whitespace() || "`()[]<>,;\"*:".contains(c)) {
        let Some(name) = draft_name(word.trim_end_matches('.')) else { continue };
        let file = folder.join(name);
        if cx.facts.files.exists(&file) || cx.facts.files.exists(&folder.join(".bak").join(name)) {
            files.insert(file);
        }
    }
    files
}

/// Only a bare name is taken, so an entry can't move a file from elsewhere.
fn draft_name(word: &str) -> Option<&str> {
    let name = match word.rsplit_once("issue-drafts/") {
        Some((_, name)) => name,
        None => word,
    };
    if name.ends_with(".md") && !name.contains(['/', '\\']) { Some(name) } else { None }
}
