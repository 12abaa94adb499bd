//! The tasks that each commit names, read in the plans as they were then.

use std::path::Path;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::history::{History, Step};
use super::kept::{Kept, NamedInPlan};
use super::plans::Plans;
use crate::analysis::maybe_done::{self, Circumstances, CommitSubject, Contender};
use crate::git::BlobTexts;
use crate::model::{Evidence, has_extension};
use crate::text::words::one_line;
use crate::workspace::Opened;

/// Of the plans that a commit neither names nor changes, only so many of the latest are read.
const MOST_CONTENDERS: usize = 8;
const MOST_SUBJECT_BYTES: usize = 200;

/// A plan just before a commit.
struct Version<'a> {
    plan: &'a str,
    blob: &'a str,
    /// The blob that the commit made of it, if the commit changed it.
    blob_after: Option<&'a str>,
    circumstances: Circumstances,
}

/// Fills [`Kept::named`] for the commits that it lacks.
pub fn judge_new_commits(history: &History, plans: &Plans, kept: &mut Kept) -> Result<()> {
    let mut new = Vec::new();
    for step in history.steps.iter().filter(|step| !kept.named.contains_key(&step.message.hash)) {
        if !step.is_merge()
            && changes_more_than_plans(step, plans)
            && let Some(subject) = CommitSubject::read(&step.message.subject)
        {
            new.push((step, versions_before(step, &subject, history, plans), subject));
        }
    }
    let all = new.iter().flat_map(|(_, versions, _)| versions);
    let texts = plans.read(all.flat_map(|version| [Some(version.blob), version.blob_after]).flatten())?;
    let mut reader = Reader { plans, texts, latest: FxHashMap::default() };
    for (step, versions, subject) in &new {
        if reader.open(versions) {
            kept.named.insert(step.message.hash.clone(), reader.judge(step, subject, versions));
        }
    }
    Ok(())
}

fn changes_more_than_plans(step: &Step, plans: &Plans) -> bool {
    step.files.has_others || step.files.documents.iter().any(|it| plans.owners_of(&it.path).is_empty())
}

/// The plans that there were at `step`, the one that changed last first.
fn versions_before<'a>(
    step: &'a Step,
    subject: &CommitSubject,
    history: &'a History,
    plans: &'a Plans,
) -> Vec<Version<'a>> {
    let mut last_changes: FxHashMap<&str, Circumstances> = FxHashMap::default();
    let mut seen = FxHashSet::default();
    let mut versions = Vec::new();
    for (commits_ago, earlier) in history.line_from(step).enumerate() {
        let seconds_ago = step.message.time.saturating_sub(earlier.message.time);
        let now = Circumstances { commits_ago, seconds_ago, came_by_merge: earlier.is_merge() };
        for document in &earlier.files.documents {
            for plan in plans.owners_of(&document.path) {
                let circumstances = *last_changes.entry(plan).or_insert(now);
                // A plan that the commit brings takes part too, so that no other plan gets its ids.
                let old_blob = document.old_blob.as_deref().filter(|_| commits_ago == 0);
                if *plan == document.path
                    && seen.insert(plan)
                    && let Some(blob) = old_blob.or(document.new_blob.as_deref())
                {
                    let blob_after = document.new_blob.as_deref().filter(|_| commits_ago == 0);
                    versions.push(Version { plan, blob, blob_after, circumstances });
                }
            }
        }
    }
    versions.sort_by_key(|version| version.circumstances.commits_ago);
    let furthest =
        versions.get(MOST_CONTENDERS).map_or(usize::MAX, |version| version.circumstances.commits_ago);
    versions.retain(|version| {
        version.circumstances.commits_ago <= furthest || subject.names_plan(&plans.places[version.plan])
    });
    versions
}

struct Reader<'a> {
    plans: &'a Plans<'a>,
    texts: BlobTexts<'a>,
    /// The blob of each plan that was read last. The next commit usually has the same.
    latest: FxHashMap<&'a str, (&'a str, Opened)>,
}

impl<'a> Reader<'a> {
    /// False if git lacks one of the versions, which may be the one that is meant.
    fn open(&mut self, versions: &[Version<'a>]) -> bool {
        for &Version { plan, blob, .. } in versions {
            let Some(text) = self.texts.get(blob) else { return false };
            if self.latest.get(plan).is_none_or(|(known, _)| *known != blob) {
                self.latest.insert(plan, (blob, self.plans.version(plan, text)));
            }
        }
        true
    }

    fn judge(&self, step: &Step, subject: &CommitSubject, versions: &[Version]) -> Option<NamedInPlan> {
        let read_after = |it: &Version| Some(self.plans.version(it.plan, self.texts.get(it.blob_after?)?));
        let afterwards = Vec::from_iter(versions.iter().map(read_after));
        let mut contenders = Vec::new();
        for (&Version { plan, circumstances, .. }, after) in versions.iter().zip(&afterwards) {
            let after = after.as_ref().map(Opened::cx);
            contenders.push(Contender { cx: self.latest[plan].1.cx(), after, circumstances });
        }
        let is_markdown = |path: &str| has_extension(Path::new(path), "md");
        let changes_only_documents =
            !step.files.has_others && step.files.documents.iter().all(|it| is_markdown(&it.path));
        let (position, tasks) = maybe_done::did(subject, &contenders, changes_only_documents)?;
        let plan = versions[position].plan;
        if step.change_of(plan).is_some_and(|change| change.old_blob.is_none()) {
            return None;
        }
        let mut evidence = Vec::new();
        for named in tasks {
            evidence.push(Evidence {
                task: contenders[position].cx.key(named.task),
                hash: step.message.hash.clone(),
                short_hash: step.message.short_hash.clone(),
                subject: shortened(subject.text()),
                time: step.message.time,
                agreement: named.agreement,
            });
        }
        Some(NamedInPlan { plan: plan.to_owned(), evidence })
    }
}

/// The ids often stand at the end, so a subject is cut later than a title.
fn shortened(subject: &str) -> String {
    let kept = &subject[..subject.floor_char_boundary(MOST_SUBJECT_BYTES)];
    one_line(kept) + if kept.len() < subject.len() { "…" } else { "" }
}
