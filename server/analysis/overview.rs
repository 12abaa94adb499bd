//! A plan's tasks in the lists that an editor shows, each with what to know of it.

use crate::model::item_state::{self, ItemState};
use crate::model::{Cx, Schedule, Standing, TaskIndex, edits};
use crate::text::words::{capitalized, excerpt, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TaskList {
    /// What `next` offers, and behind it the parents that are left to tick.
    Ready,
    /// The open tasks that wait for another.
    Waiting,
    InState(ItemState),
}

impl TaskList {
    pub fn named(word: &str) -> Option<Self> {
        let own =
            [Self::Ready, Self::Waiting].into_iter().find(|list| list.name().eq_ignore_ascii_case(word));
        own.or(ItemState::named(word).map(Self::InState))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Waiting => "waiting",
            Self::InState(state) => state.name(),
        }
    }
}

pub struct Overview<'a> {
    /// The plan with what the disk has gained. The tasks' indices point into this version.
    pub cx: Cx<'a>,
    pub buffer: Cx<'a>,
    pub schedule: Schedule<'a>,
}

impl<'a> Overview<'a> {
    pub fn of(cx: &Cx<'a>) -> Self {
        let latest = cx.latest();
        Self { cx: latest, buffer: *cx, schedule: latest.schedule() }
    }

    pub fn tasks(&self, list: TaskList) -> Vec<TaskIndex> {
        let mut tasks: Vec<TaskIndex> = match list {
            TaskList::Ready => {
                self.schedule.startable().iter().copied().chain(self.schedule.ready_to_tick()).collect()
            }
            _ => self.cx.plan.tasks.keys().collect(),
        };
        tasks.retain(|&task| self.belongs(task, list));
        tasks
    }

    pub fn is_left_to_tick(&self, task: TaskIndex) -> bool {
        self.schedule.standing(task) == Standing::ReadyToTick && !self.schedule.startable().contains(&task)
    }

    /// Whether the user could start, go on with or tick any task now.
    pub fn can_go_on(&self) -> bool {
        self.schedule.current_task().is_some() || self.schedule.ready_to_tick().next().is_some()
    }

    /// `1.2 Add the table`, or `Task 3: Add the table` where a bare number would read as an amount.
    pub fn label(&self, task: TaskIndex) -> String {
        let (id, title) = (excerpt(&self.cx.task(task).id), excerpt(&self.title(task)));
        if id.is_empty() {
            title
        } else if self.cx.has_bare_number(task) {
            format!("{} {id}: {title}", capitalized(self.cx.place.dialect.task_noun))
        } else {
            format!("{id} {title}")
        }
    }

    /// As [`Cx::name`], without the words that park the task.
    pub fn name(&self, task: TaskIndex) -> String {
        let title = quoted(&self.title(task));
        if self.cx.task(task).id.is_empty() { title } else { format!("{} {title}", self.cx.short_name(task)) }
    }

    /// A task's title without the words that park it, which are its remark.
    pub fn title(&self, task: TaskIndex) -> String {
        let title = self.cx.title(task);
        if self.cx.task(task).node.is_some()
            && (self.cx.task(task).parked.is_some() || self.cx.is_blocked(task))
            && let Some(parking) = edits::own_remark(&self.cx, task)
            && let Some(bare) = title.strip_suffix(&edits::unescaped(&self.cx.text[parking]))
        {
            return bare.to_owned();
        }
        title
    }

    /// Why the task is blocked, what it waits for, or where it is finished.
    pub fn remark(&self, task: TaskIndex) -> Option<String> {
        let cx = &self.cx;
        if let Some(holder) = cx.holder(task)
            && holder.owner.is_none()
        {
            return Some(holder.describe(cx));
        }
        if cx.is_blocked(task) {
            return item_state::note(cx, task);
        }
        match self.schedule.standing(task) {
            Standing::ReadyToTick => Some("no sub-task is open".into()),
            Standing::Waiting => match self.schedule.why_set_aside(task) {
                Some(words) => Some(words),
                None => Some(format!("waits for {}", self.schedule.awaited_names(task)?)),
            },
            _ => item_state::note(cx, task),
        }
    }

    fn belongs(&self, task: TaskIndex, list: TaskList) -> bool {
        let state = ItemState::of(&self.cx, task);
        match list {
            TaskList::Ready => state != ItemState::Active,
            TaskList::Waiting => {
                state == ItemState::Open && self.schedule.standing(task) == Standing::Waiting
            }
            TaskList::InState(wanted) => state == wanted,
        }
    }
}
