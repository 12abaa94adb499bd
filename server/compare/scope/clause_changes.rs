//! What became of the criteria and requirements of one file.

use rustc_hash::FxHashSet;

use super::{Change, ChangeKind, Terms, Versions, clauses, wording};
use crate::identity::{self, Digest, Likeness, Pairing, Position, Profile};
use crate::model::{Clause, ClauseKind, Cx, Earlier, State, Task, TaskIndex};
use crate::text::words::{one_line, quoted};
use crate::text::{ListIndex, index_type};

/// Two clauses that share fewer of their words only stand in the same place.
const LEAST_SHARED_PERCENT: usize = 50;
const LEAST_SHARED_PERCENT_OF_ONE_KIND: usize = 35;

index_type! {
    /// A clause's position in its file.
    ClauseIndex
}

pub struct ClauseComparison<'a> {
    file: &'a Versions<'a>,
    old: Vec<Clause>,
    pub new: Vec<Clause>,
    /// All that each version says, so that splitting or joining paragraphs is no change.
    old_terms: Terms,
    new_terms: Terms,
    gained_elsewhere: &'a FxHashSet<Terms>,
}

enum Fate<'a> {
    Kept,
    Changed(&'a Clause),
    SetAside(&'a Clause),
    Removed,
}

impl<'a> ClauseComparison<'a> {
    pub fn new(file: &'a Versions, gained_elsewhere: &'a FxHashSet<Terms>) -> Self {
        let (old, new) = (clauses::of(&file.old), clauses::of(&file.new));
        let all_terms = |clauses: &[Clause]| {
            Terms::joined(&Vec::from_iter(clauses.iter().map(|clause| Terms::of(&clause.text))))
        };
        Self { file, old_terms: all_terms(&old), new_terms: all_terms(&new), old, new, gained_elsewhere }
    }

    /// `earlier` says what became of the file's tasks, if it has any.
    pub fn changes(&self, earlier: Option<&Earlier>) -> Vec<Change> {
        let pairs: Pairing<ClauseIndex> = identity::pair(&profiles(&self.old), &profiles(&self.new));
        let mut changes = Vec::new();
        for (old, successor) in self.old.iter().zip(&pairs.successors) {
            if old.kind.is_none() || old.is_set_aside {
                continue;
            }
            let fate = self.fate(old, successor.map(|new| &self.new[new.position()]));
            let task = earlier.and_then(|earlier| earlier.cx.plan.task_at(old.start, earlier.cx.text));
            let is_told = match (earlier, task) {
                (Some(earlier), Some(task)) => self.is_told_by_task(earlier, task, old, &fate),
                (Some(_), None) => self.file.is_deleted,
                _ => false,
            };
            if !is_told {
                changes.extend(self.change(old, &fate, task));
            }
        }
        changes
    }

    /// The first line of a task of the earlier version, if that is Markdown.
    pub fn old_clause_of(&self, task: &Task) -> Option<&Clause> {
        task.node.and_then(|_| clause_at(&self.old, task.span.start))
    }

    /// Whether the file has these words as often as it had.
    pub fn is_still_said(&self, terms: &Terms) -> bool {
        self.new_terms.count(terms) >= self.old_terms.count(terms)
    }

    /// Whether `new` is a part of `old`, whose rest stands beside it.
    pub fn is_only_split(&self, old: &Terms, new: &Terms) -> bool {
        old != new && old.contains(new) && self.is_still_said(old)
    }

    fn is_only_joined(&self, old: &Terms, new: &Terms) -> bool {
        old != new && new.contains(old) && self.old_terms.contains(new) && self.is_still_said(old)
    }

    fn fate(&self, old: &Clause, successor: Option<&'a Clause>) -> Fate<'a> {
        let terms = Terms::of(&old.text);
        let is_related = |new: &&Clause| {
            let least =
                if new.kind == old.kind { LEAST_SHARED_PERCENT_OF_ONE_KIND } else { LEAST_SHARED_PERCENT };
            identity::shared_percent(&old.text, &new.text) >= least || Terms::of(&new.text).contains(&terms)
        };
        let Some(new) = successor.filter(is_related) else {
            if old.is_ticked || self.is_still_said(&terms) || self.has_moved(old) {
                return Fate::Kept;
            }
            let replacement = successor.filter(|new| new.kind.is_some() && new.label == old.label);
            return replacement.map_or(Fate::Removed, Fate::Changed);
        };
        if new.is_set_aside && !new.is_ticked {
            return Fate::SetAside(new);
        }
        if wording::asks_the_same(&old.text, &new.text, new.is_ticked)
            || (old.kind == Some(ClauseKind::Limit) && !wording::changes_limit(&old.text, &new.text))
        {
            return Fate::Kept;
        }
        let new_terms = Terms::of(&new.text);
        if self.is_only_split(&terms, &new_terms) || self.is_only_joined(&terms, &new_terms) {
            return Fate::Kept;
        }
        Fate::Changed(new)
    }

    fn has_moved(&self, old: &Clause) -> bool {
        let label = old.label.as_deref().unwrap_or_default();
        let spellings = [Terms::of(&old.text), Terms::of(&format!("{label} {}", old.text))];
        spellings.iter().any(|terms| self.gained_elsewhere.contains(terms))
    }

    /// A task that went or was set aside speaks for all that is below it.
    fn is_told_by_task(&self, earlier: &Earlier, task: TaskIndex, clause: &Clause, fate: &Fate) -> bool {
        let (old, new) = (earlier.cx.task(task), &self.file.new);
        let Some(successor) = earlier.pairs.successors[task].filter(|_| old.span.start < clause.start) else {
            return true;
        };
        match fate {
            Fate::Kept => true,
            Fate::Changed(_) => clause.kind == Some(ClauseKind::Limit) && old.state.is_finished(),
            Fate::SetAside(_) => {
                clause_at(&self.new, new.task(successor).span.start).is_some_and(|it| it.is_set_aside)
            }
            // The details of finished work may be tidied away, and a report may take the place of plain ones.
            Fate::Removed => {
                let is_retold = new.position(successor).title != earlier.cx.position(task).title;
                let is_detail = clause.kind == Some(ClauseKind::Limit) || (is_retold && !clause.has_box);
                old.is_settled()
                    || (is_detail && new.task(successor).state == State::Done)
                    || new.written_state(successor) == State::Skipped
                    || earlier.pairs.likeness[task] < Likeness::Reworded
                    || new.position(successor).is_in_completed
            }
        }
    }

    fn change(&self, old: &Clause, fate: &Fate, task: Option<TaskIndex>) -> Option<Change> {
        let (changed, removed) = match old.kind? {
            ClauseKind::Requirement => (ChangeKind::RequirementChanged, ChangeKind::RequirementRemoved),
            _ => (ChangeKind::CriterionChanged, ChangeKind::CriterionRemoved),
        };
        let line_of = |cx: &Cx, clause: &Clause| cx.viewed.doc.line(clause.start);
        let (kind, line, after, note) = match fate {
            Fate::Kept => return None,
            Fate::Changed(new) => (changed, line_of(&self.file.new, new), Some(one_line(&new.text)), None),
            Fate::SetAside(new) => {
                let note = format!("set aside under {}", quoted(&new.heading));
                (removed, line_of(&self.file.new, new), None, Some(note))
            }
            Fate::Removed => (removed, line_of(&self.file.old, old), None, None),
        };
        let (id, title) = match task.map(|task| Change::of_task(kind, &self.file.old, task)) {
            Some(of_task) => (of_task.id, of_task.title),
            None => (old.label.clone(), one_line(&old.heading.replace("**", ""))),
        };
        let (path, before) = (self.file.new.viewed.path.clone(), Some(one_line(&old.text)));
        Some(Change { kind, path, line, id, title, before, after, note, finished: None })
    }
}

fn clause_at(clauses: &[Clause], start: usize) -> Option<&Clause> {
    clauses.get(clauses.partition_point(|clause| clause.start < start))
}

/// A clause is known as a task is: by its label, its words and its place.
fn profiles(clauses: &[Clause]) -> Vec<Profile<'_>> {
    let mut positions = Vec::new();
    for clause in clauses {
        let mut position = Position { title: Digest::of(&clause.text), ..Position::default() };
        position.around.scope = Some(Digest::of(&clause.heading));
        positions.push(position);
    }
    identity::link(&mut positions);
    let described = clauses.iter().zip(positions);
    described
        .map(|(clause, position)| Profile::new(clause.label.as_deref(), &clause.text, position, false))
        .collect()
}
