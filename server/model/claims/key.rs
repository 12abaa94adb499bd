//! How the ledger names a task, so that it is found in another branch's version of the plan.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

use super::Record;
use crate::model::{Cx, TaskIndex};
use crate::text::ListIndex;
use crate::text::words::{folded, shared_percent};

/// Of their words. Titles that share fewer are no sign of a rewording.
const ALIKE_PERCENT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ItemKey {
    /// A positional id is left out, since it differs between branches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub title: String,
    /// Its position among the tasks of this title, where there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namesake: Option<usize>,
}

/// Digests of the titles around a task, which show its place when its own title changes. 0 is for no task.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Neighbours {
    above: u32,
    below: u32,
}

impl Neighbours {
    fn shares_one_with(self, other: Self) -> bool {
        self == other
            || (self.above == other.above && self.above != 0)
            || (self.below == other.below && self.below != 0)
    }
}

/// The tasks of one plan, by what records say of them.
pub struct Keys<'a> {
    cx: Cx<'a>,
    by_title: FxHashMap<String, Vec<TaskIndex>>,
    by_id: FxHashMap<&'a str, TaskIndex>,
    by_neighbours: FxHashMap<Neighbours, TaskIndex>,
    digests: TiVec<TaskIndex, u32>,
}

impl<'a> Keys<'a> {
    pub fn of(cx: &Cx<'a>) -> Self {
        let mut keys = Self {
            cx: *cx,
            by_title: FxHashMap::default(),
            by_id: FxHashMap::default(),
            by_neighbours: FxHashMap::default(),
            digests: TiVec::new(),
        };
        for task in cx.plan.tasks.keys() {
            let title = folded(cx.raw_title(task));
            keys.digests.push(digest(&title));
            keys.by_title.entry(title).or_default().push(task);
            if let Some(id) = written_id(cx, task) {
                keys.by_id.entry(id).or_insert(task);
            }
        }
        for task in cx.plan.tasks.keys() {
            keys.by_neighbours.insert(keys.neighbours(task), task);
        }
        keys
    }

    pub fn key(&self, task: TaskIndex) -> ItemKey {
        let namesakes = self.titled(self.cx.raw_title(task));
        let namesake = if namesakes.len() > 1 { namesakes.binary_search(&task).ok() } else { None };
        ItemKey { id: written_id(&self.cx, task).map(str::to_owned), title: self.cx.title(task), namesake }
    }

    pub(super) fn neighbours(&self, task: TaskIndex) -> Neighbours {
        let above = match task.previous() {
            Some(above) => self.digests[above],
            None => 0,
        };
        Neighbours { above, below: self.digests.get(task.plus(1)).copied().unwrap_or(0) }
    }

    pub fn find(&self, record: &Record) -> Option<TaskIndex> {
        self.find_by_title(record).or_else(|| self.find_reworded(record))
    }

    /// The title goes first: branches renumber, and give one new id to different tasks.
    pub(super) fn find_by_title(&self, record: &Record) -> Option<TaskIndex> {
        let key = &record.item;
        let namesakes = self.titled(&key.title);
        let is_beside = |task| self.neighbours(task).shares_one_with(record.neighbours);
        let at_position = namesakes.get(key.namesake.unwrap_or(0)).copied();
        if at_position.is_some_and(|task| self.neighbours(task) == record.neighbours) {
            return at_position;
        }
        if let Some(task) = self.with_id(key)
            && namesakes.binary_search(&task).is_ok()
        {
            return Some(task);
        }
        if key.namesake.is_some() {
            // With another id and other neighbours, a task of a common title is other work.
            return at_position.filter(|&task| key.id.is_none() || is_beside(task));
        }
        // Work that is wanted again gets a new line under its old title.
        let is_finished = record.state.is_finished();
        let in_same_state =
            namesakes.iter().find(|&&task| self.cx.task(task).state.is_finished() == is_finished);
        in_same_state.or(namesakes.first()).copied()
    }

    /// An id alone is not enough, since a plan that is written anew uses the old ids again.
    pub(super) fn find_reworded(&self, record: &Record) -> Option<TaskIndex> {
        let is_alike = |task| {
            shared_percent(&folded(self.cx.raw_title(task)), &folded(&record.item.title)) >= ALIKE_PERCENT
        };
        if record.item.id.is_none() {
            return self.by_neighbours.get(&record.neighbours).copied().filter(|&task| is_alike(task));
        }
        let task = self.with_id(&record.item)?;
        let is_same = self.neighbours(task).shares_one_with(record.neighbours) || is_alike(task);
        if is_same { Some(task) } else { None }
    }

    fn with_id(&self, key: &ItemKey) -> Option<TaskIndex> {
        self.by_id.get(key.id.as_deref()?).copied()
    }

    fn titled(&self, title: &str) -> &[TaskIndex] {
        match self.by_title.get(&folded(title)) {
            Some(tasks) => tasks,
            None => &[],
        }
    }
}

fn written_id<'a>(cx: &Cx<'a>, task: TaskIndex) -> Option<&'a str> {
    let task = cx.task(task);
    if task.id_span.is_some() { Some(&task.id) } else { None }
}

/// FNV-1a, which unlike the standard hashers is the same on every machine and in every release.
fn digest(title: &str) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    let mut digest = OFFSET_BASIS;
    for byte in title.bytes() {
        digest = (digest ^ u32::from(byte)).wrapping_mul(PRIME);
    }
    digest
}
