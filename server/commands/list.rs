//! `list`: the items of every plan.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::plans::{map_plans, successes};
use super::{Partial, TaskRow};
use crate::analysis::operation::require_readable;
use crate::claims::mark_unticked_work;
use crate::disk::shown;
use crate::model::Cx;
use crate::model::item_state::ItemState;
use crate::workspace::Workspace;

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
    pub items: Vec<TaskRow>,
}

impl ListFilter {
    fn admits(&self, item: &TaskRow) -> bool {
        (self.states.is_empty() || self.states.contains(&item.state))
            && (self.owner.is_none() || self.owner == item.owner)
            && (!self.mine || item.is_mine)
    }
}

/// The items come in the order of the files. `given` are files, folders or slugs.
pub fn list(workspace: &Workspace, given: &[PathBuf], filter: &ListFilter) -> Partial<ItemList> {
    let Partial { answer: plans, mut errors } = map_plans(workspace, given, |cx, _| {
        mark_unticked_work(workspace, cx);
        items_of(cx, filter)
    });
    let items = successes(plans, &mut errors).into_iter().flatten().collect();
    Partial { answer: ItemList { items }, errors }
}

fn items_of(cx: &Cx, filter: &ListFilter) -> Result<Vec<TaskRow>> {
    require_readable(cx).map_err(|cause| anyhow!("{}: {cause}", shown(&cx.place.main)))?;
    let items = cx.plan.tasks.keys().map(|task| TaskRow::new(cx, task));
    Ok(items.filter(|item| filter.admits(item)).collect())
}
