//! Turning a commit's differences into events. An item that moves between plans is neither removed nor added.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::commands::TaskRow;
use crate::compare::changes::{self, ItemChange, Marking};
use crate::compare::{self, TitleIn};
use crate::disk::serialize_relative;
use crate::git::Commit;
use crate::identity::Digest;
use crate::model::item_state::ItemState;
use crate::model::{Cx, TaskIndex};

#[derive(Serialize)]
pub struct LogEvent {
    pub commit: String,
    pub date: String,
    pub author: String,
    /// The plan's file under its last name.
    #[serde(serialize_with = "serialize_relative")]
    pub path: PathBuf,
    pub id: Option<String>,
    pub title: String,
    pub change: ItemChange,
    #[serde(skip)]
    is_deferred: bool,
}

impl LogEvent {
    /// The JSON counts deferred work as blocked, as every report's does. A reader expects the plan's own word.
    pub fn change_in_words(&self) -> &'static str {
        if self.change == ItemChange::Blocked && self.is_deferred { "deferred" } else { self.change.name() }
    }
}

struct Item {
    summary: TaskRow,
    marking: Marking,
    is_deferred: bool,
    /// `None` for an item that is new to its plan, or gone.
    earlier: Option<Marking>,
}

impl Item {
    fn title(&self) -> TitleIn<'_> {
        TitleIn { plan: &self.summary.path, title: Digest::of(&self.summary.title) }
    }
}

/// The items that one commit touched, in all plans.
#[derive(Default)]
pub struct CommitItems {
    changed: Vec<Item>,
    gone: Vec<Item>,
}

impl CommitItems {
    pub fn add(&mut self, old: &Cx, new: &Cx) {
        let item = |cx: &Cx, task: TaskIndex, earlier| Item {
            summary: TaskRow::written(cx, task),
            marking: Marking::of(cx, task),
            is_deferred: cx.is_deferred(task),
            earlier,
        };
        let difference = changes::of(&compare::between(*old, new), new);
        for changed in difference.changed {
            self.changed.push(item(new, changed.task, changed.earlier));
        }
        for task in difference.gone {
            self.gone.push(item(old, task, None));
        }
    }

    /// Takes a new item for one of the same title that another plan lost.
    fn pair_moved(&mut self) {
        let mut arrived: Vec<&mut Item> =
            self.changed.iter_mut().filter(|item| item.earlier.is_none()).collect();
        let moves = compare::pair_moved(
            &Vec::from_iter(self.gone.iter().map(Item::title)),
            &Vec::from_iter(arrived.iter().map(|item| item.title())),
        );
        for (gone, arrival) in std::mem::take(&mut self.gone).into_iter().zip(moves) {
            match arrival {
                Some(position) => arrived[position].earlier = Some(gone.marking),
                None => self.gone.push(gone),
            }
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct TitleInPlan {
    path: PathBuf,
    title: Digest,
}

#[derive(Default)]
pub struct Events {
    pub events: Vec<LogEvent>,
    changes_so_far: FxHashMap<TitleInPlan, Vec<ItemChange>>,
}

impl Events {
    /// Returns how many done items left the plans, which is archiving and no event.
    pub fn add(&mut self, commit: &Commit, mut items: CommitItems) -> usize {
        items.pair_moved();
        for item in &items.changed {
            if item.earlier.is_none() {
                self.push(commit, item, ItemChange::Added);
            }
            if let Some(change) = item.earlier.unwrap_or(Marking::FRESH).change_to(item.marking) {
                self.push(commit, item, change);
            }
        }
        let mut archived = 0;
        for item in &items.gone {
            match item.marking.state {
                ItemState::Done if !commit.is_merge => archived += 1,
                ItemState::Done | ItemState::Skipped => {}
                _ => self.push(commit, item, ItemChange::Removed),
            }
        }
        archived
    }

    fn push(&mut self, commit: &Commit, item: &Item, change: ItemChange) {
        let TaskRow { path, id, title, .. } = item.summary.clone();
        let key = TitleInPlan { path: path.clone(), title: Digest::of(&title) };
        let so_far = self.changes_so_far.entry(key).or_default();
        // A merge repeats what its branch did. Only work that it loses by itself is news.
        let loses_work = matches!(change, ItemChange::Reopened | ItemChange::Removed);
        if commit.is_merge && (!loses_work || so_far.contains(&change)) {
            return;
        }
        so_far.push(change);
        let (date, author) = (commit.date.clone(), commit.author.clone());
        let (commit, is_deferred) = (commit.hash.clone(), item.is_deferred);
        self.events.push(LogEvent { commit, date, author, path, id, title, change, is_deferred });
    }
}
