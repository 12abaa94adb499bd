//! `list`: the items of every plan.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::Partial;
use super::plans::{map_plans, successes};
use crate::analysis::operation::require_readable;
use crate::disk::shown;
use crate::model::item_state::{self, ItemState};
use crate::model::{Cx, TaskIndex};
use crate::workspace::{ItemSummary, Workspace};

#[derive(Default)]
pub struct ListFilter {
    /// An item may have any of these states. An empty list admits all.
    pub states: Vec<ItemState>,
    pub owner: Option<String>,
    /// Only the user's own claims are listed. Agents in other worktrees may have the same name.
    pub mine: bool,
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
    /// When its claim lapses, in UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    /// The task is finished on that branch, which is not merged here.
    #[serde(rename = "unmerged", skip_serializing_if = "std::ops::Not::not")]
    pub is_unmerged: bool,
    #[serde(skip)]
    is_mine: bool,
    /// Why it is blocked or skipped, or where it is finished.
    pub note: Option<String>,
}

impl ListedItem {
    pub fn new(cx: &Cx, task: TaskIndex) -> Self {
        let mut item = Self {
            summary: ItemSummary::new(cx, task),
            state: ItemState::of(cx, task),
            owner: None,
            branch: None,
            until: None,
            is_unmerged: false,
            is_mine: false,
            note: item_state::note(cx, task),
        };
        if !item.state.is_finished()
            && let Some(holder) = cx.holder(task)
        {
            item.until = holder.until(cx).map(|until| format!("{until:.0}"));
            item.is_unmerged = holder.is_finished();
            item.is_mine = !holder.is_finished() && cx.may_end(&holder);
            if holder.is_finished() {
                item.note = Some(holder.describe(cx));
            }
            item.owner = holder.owner;
            item.branch = holder.branch;
        }
        item
    }
}

impl ListFilter {
    fn admits(&self, item: &ListedItem) -> bool {
        (self.states.is_empty() || self.states.contains(&item.state))
            && (self.owner.is_none() || self.owner == item.owner)
            && (!self.mine || item.is_mine)
    }
}

/// The items come in the order of the files. `given` are files, folders or slugs.
pub fn list(workspace: &Workspace, given: &[PathBuf], filter: &ListFilter) -> Partial<ItemList> {
    let Partial { answer: plans, mut errors } =
        map_plans(workspace, given, false, |cx, _| items_of(cx, filter));
    let items = successes(plans, &mut errors).into_iter().flatten().collect();
    Partial { answer: ItemList { items }, errors }
}

fn items_of(cx: &Cx, filter: &ListFilter) -> Result<Vec<ListedItem>> {
    require_readable(cx).map_err(|cause| anyhow!("{}: {cause}", shown(&cx.place.main)))?;
    let items = cx.plan.tasks.keys().map(|task| ListedItem::new(cx, task));
    Ok(items.filter(|item| filter.admits(item)).collect())
}
