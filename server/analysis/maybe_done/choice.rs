//! Which plan a commit's ids belong to, and which of those tasks it may have done.

use super::hedges::asks_for_documents;
use super::subject::{CommitSubject, NamedTask};
use crate::analysis::current::IDLE_AFTER_SECONDS;
use crate::identity::Likeness;
use crate::model::Cx;

/// A plan as it was just before a commit.
pub struct Contender<'a> {
    pub cx: Cx<'a>,
    /// The plan as the commit left it, if the commit changed its tasks' file.
    pub after: Option<Cx<'a>>,
    pub circumstances: Circumstances,
}

#[derive(Clone, Copy)]
pub struct Circumstances {
    /// How many commits back the plan was last changed. It is 0 where the commit itself changes it.
    pub commits_ago: usize,
    pub seconds_ago: i64,
    /// A merge brings the plans of other people's work along.
    pub came_by_merge: bool,
}

/// The position of the contender that the commit worked on, and the tasks that it says it did.
/// `contenders` are in the order of their last changes, the latest first.
pub fn did(
    subject: &CommitSubject,
    contenders: &[Contender],
    changes_only_documents: bool,
) -> Option<(usize, Vec<NamedTask>)> {
    let mut rivals = Vec::new();
    for position in likeliest(subject, contenders) {
        let tasks = subject.tasks_in(&contenders[position].cx);
        if let Some(agreement) = tasks.iter().map(|named| named.agreement).max() {
            rivals.push((agreement, position, tasks));
        }
    }
    rivals.sort_by_key(|(agreement, ..)| *agreement);
    let (agreement, position, mut tasks) = rivals.pop()?;
    let is_tied = rivals.last().is_some_and(|(second, ..)| *second == agreement);
    let Contender { cx, after, circumstances } = &contenders[position];
    // Work beside an idle plan may follow one that git does not know.
    let is_idle = circumstances.seconds_ago >= IDLE_AFTER_SECONDS && !subject.names_plan(cx.place);
    if is_tied || (is_idle && agreement == 0) {
        return None;
    }
    tasks.retain(|named| !named.is_hedged && !cx.task(named.task).state.is_finished());
    if changes_only_documents {
        tasks.retain(|named| asks_for_documents(cx.raw_title(named.task)));
    }
    if let Some(after) = after {
        heed_edits(cx, after, &mut tasks);
    }
    Some((position, tasks))
}

/// Drops the tasks that the commit's own change of the plan speaks against.
fn heed_edits(before: &Cx, after: &Cx, tasks: &mut Vec<NamedTask>) {
    let pairing = before.pair_with(after);
    let successor = |named: &NamedTask| pairing.successor(named.task, Likeness::Unsure);
    // Where the commit renumbers, its subject may go by the new ids.
    tasks.retain(|named| {
        successor(named).is_none_or(|task| after.profile(task).id() == before.profile(named.task).id())
    });
    // A range is often wider than the work. A commit that ticks some of it has said which tasks it means.
    let is_ticked =
        |named: &&NamedTask| successor(named).is_some_and(|task| after.task(task).state.is_finished());
    let ticked_ranges = Vec::from_iter(tasks.iter().filter(is_ticked).filter_map(|named| named.range));
    tasks.retain(|named| named.range.is_none_or(|range| !ticked_ranges.contains(&range)));
}

/// The plans that the subject names, or else those from the one that changed last back to the first unfinished one.
/// A finished plan stays in the running, since a commit may mend one of its tasks.
fn likeliest(subject: &CommitSubject, contenders: &[Contender]) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..contenders.len());
    positions.retain(|&position| subject.names_plan(contenders[position].cx.place));
    if !positions.is_empty() {
        return positions;
    }
    let mut furthest = usize::MAX;
    for (position, Contender { cx, circumstances, .. }) in contenders.iter().enumerate() {
        if circumstances.commits_ago > furthest || subject.names_other_plan(cx.place) {
            continue;
        }
        positions.push(position);
        let is_in_use = circumstances.commits_ago == 0 || (cx.plan.is_open() && !circumstances.came_by_merge);
        if is_in_use && subject.has_kind_of_ids_in(cx) {
            furthest = circumstances.commits_ago;
        }
    }
    positions
}
