//! What became of the tasks of all changed plans. A task that moves between plans is neither removed nor added.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::clause_changes::ClauseComparison;
use super::traces::Traces;
use super::{Change, ChangeKind, Elsewhere, Finished, Terms, Versions, wording};
use crate::compare::changes::{ItemChange, Marking};
use crate::compare::{self, TitleIn};
use crate::identity::{Likeness, Report, keeps_every_word, shared_percent};
use crate::model::{ClauseKind, Cx, Earlier, Role, State, TaskIndex, item_state, optional_tasks};
use crate::text::indices;
use crate::text::words::pattern;

/// Two titles that share fewer of their words may set limits for different things.
const LEAST_SHARED_PERCENT: usize = 50;
const MANY_NEW_TASKS: usize = 20;

pub struct PlanComparison<'a> {
    pub earlier: Earlier<'a>,
    pub clauses: ClauseComparison<'a>,
    file: &'a Versions<'a>,
    new_tasks: usize,
    was_optional: TiVec<TaskIndex, bool>,
    is_optional: TiVec<TaskIndex, bool>,
}

impl<'a> PlanComparison<'a> {
    pub fn new(file: &'a Versions, clauses: ClauseComparison<'a>, elsewhere: &Elsewhere) -> Self {
        let is_elsewhere = |title| (elsewhere.has_title)(title, &file.new.place.main);
        let earlier = compare::with_moves(file.old, &file.new, "", &is_elsewhere);
        let (was_optional, is_optional) = (optional_tasks(&file.old), optional_tasks(&file.new));
        let new_tasks = earlier.pairs.predecessors.iter().filter(|old| old.is_none()).count();
        Self { earlier, clauses, file, new_tasks, was_optional, is_optional }
    }

    fn old(&'a self, task: TaskIndex) -> Version<'a> {
        Version { plan: self, cx: &self.file.old, task, is_optional: self.was_optional[task] }
    }

    fn now(&'a self, task: TaskIndex) -> Version<'a> {
        Version { plan: self, cx: &self.file.new, task, is_optional: self.is_optional[task] }
    }

    fn has_lost(&self, task: TaskIndex) -> bool {
        let was_open = !self.file.old.task(task).is_settled();
        let has_successor = |task: &TaskIndex| self.earlier.pairs.successors[*task].is_some();
        // Where the sub-tasks live on without it, the task only grouped them.
        let was_group = || indices(self.file.old.plan.subtasks(task)).any(|subtask| has_successor(&subtask));
        was_open && !has_successor(&task) && !self.earlier.moved_away[task] && !was_group()
    }
}

/// A task in one version of its plan.
#[derive(Clone, Copy)]
struct Version<'a> {
    plan: &'a PlanComparison<'a>,
    cx: &'a Cx<'a>,
    task: TaskIndex,
    is_optional: bool,
}

impl<'a> Version<'a> {
    fn title_in_plan(&self) -> TitleIn<'a> {
        TitleIn { plan: &self.plan.file.new.place.main, title: self.cx.position(self.task).title }
    }

    fn words(&self) -> &'a str {
        self.cx.profile(self.task).words()
    }

    fn is_put_off(&self) -> bool {
        self.is_optional || self.cx.is_deferred(self.task)
    }

    fn change(&self, kind: ChangeKind) -> Change {
        let note = item_state::note(self.cx, self.task);
        Change {
            path: self.plan.file.new.place.main.clone(),
            note,
            ..Change::of_task(kind, self.cx, self.task)
        }
    }
}

/// `logged` is the finished work that files other than plans have gained.
pub fn of(plans: &[PlanComparison], logged: &[Report]) -> Vec<Change> {
    let mut changes = Vec::new();
    let (mut gone, mut is_lost, mut arrived) = (Vec::new(), Vec::new(), Vec::new());
    for plan in plans {
        let pairs = &plan.earlier.pairs;
        let traces = LazyCell::new(|| Traces::new(&plan.earlier, &plan.file.new, &plan.clauses, logged));
        for (old, &successor) in pairs.successors.iter_enumerated() {
            match successor {
                Some(new) => changes.extend(of_pair(plan.old(old), plan.now(new), pairs.likeness[old])),
                None => {
                    gone.push(plan.old(old));
                    is_lost.push(plan.has_lost(old) && !traces.hold(old));
                }
            }
        }
        let new_tasks = pairs.predecessors.keys().filter(|&task| pairs.predecessors[task].is_none());
        arrived.extend(new_tasks.map(|task| plan.now(task)));
    }
    let mut origins = FxHashMap::default();
    let moves = compare::pair_moved(&titles(&gone), &titles(&arrived));
    for ((old, is_lost), arrival) in gone.iter().zip(is_lost).zip(moves) {
        match arrival {
            Some(position) => _ = origins.insert(position, *old),
            None if is_lost => changes.extend(of_lost(*old)),
            None => {}
        }
    }
    for (position, new) in arrived.into_iter().enumerate() {
        match origins.get(&position) {
            Some(old) => changes.extend(of_pair(*old, new, Likeness::Same)),
            None => changes.extend(of_added(new)),
        }
    }
    changes
}

fn titles<'a>(tasks: &[Version<'a>]) -> Vec<TitleIn<'a>> {
    tasks.iter().map(Version::title_in_plan).collect()
}

