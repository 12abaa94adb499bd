//! Which task of one version each task of another became. The surest pairs go first.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use typed_index_collections::{TiVec, ti_vec};

use super::judge::{Judge, Verdict};
use super::{Digest, Likeness, Position, Profile};
use crate::text::ListIndex;

/// These bound the search, which would otherwise compare every old task with every new one.
const MOST_COMPARISONS: usize = 50_000;
const MOST_ROUNDS: usize = 3;
const LEAST_REACH: usize = 8;
const MOST_REACH: usize = 500;
const MOST_CANDIDATES_OF_A_TASK: usize = 8;

/// No task is in two pairs.
pub struct Pairing<I> {
    /// For each old task, the new one that it became or may have become.
    pub successors: TiVec<I, Option<I>>,
    /// For each new task, the old one.
    pub predecessors: TiVec<I, Option<I>>,
    /// For each old task, how like its successor it is.
    pub likeness: TiVec<I, Likeness>,
}

impl<I: ListIndex> Pairing<I> {
    /// The successor, if it is at least that like.
    pub fn successor(&self, old: I, least: Likeness) -> Option<I> {
        self.successors[old].filter(|_| self.likeness[old] >= least)
    }

    pub fn predecessor(&self, new: I, least: Likeness) -> Option<I> {
        self.predecessors[new].filter(|&old| self.likeness[old] >= least)
    }

    /// Without the pairs that are less alike.
    pub fn at_least(mut self, least: Likeness) -> Self {
        for old in self.likeness.keys() {
            if self.likeness[old] < least {
                self.separate(old);
            }
        }
        self
    }

    pub fn separate(&mut self, old: I) {
        if let Some(new) = self.successors[old].take() {
            self.predecessors[new] = None;
            self.likeness[old] = Likeness::Different;
        }
    }
}

pub fn pair<I: ListIndex>(old: &[Profile], new: &[Profile]) -> Pairing<I> {
    let pairing = Pairing {
        successors: ti_vec![None; old.len()],
        predecessors: ti_vec![None; new.len()],
        likeness: ti_vec![Likeness::Different; old.len()],
    };
    let mut search = Search { old, new, judge: Judge::of(old, new), pairing, candidates: Vec::new() };
    search.propose(|task| Some((task.position.title, task.position.around.scope)));
    // A new paragraph may change a task's scope, and leave its old one to a new namesake.
    let repeated = search.judge.repeated_titles.clone();
    search.propose(|task| {
        let Position { title, around, .. } = task.position;
        if repeated.contains(&title) { Some((title, around.above, around.below)) } else { None }
    });
    search.accept(Likeness::Same);
    search.propose(|task| Some(task.position.title));
    search.accept(Likeness::Same);
    search.pair_nearby(Likeness::Reworded);
    // Most tasks keep their titles or their places, so few are left for the search of the whole plan.
    search.propose(|_| Some(()));
    let far_candidates = search.candidates.clone();
    search.accept(Likeness::Reworded);
    search.pair_nearby(Likeness::Reworded);
    search.candidates = far_candidates;
    search.pair_nearby(Likeness::Unsure);
    search.pairing
}

struct Search<'a, 'text, I> {
    old: &'a [Profile<'text>],
    new: &'a [Profile<'text>],
    judge: Judge,
    pairing: Pairing<I>,
    candidates: Vec<Candidate>,
}

/// Sorts the best first, and of equals those that stand in the same order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    verdict: Reverse<Verdict>,
    distance: usize,
    old: usize,
    new: usize,
}

/// The free tasks that have one key.
#[derive(Default)]
struct Group {
    old: Vec<usize>,
    new: Vec<usize>,
}

impl<I: ListIndex> Search<'_, '_, I> {
    /// Pairs the tasks that kept a title, an id or a neighbour. Each round knows more of what became of the
    /// headings, parents and neighbours than the one before.
    fn pair_nearby(&mut self, least: Likeness) {
        for _ in 0..MOST_ROUNDS {
            self.propose(|task| Some(task.position.title));
            self.propose(|task| task.id().map(Digest::of));
            self.propose(|task| Some(task.position.around.above));
            self.propose(|task| Some(task.position.around.below));
            if !self.accept(least) {
                break;
            }
        }
    }

    /// Judges the free tasks that have the same key against each other.
    fn propose<Key: Eq + Hash>(&mut self, key_of: impl Fn(&Profile) -> Option<Key>) {
        let mut groups: FxHashMap<Key, Group> = FxHashMap::default();
        let mut free = 0;
        for (index, task) in self.old.iter().enumerate() {
            if self.pairing.successors.raw[index].is_none()
                && let Some(key) = key_of(task)
            {
                groups.entry(key).or_default().old.push(index);
                free += 1;
            }
        }
        if free == 0 {
            return;
        }
        for (index, task) in self.new.iter().enumerate() {
            if self.pairing.predecessors.raw[index].is_none()
                && let Some(group) = key_of(task).and_then(|key| groups.get_mut(&key))
            {
                group.new.push(index);
            }
        }
        let reach = (MOST_COMPARISONS / free).clamp(LEAST_REACH, MOST_REACH);
        for group in groups.values() {
            self.propose_in(group, reach);
        }
    }

    /// Each old task is judged against the `reach` new ones nearest to where it would be.
    fn propose_in(&mut self, group: &Group, reach: usize) {
        for (place, &old) in group.old.iter().enumerate() {
            let same_place = place * group.new.len() / group.old.len();
            let first = self.candidates.len();
            let near = group.new.iter().enumerate().skip(same_place.saturating_sub(reach / 2)).take(reach);
            for (new_place, &new) in near {
                let verdict = self.judge.verdict(&self.old[old], &self.new[new]);
                if verdict.likeness != Likeness::Different {
                    let distance = new_place.abs_diff(same_place);
                    self.candidates.push(Candidate { verdict: Reverse(verdict), distance, old, new });
                }
            }
            self.candidates[first..].sort_unstable();
            self.candidates.truncate(first + MOST_CANDIDATES_OF_A_TASK);
        }
    }

    /// Pairs the best candidates that are at least that alike, and says whether there was one.
    fn accept(&mut self, least: Likeness) -> bool {
        let mut has_paired = false;
        self.candidates.sort_unstable();
        let Pairing { successors, predecessors, likeness } = &mut self.pairing;
        for Candidate { verdict: Reverse(verdict), old, new, .. } in self.candidates.drain(..) {
            if verdict.likeness >= least && successors.raw[old].is_none() && predecessors.raw[new].is_none() {
                successors.raw[old] = Some(I::from(new));
                predecessors.raw[new] = Some(I::from(old));
                likeness.raw[old] = verdict.likeness;
                self.judge.learn(&self.old[old], &self.new[new]);
                has_paired = true;
            }
        }
        has_paired
    }
}
