//! Other clones can't see work that is not pushed, so the ledger tells them of it for as long as this clone has it.

use anyhow::Result;
use jiff::Timestamp;

use super::site::Site;
use super::survey::Ids;
use crate::model::{Cx, Fact, Mark, Origin, OriginKind, Record, Storage, TaskIndex, TaskKey};
use crate::workspace::ledger::Locked;

/// Makes this clone's records of finished and blocked work agree with the last survey.
pub fn reconcile(site: &Site, locked: &mut Locked) -> Result<()> {
    let survey = site.last_survey();
    let Some(known) = &survey.refs else { return Ok(()) };
    let ids = Ids::read(site.checkout, &known.refs);
    let opened = site.workspace.open_plan(site.place)?;
    let cx = opened.cx();
    let Some(plan) = cx.ledger().map(|ledger| &ledger.plan) else { return Ok(()) };
    let mut records = locked.ledger.records.clone();
    records.retain(|record| record.is_of_plan(plan, &survey.other_names));

    let mut told: Vec<(TaskIndex, Mark)> = Vec::new();
    let keys: Vec<&TaskKey> = records.iter().map(|record| &record.task).collect();
    let tasks = Vec::from_iter(cx.match_keys(&keys).into_iter().map(|found| Some(found?.value)));
    for (record, &task) in records.iter().zip(&tasks) {
        let (Fact::Shown { mark, .. }, Some(task)) = (&record.fact, task) else { continue };
        if !ids.is_of_this_clone(record) {
            continue;
        }
        if is_shown_in_this_clone(&cx, task, *mark) {
            told.push((task, *mark));
        } else {
            locked.ledger.end(&record.fingerprint());
        }
    }
    // A claimed task that is ticked by hand.
    for (claim, task) in records.iter().zip(tasks) {
        let ended = survey.ended.iter().find(|ended| ended.fingerprint == claim.fingerprint());
        if let Some(mark) = ended.and_then(|ended| ended.mark)
            && claim.is_claim()
            && task.is_none_or(|task| !told.contains(&(task, mark)))
        {
            told.extend(task.map(|task| (task, mark)));
            let fact = Fact::Shown { mark, note: None, commit: None };
            locked.ledger.add(Record { fact, time: Timestamp::now(), renewed: None, ..claim.clone() });
        }
    }
    tell_of_other_branches(&cx, &told, locked);
    Ok(())
}

fn is_shown_in_this_clone(cx: &Cx, task: TaskIndex, mark: Mark) -> bool {
    let mut sightings = cx.sightings_of(task).map(|found| found.value);
    cx.mark(task) == Some(mark)
        || sightings
            .any(|seen| seen.mark == mark && seen.origins.iter().any(|it| it.storage != Storage::OtherClone))
}

/// Adds what was done by hand in this clone's other worktrees and on its local branches.
fn tell_of_other_branches(cx: &Cx, told: &[(TaskIndex, Mark)], locked: &mut Locked) {
    for task in cx.tasks_known_elsewhere().into_iter().filter(|&task| !cx.task(task).state.is_finished()) {
        let Some(seen) = cx.sightings_of(task).map(|found| found.value).max_by_key(|seen| seen.mark) else {
            continue;
        };
        let is_private = |origin: &Origin| {
            origin.kind == OriginKind::Branch
                && matches!(origin.storage, Storage::Commit | Storage::Uncommitted)
        };
        let mut of_mark = cx.sightings_of(task).filter(|found| found.value.mark == seen.mark);
        let is_known = of_mark.any(|found| !found.value.origins.iter().all(is_private));
        if seen.mark != Mark::Started && !is_known && !told.contains(&(task, seen.mark)) {
            let fact = Fact::Shown { mark: seen.mark, note: seen.change.note.clone(), commit: None };
            let (worktree, clone) = (locked.worktree.clone(), locked.clone.clone());
            let branch = Some(seen.origins[0].name.clone());
            locked.ledger.add(Record { worktree, clone, branch, ..cx.new_record(cx.key(task), fact) });
        }
    }
}
