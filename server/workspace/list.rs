//! `list`: the items of every plan.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::{ItemSummary, Partial, Workspace, shown};
use crate::analysis::item_state::{self, ItemState};
use crate::analysis::operation::require_readable;
use crate::model::{Cx, TaskIndex};

#[derive(Default)]
pub struct ListFilter {
    /// Any of these; empty for all.
    pub states: Vec<ItemState>,
    pub owner: Option<String>,
}

#[derive(Serialize)]
pub struct ItemList {
    pub items: Vec<ListedItem>,
}

#[derive(Serialize)]
pub struct ListedItem {
    #[serde(flatten)]
    pub summary: ItemSummary,
    pub state: ItemState,
    pub owner: Option<String>,
    /// The branch on which its owner works.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// Why it is blocked or skipped.
    pub note: Option<String>,
}

impl ListedItem {
    pub fn new(cx: &Cx, task: TaskIndex) -> Self {
        let mut item = Self {
            summary: ItemSummary::new(cx, task),
            state: ItemState::of(cx, task),
            owner: None,
            branch: None,
            note: item_state::note(cx, task),
        };
        if !item.state.is_finished()
            && let Some(holder) = cx.holder(task)
        {
            item.owner = Some(holder.owner);
            item.branch = holder.branch;
        }
        item
    }
}

impl ListFilter {
    fn admits(&self, item: &ListedItem) -> bool {
        (self.states.is_empty() || self.states.contains(&item.state))
            && (self.owner.is_none() || self.owner == item.owner)
    }
}

impl Workspace {
    /// In the order of the files. `given` are files, folders or slugs.
    pub fn list(&self, given: &[PathBuf], filter: &ListFilter) -> Partial<ItemList> {
        let Partial { answer: plans, mut errors } = self.survey(given, false, |cx, _| items_of(cx, filter));
        let mut items = Vec::new();
        for plan in plans {
            match plan {
                Ok(own) => items.extend(own),
                Err(error) => errors.push(error),
            }
        }
        Partial { answer: ItemList { items }, errors }
    }
}

fn items_of(cx: &Cx, filter: &ListFilter) -> Result<Vec<ListedItem>> {
    require_readable(cx).map_err(|cause| anyhow!("{}: {cause}", shown(&cx.place.main)))?;
    let items = cx.plan.tasks.keys().map(|task| ListedItem::new(cx, task));
    Ok(items.filter(|item| filter.admits(item)).collect())
}
