//! A description by which a task is found again in another version of its plan.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::identity::{self, Digest, Likeness, Pairing, Position, Profile, Surroundings};
use crate::model::{Cx, TaskIndex};
use crate::text::words::one_line;

/// This bounds the size of a key.
const MOST_NAMESAKES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TaskKey {
    /// A positional id is left out, since it differs between branches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub title: String,
    /// This number tells the task from the others of its title, where there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namesake: Option<usize>,
    #[serde(default)]
    pub around: Surroundings,
    /// These are the scopes of the other tasks that had its title. A task in one of them is not this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub namesake_scopes: Vec<Digest>,
}

/// Something that is said of a task, and how like the task is to the one that it was said of.
#[derive(Clone, Copy)]
pub struct Matched<T> {
    pub value: T,
    pub likeness: Likeness,
}

impl TaskKey {
    pub fn profile(&self) -> Profile<'_> {
        let position = Position {
            title: Digest::of(&self.title),
            around: self.around,
            namesake: self.namesake,
            ..Position::default()
        };
        Profile::new(self.id.as_deref(), &self.title, position, false).alone(&self.namesake_scopes)
    }

    /// Whether two keys surely describe one task.
    pub fn is_same_task(&self, other: &Self) -> bool {
        let is_other_namesake =
            self.namesake.is_some() && other.namesake.is_some() && self.namesake != other.namesake;
        if is_other_namesake && self.around.scope == other.around.scope {
            return false;
        }
        Digest::of(&self.title) == Digest::of(&other.title)
            && identity::likeness(&self.profile(), &other.profile()) == Likeness::Same
    }
}

impl Cx<'_> {
    pub fn key(&self, task: TaskIndex) -> TaskKey {
        let position = self.position(task);
        TaskKey {
            id: self.task(task).id_span.map(|_| self.task(task).id.to_string()),
            title: self.key_title(task),
            namesake: position.namesake,
            around: position.around,
            namesake_scopes: self.namesake_scopes(position),
        }
    }

    /// The task that a key describes, or may describe.
    pub fn task_of_key(&self, key: &TaskKey) -> Option<TaskIndex> {
        Some(self.match_keys(&[key]).pop()??.value)
    }

    /// As [`Self::task_of_key`], for many keys at once.
    pub fn match_keys(&self, keys: &[&TaskKey]) -> Vec<Option<Matched<TaskIndex>>> {
        let mut matches = vec![None; keys.len()];
        let tasks = if keys.is_empty() { Vec::new() } else { self.profiles() };
        for round in rounds(keys) {
            let profiles: Vec<Profile> = round.iter().map(|positions| keys[positions[0]].profile()).collect();
            let pairing: Pairing<TaskIndex> = identity::pair(&profiles, &tasks);
            for (old, positions) in pairing.successors.keys().zip(round) {
                let found =
                    pairing.successors[old].map(|value| Matched { value, likeness: pairing.likeness[old] });
                for position in positions {
                    matches[position] = found;
                }
            }
        }
        matches
    }

    /// A key is compared with the title as it is written, so it keeps the escapes.
    pub(super) fn key_title(&self, task: TaskIndex) -> String {
        one_line(&self.raw_title(task).replace("**", ""))
    }

    fn namesake_scopes(&self, own: Position) -> Vec<Digest> {
        let mut scopes = Vec::new();
        if own.namesake.is_none() {
            return scopes;
        }
        for other in self.plan.tasks.keys().map(|other| self.position(other)) {
            if other.title == own.title && other.around.scope != own.around.scope {
                scopes.extend(other.around.scope);
            }
        }
        scopes.dedup();
        scopes.truncate(MOST_NAMESAKES);
        scopes
    }
}

/// A pairing gives a task to one key only, so keys that may describe one task go into different rounds.
/// A round has, for each of its keys, the positions of all that equal it.
fn rounds(keys: &[&TaskKey]) -> Vec<Vec<Vec<usize>>> {
    let mut rounds: Vec<Vec<Vec<usize>>> = Vec::new();
    let mut places: FxHashMap<&TaskKey, (usize, usize)> = FxHashMap::default();
    let mut rounds_of_title: FxHashMap<Digest, usize> = FxHashMap::default();
    let mut rounds_of_id: FxHashMap<&str, usize> = FxHashMap::default();
    for (position, &key) in keys.iter().enumerate() {
        if let Some(&(round, index)) = places.get(key) {
            rounds[round][index].push(position);
            continue;
        }
        let taken = rounds_of_title.entry(Digest::of(&key.title)).or_default();
        let mut round = *taken;
        if let Some(id) = &key.id {
            let taken_by_id = rounds_of_id.entry(id).or_default();
            round = round.max(*taken_by_id);
            *taken_by_id = round + 1;
        }
        *taken = round + 1;
        if round == rounds.len() {
            rounds.push(Vec::new());
        }
        places.insert(key, (round, rounds[round].len()));
        rounds[round].push(vec![position]);
    }
    rounds
}