/// A task that comes in as deferred or skipped takes nothing from the plan.
fn of_added(new: Version) -> Vec<Change> {
    let mut changes = vec![new.change(ChangeKind::Added)];
    if Marking::FRESH.change_to(Marking::of(new.cx, new.task)) == Some(ItemChange::Done) {
        changes.push(new.change(ChangeKind::Done));
    }
    changes
}

fn of_lost(old: Version) -> Option<Change> {
    let (plan, task) = (old.plan, old.cx.task(old.task));
    // A parent that is gone speaks for its sub-tasks.
    if task.parent.is_some_and(|parent| plan.has_lost(parent)) {
        return None;
    }
    let is_log_entry = task.role == Role::Uncounted && old.cx.position(old.task).is_in_completed;
    let is_placeholder = pattern!(r"^[*_]*\([^()]*\)[*_]*$").is_match(old.words());
    if is_log_entry || is_placeholder {
        return None;
    }
    if old.cx.behaviour.deletes_finished_tasks(old.cx) && !plan.file.is_deleted {
        let note = Some("deleted, which is how this kind of plan finishes a task".into());
        return Some(Change {
            note,
            finished: Some(Finished::Deleted(old.task)),
            ..old.change(ChangeKind::Done)
        });
    }
    let doubt = "the plan has many new tasks, and one of them may say this in other words";
    let note = if plan.new_tasks >= MANY_NEW_TASKS { Some(doubt.into()) } else { None };
    Some(Change { before: Some(old.cx.title(old.task)), note, ..old.change(ChangeKind::Removed) })
}

fn of_pair(old: Version, new: Version, likeness: Likeness) -> Vec<Change> {
    // A tag in front of a title, such as `[DEFERRED]`, leaves every old word in place.
    let is_sure = likeness >= Likeness::Reworded || Terms::of(new.words()).contains(&Terms::of(old.words()));
    let with_words = |kind| {
        let (before, after) = (old.cx.title(old.task), new.cx.title(new.task));
        let change = new.change(kind);
        if before == after { change } else { Change { before: Some(before), after: Some(after), ..change } }
    };
    let mut changes = Vec::new();
    match of_state(old, new) {
        Some(kind) if kind.is_of_scope() && is_sure => {
            let mut change = with_words(kind);
            if change.note.is_none() && new.is_optional {
                change.note = Some("it is now optional or for later".into());
            }
            return vec![change];
        }
        Some(kind) if is_sure || matches!(kind, ChangeKind::Done | ChangeKind::Blocked) => {
            changes.push(new.change(kind));
        }
        _ => {}
    }
    changes.extend(of_words(old, new, is_sure).map(with_words));
    changes
}

fn of_state(old: Version, new: Version) -> Option<ChangeKind> {
    let could_be_put_off = !old.is_put_off() && old.cx.written_state(old.task) != State::Skipped;
    let is_put_off = new.is_put_off() && !new.cx.task(new.task).is_settled();
    match Marking::of(old.cx, old.task).change_to(Marking::of(new.cx, new.task)) {
        // A tick with `(skipped)` behind it is no finished work.
        Some(ItemChange::Done) => match wording::newly_set_aside(old.words(), new.words()) {
            Some(kind) if kind.is_dropped() => Some(ChangeKind::Skipped),
            Some(_) if could_be_put_off => Some(ChangeKind::Deferred),
            _ => Some(ChangeKind::Done),
        },
        Some(ItemChange::Skipped) => Some(ChangeKind::Skipped),
        _ if is_put_off && could_be_put_off => Some(ChangeKind::Deferred),
        Some(ItemChange::Blocked) if !new.cx.is_deferred(new.task) => Some(ChangeKind::Blocked),
        Some(ItemChange::Reopened) => Some(ChangeKind::Reopened),
        _ => None,
    }
}

fn of_words(old: Version, new: Version, is_sure: bool) -> Option<ChangeKind> {
    let (before, after) = (old.words(), new.words());
    let (task, now) = (old.cx.task(old.task), new.cx.task(new.task));
    if before == after || wording::asks_the_same(before, after, now.state.is_finished()) {
        return None;
    }
    // A title ends at a wrapped line that looks like a field.
    if old.plan.clauses.is_only_split(&Terms::of(before), &Terms::of(after)) {
        return None;
    }
    // The remark that parks a task, or its removal, has been reported as the change of state.
    if task.parked.is_some() != now.parked.is_some() && !wording::changes_limit(before, after) {
        return None;
    }
    let is_box_below_task =
        task.parent.is_some() && now.parent.is_some() && old.cx.profile(old.task).id().is_none();
    let kind = old.plan.clauses.old_clause_of(task).and_then(|clause| clause.kind);
    let has_changed_criterion = kind == Some(ClauseKind::Criterion)
        || (is_box_below_task
            && !task.state.is_finished()
            && !keeps_every_word(without_remark(before), after))
        || (wording::changes_limit(before, after) && shared_percent(before, after) >= LEAST_SHARED_PERCENT);
    if has_changed_criterion {
        Some(ChangeKind::CriterionChanged)
    } else if is_sure {
        Some(ChangeKind::Reworded)
    } else {
        None
    }
}

/// A last bracket often gives way to one that says what was done.
fn without_remark(title: &str) -> &str {
    title.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")).map_or(title, |(start, _)| start)
}
