//! Which of the commits that name a task still count. One does not once it is reverted, or once the task has been
//! ticked, reopened or blocked.

use std::collections::BTreeMap;

use anyhow::Result;

use super::history::{ChangedDocument, History};
use super::kept::Kept;
use super::plans::Plans;
use crate::claims::survey::changes;
use crate::git::Message;
use crate::model::{Cx, Evidence, Mark, TaskKey};
use crate::text::words::pattern;
use crate::workspace::Opened;
use crate::workspace::evidence::EvidenceByPlan;

/// Evidence, with the position of its commit in the history.
type Dated = (usize, Evidence);

/// A plan as `HEAD` has it, with the evidence of its unfinished tasks.
struct OpenWork<'a> {
    plan: &'a str,
    version: Opened,
    evidence: Vec<Dated>,
}

pub fn standing_evidence(history: &History, plans: &Plans, kept: &mut Kept) -> Result<EvidenceByPlan> {
    let open_work = open_work(history, plans, kept)?;
    compare_new_versions(history, plans, &open_work, kept)?;
    let mut by_plan = EvidenceByPlan::default();
    for work in open_work {
        let cx = work.version.cx();
        let mut evidence = work.evidence.clone();
        for (position, hash, _) in changes_since(history, &work) {
            match kept.held_open.get(hash).and_then(|by_plan| by_plan.get(work.plan)) {
                Some(keys) if keys.is_empty() => {}
                Some(keys) => withdraw(&cx, &mut evidence, keys, position),
                // Git lacks a version, in which anything may have happened.
                None => evidence.retain(|(own, _)| *own < position),
            }
        }
        by_plan.insert(work.plan.to_owned(), evidence.into_iter().map(|(_, evidence)| evidence).collect());
    }
    Ok(by_plan)
}

fn open_work<'a>(history: &History, plans: &'a Plans, kept: &Kept) -> Result<Vec<OpenWork<'a>>> {
    let reverts = Vec::from_iter(history.steps.iter().map(|step| step.message).filter(|it| is_revert(it)));
    let mut by_plan: BTreeMap<&str, Vec<Dated>> = BTreeMap::new();
    for (position, step) in history.steps.iter().enumerate() {
        if let Some(Some(named)) = kept.named.get(&step.message.hash)
            && let Some((plan, _)) = plans.places.get_key_value(&named.plan)
            && !reverts.iter().any(|revert| takes_back(revert, step.message))
        {
            by_plan.entry(plan).or_default().extend(named.evidence.iter().map(|it| (position, it.clone())));
        }
    }
    by_plan.retain(|_, evidence| !evidence.is_empty());
    let last_blob = |plan: &str| {
        let mut line = history.line_from(history.steps.first()?);
        line.find_map(|step| step.change_of(plan))?.new_blob.as_deref()
    };
    let texts = plans.read(by_plan.keys().filter_map(|plan| last_blob(plan)))?;
    let mut all = Vec::new();
    for (plan, named) in by_plan {
        let Some(text) = last_blob(plan).and_then(|blob| texts.get(blob)) else { continue };
        let version = plans.version(plan, text);
        let cx = version.cx();
        let tasks = cx.surely_matched(&Vec::from_iter(named.iter().map(|(_, evidence)| &evidence.task)));
        let mut evidence = Vec::new();
        for (dated, task) in named.into_iter().zip(tasks) {
            if task.is_some_and(|task| !cx.task(task).state.is_finished()) {
                evidence.push(dated);
            }
        }
        all.push(OpenWork { plan, version, evidence });
    }
    Ok(all)
}

fn is_revert(message: &Message) -> bool {
    !message.reverted.is_empty() || pattern!(r"^(?i-u:revert)").is_match(&message.subject)
}

/// A rebase or a squash leaves a revert with a hash that is gone, and with the subject that it quotes.
fn takes_back(revert: &Message, commit: &Message) -> bool {
    let quotes_it = revert.time >= commit.time && revert.subject.contains(&commit.subject);
    quotes_it || revert.reverted.iter().any(|hash| commit.hash.starts_with(hash))
}

/// Each change of the plan from its oldest evidence on, with the position and the hash of its commit.
fn changes_since<'a>(history: &'a History, work: &OpenWork) -> Vec<(usize, &'a str, &'a ChangedDocument)> {
    let count = work.evidence.iter().map(|(position, _)| position + 1).max().unwrap_or(0);
    let mut changes = Vec::new();
    for (position, step) in history.steps[..count].iter().enumerate() {
        changes
            .extend(step.change_of(work.plan).map(|change| (position, step.message.hash.as_str(), change)));
    }
    changes
}

/// Fills [`Kept::held_open`] for the changes that it lacks.
fn compare_new_versions(
    history: &History,
    plans: &Plans,
    open_work: &[OpenWork],
    kept: &mut Kept,
) -> Result<()> {
    let mut new = Vec::new();
    for work in open_work {
        for (_, hash, change) in changes_since(history, work) {
            if kept.held_open.get(hash).is_none_or(|by_plan| !by_plan.contains_key(work.plan)) {
                new.push((hash, change));
            }
        }
    }
    let blobs = new.iter().flat_map(|(_, change)| [&change.old_blob, &change.new_blob]).flatten();
    let texts = plans.read(blobs.map(String::as_str))?;
    for (hash, change) in new {
        let version = |blob: &Option<String>| match blob {
            Some(blob) => Some(plans.version(&change.path, texts.get(blob.as_str())?)),
            None => Some(plans.version(&change.path, "")),
        };
        if let (Some(old), Some(new)) = (version(&change.old_blob), version(&change.new_blob)) {
            let keys = held_open(&old.cx(), &new.cx());
            kept.held_open.entry(hash.to_owned()).or_default().insert(change.path.clone(), keys);
        }
    }
    Ok(())
}

/// The tasks of which a change says that they are not done.
fn held_open(old: &Cx, new: &Cx) -> Vec<TaskKey> {
    let mut keys = Vec::new();
    for change in changes::between(old, new).marks {
        let is_blocked = change.to == Some(Mark::Blocked);
        if is_blocked || change.from.is_some_and(Mark::is_finished) {
            keys.push(change.reworded.unwrap_or(change.task));
        }
    }
    keys
}

/// Drops the evidence of these tasks, unless it is newer than the commit at `position`.
fn withdraw(cx: &Cx, evidence: &mut Vec<Dated>, keys: &[TaskKey], position: usize) {
    let held_open =
        Vec::from_iter(cx.match_keys(&Vec::from_iter(keys)).into_iter().flatten().map(|it| it.value));
    let tasks = cx.surely_matched(&Vec::from_iter(evidence.iter().map(|(_, evidence)| &evidence.task)));
    for ((own, dated), task) in std::mem::take(evidence).into_iter().zip(tasks) {
        if own < position || task.is_some_and(|task| !held_open.contains(&task)) {
            evidence.push((own, dated));
        }
    }
}
