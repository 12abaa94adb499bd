//! Issue Drafts entries whose issue has been published.

use std::path::PathBuf;

use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::edits::relocation::Relocation;
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::{Outcome, State};
use crate::syntax::inline;
use crate::text::words::pattern;

/// Each such entry with its draft file, which may be in `issue-drafts/.bak/` already.
pub fn published(cx: &TrackerCx) -> Vec<(usize, PathBuf)> {
    let draft_file = |task: usize| {
        let text = &cx.text[cx.task(task).span];
        let cites = !inline::tickets(text).is_empty()
            || pattern!(r"https://[^ ]+/(issues|pull)/[0-9]").is_match(text);
        // Only a bare name is taken, so an entry can't move a file from elsewhere.
        let names = text
            .split(|c: char| c.is_whitespace() || "`()[]<>,;\"*:".contains(c))
            .map(|word| word.trim_end_matches('.'));
        let names = names
            .map(|word| word.rsplit_once("issue-drafts/").map_or(word, |(_, name)| name))
            .filter(|name| name.ends_with(".md") && !name.contains(['/', '\\']));
        let folder = cx.facts.files.resolve(&cx.place.main, "issue-drafts").filter(|_| cites)?;
        let inside = folder.starts_with(
            cx.facts.files.repository(&cx.place.main).unwrap_or(cx.place.home().parent()?.to_owned()),
        );
        let mut known = names.filter(|name| {
            inside
                && [folder.join(name), folder.join(".bak").join(name)]
                    .iter()
                    .any(|path| cx.facts.files.exists(path))
        });
        known.next().map(|name| folder.join(name))
    };
    let is_entry = |&task: &usize| {
        section::of(cx, task).purpose == Purpose::IssueDrafts
            && cx.node(task).depth == 0
            && cx.plan.open_subtasks(task).next().is_none()
    };
    cx.plan
        .in_state(State::Done)
        .filter(is_entry)
        .filter_map(|task| Some((task, draft_file(task)?)))
        .collect()
}

pub fn remove(cx: &TrackerCx, tasks: impl Iterator<Item = usize>) -> Outcome {
    let mut relocation = Relocation::new(cx);
    tasks.for_each(|task| _ = relocation.take(task, Vec::new()));
    relocation.finish()
}
