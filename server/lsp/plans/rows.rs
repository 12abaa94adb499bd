//! The tasks below a plan in the answer to `planls/plans`.

use serde::Serialize;
use tower_lsp::lsp_types as lsp;

use super::Scope;
use crate::analysis::listed::{ListedIn, SavedTasks};
use crate::analysis::overview::{Overview, TaskList};
use crate::commands::TaskRow;
use crate::model::item_state::ItemState;
use crate::model::{TaskIndex, edits};
use crate::text::words::shell_word;

/// A title or a remark is cut to this length, since an item may be a whole paragraph.
const MOST_TEXT_BYTES: usize = 400;

#[derive(Default, Serialize)]
pub struct Lists {
    active: Rows,
    ready: Rows,
    blocked: Rows,
    waiting: Rows,
}

#[derive(Default, Serialize)]
struct Rows {
    tasks: Vec<RowJson>,
    /// How many are left out.
    more: usize,
}

/// A [`TaskRow`] in the protocol's terms, with what an editor needs to act on the task.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RowJson {
    id: Option<String>,
    title: String,
    /// The id and the title, as a list shows them.
    label: String,
    priority: Option<String>,
    owner: Option<String>,
    branch: Option<String>,
    remark: Option<String>,
    /// What finishing the task would tick too, such as `2 open criteria`.
    open_parts: Option<String>,
    location: lsp::Location,
    /// These name the task in the file on disk for `planls/edit`. A task that is not saved yet has neither.
    item: Option<String>,
    listed_in: Option<ListedIn>,
    /// What is usually done to the task next.
    verb: &'static str,
    /// The verb as a command for a terminal.
    command: Option<String>,
}

impl Lists {
    /// As in `next`, a plan without work offers nothing.
    pub(super) fn of(
        scope: &Scope,
        overview: &Overview,
        saved: &SavedTasks,
        has_work: bool,
        limit: usize,
    ) -> Self {
        let rows = |list| Rows::of(scope, overview, saved, list, limit);
        let mut lists = Self {
            active: rows(TaskList::InState(ItemState::Active)),
            blocked: rows(TaskList::InState(ItemState::Blocked)),
            ..Self::default()
        };
        if has_work {
            lists.ready = rows(TaskList::Ready);
            lists.waiting = rows(TaskList::Waiting);
        }
        lists
    }

    pub fn withdraw_offers(&mut self) {
        self.ready = Rows::default();
        self.waiting = Rows::default();
    }

    pub fn append(&mut self, further: Self, limit: usize) {
        self.active.append(further.active, limit);
        self.ready.append(further.ready, limit);
        self.blocked.append(further.blocked, limit);
        self.waiting.append(further.waiting, limit);
    }
}

impl Rows {
    fn of(scope: &Scope, overview: &Overview, saved: &SavedTasks, list: TaskList, limit: usize) -> Self {
        let all = overview.tasks(list);
        let mut tasks = Vec::new();
        for &task in all.iter().take(limit) {
            tasks.push(RowJson::new(scope, overview, saved, task, list));
        }
        Self { more: all.len() - tasks.len(), tasks }
    }

    fn append(&mut self, mut further: Self, limit: usize) {
        self.tasks.append(&mut further.tasks);
        self.more += further.more + self.tasks.len().saturating_sub(limit);
        self.tasks.truncate(limit);
    }
}

impl RowJson {
    pub(super) fn new(
        scope: &Scope,
        overview: &Overview,
        saved: &SavedTasks,
        task: TaskIndex,
        list: TaskList,
    ) -> Self {
        let cx = &overview.cx;
        let row = TaskRow::new(cx, task);
        let verb = match list {
            TaskList::Ready if overview.is_left_to_tick(task) => "done",
            TaskList::Ready => "claim",
            TaskList::InState(ItemState::Active) if !row.is_unmerged => "done",
            TaskList::InState(ItemState::Blocked) => "unblock",
            _ => "show",
        };
        let (item, listed_in) = saved.item(task).unzip();
        let argument = item.as_ref().map(|item| shell_word(&(scope.argument(&cx.place.main) + item)));
        Self {
            id: row.id,
            title: shortened(overview.title(task)),
            label: overview.label(task),
            priority: row.priority,
            owner: row.owner,
            branch: row.branch,
            remark: overview.remark(task).map(shortened),
            open_parts: edits::open_parts(cx, task),
            location: scope.location(overview, task),
            item,
            listed_in,
            verb,
            command: argument.map(|argument| format!("planls {verb} {argument}")),
        }
    }
}

fn shortened(mut text: String) -> String {
    if text.len() > MOST_TEXT_BYTES {
        text.truncate(text.floor_char_boundary(MOST_TEXT_BYTES));
        text.push('…');
    }
    text
}
