//! A schedule in words, for a stage's reason, a hover or a caution.

use super::{Obstacle, Schedule, Standing, taken};
use crate::model::{PlanLink, State, TaskIndex, VerbKind};
use crate::text::words::{counted, listed};

const MOST_CAUSES: usize = 3;
/// More awaited tasks than this are named by their ids alone.
const MOST_TITLES: usize = 2;

impl<'a> Schedule<'a> {
    /// What to do next or, where nothing can start, what everything waits for.
    pub fn outlook(&self) -> String {
        if self.startable.is_empty() {
            return self.why_nothing_starts();
        }
        let steps = [self.ready_to_tick().next(), self.current_task()];
        let steps: Vec<String> = steps.into_iter().flatten().map(|task| self.describe(task)).collect();
        steps.join("; ")
    }

    /// `blocked (no key)`, for a task that is set aside, is part of one that is, or copies a finished one.
    pub fn why_set_aside(&self, task: TaskIndex) -> Option<String> {
        if let Some(original) = self.cx.original_of(task) {
            return Some(format!("already done on line {}", self.cx.line_of(original)));
        }
        let (Obstacle::Parked(source) | Obstacle::Stopped(source)) = self.entries[task].obstacle? else {
            return None;
        };
        let words = match &self.cx.task(source).parked {
            Some(parked) => parked.describe(self.cx.text),
            None => self.cx.written_state(source).name().into(),
        };
        if source == task {
            return Some(words);
        }
        Some(format!("part of {}, which is {words}", self.cx.short_name(source)))
    }

    /// The names of the tasks that `task` waits for, by its own word or by the plan's order.
    pub fn awaited_names(&self, task: TaskIndex) -> Option<String> {
        let cx = &self.cx;
        let awaited = self.awaited(task);
        let links = self.awaited_links(task);
        let count = awaited.len() + links.len();
        let name =
            |&other: &TaskIndex| if count > MOST_TITLES { cx.short_name(other) } else { cx.name(other) };
        let names = awaited.iter().map(name).chain(links.iter().map(|link| link.name(cx)));
        if count == 0 { None } else { Some(listed(names, count)) }
    }

    /// What the task, one that it is part of, or the whole plan needs of other plans.
    fn awaited_links(&self, task: TaskIndex) -> Vec<&'a PlanLink> {
        let mut links = self.cx.unmet_links(Some(task), self.merged);
        if let Some(Obstacle::OtherPlan(stating)) = self.entries[task].obstacle
            && stating != Some(task)
        {
            links.extend(self.cx.unmet_links(stating, self.merged));
        }
        links
    }

    fn awaited(&self, task: TaskIndex) -> Vec<TaskIndex> {
        let plan = self.cx.plan;
        match self.entries[task].obstacle {
            None => Vec::new(),
            Some(Obstacle::Turn) => self.work_in_the_way(task),
            Some(Obstacle::Dependency(stating)) if plan.has_dependencies_met(task) => {
                plan.waits_for(stating).collect()
            }
            Some(_) => plan.waits_for(task).collect(),
        }
    }

    /// What to say on starting or finishing a task that has an obstacle, as a phrase that starts with a verb.
    /// A task does not wait for those that are `finished_too`.
    pub fn caution(&self, task: TaskIndex, verb: VerbKind, finished_too: &[TaskIndex]) -> Option<String> {
        let action = match verb {
            VerbKind::Claim => "starts",
            VerbKind::Done => "finishes",
            _ => return None,
        };
        if self.standing(task) == Standing::Finished {
            return None;
        }
        if let Some(words) = self.why_set_aside(task) {
            return Some(format!("{action} a task that is {words}"));
        }
        let waits_here = self.awaited(task).iter().any(|other| !finished_too.contains(other));
        if waits_here || !self.awaited_links(task).is_empty() {
            return Some(format!("{action} a task that waits for {}", self.awaited_names(task)?));
        }
        // Indented sub-tasks are ticked with their parent, or the edit is refused.
        let has_loose_parts =
            self.standing(task) == Standing::Parent && self.cx.plan.open_subtasks(task).next().is_none();
        if has_loose_parts && verb == VerbKind::Done {
            return Some("finishes a task whose sub-tasks are still open".into());
        }
        None
    }

    pub(super) fn why_nothing_starts(&self) -> String {
        let of_plan = self.cx.unmet_links(None, self.merged);
        if !of_plan.is_empty() && self.cx.plan.is_open() {
            let names = of_plan.iter().map(|link| link.name(&self.cx));
            return format!("the whole plan waits for {}", listed(names, of_plan.len()));
        }
        let mut causes = Vec::new();
        let mut set_aside = Vec::new();
        let mut waiting = 0;
        for (task, entry) in self.entries.iter_enumerated() {
            match (entry.standing, entry.obstacle) {
                (Standing::InProgress | Standing::ReadyToTick, _) => causes.push(task),
                (Standing::Taken(held), _) if held == task => causes.push(task),
                (Standing::Withheld, _) if self.cx.plan.is_in_conflict(task) => causes.push(task),
                (Standing::Waiting, Some(Obstacle::OtherPlan(stating)))
                    if stating == Some(task) && !entry.is_early =>
                {
                    causes.push(task);
                }
                (
                    Standing::Waiting,
                    Some(Obstacle::Dependency(_) | Obstacle::OtherPlan(_) | Obstacle::Turn),
                ) => {
                    waiting += 1;
                }
                (
                    Standing::Waiting,
                    Some(
                        Obstacle::Parked(source) | Obstacle::Stopped(source) | Obstacle::AlreadyDone(source),
                    ),
                ) if source == task => {
                    set_aside.push(task);
                }
                _ => {}
            }
        }
        // What holds up the rest is named first.
        set_aside.sort_by_key(|&task| !self.entries[task].holds_up);
        causes.append(&mut set_aside);
        if causes.is_empty() {
            return self.without_cause(waiting);
        }
        let mut parts: Vec<String> =
            causes.iter().take(MOST_CAUSES).map(|&task| self.describe(task)).collect();
        if causes.len() > MOST_CAUSES {
            parts.push(format!("{} can't start either", counted(causes.len() - MOST_CAUSES, "more task")));
        }
        match waiting {
            0 => {}
            1 => parts.push("1 more task has to wait".into()),
            _ => parts.push(format!("{waiting} more tasks have to wait")),
        }
        parts.join("; ")
    }

    fn without_cause(&self, waiting: usize) -> String {
        let plan = self.cx.plan;
        let unknown = plan.counts.of(State::Unknown);
        if unknown > 0 {
            format!(
                "{} may be unfinished, since planls does not know the sign in the checkbox",
                counted(unknown, "task")
            )
        } else if !plan.is_open() {
            "only optional tasks are open".into()
        } else if waiting > 0 {
            "every open task waits for another task".into()
        } else if plan.hides_open_work() {
            "some lines look like open tasks, but planls can't read them as tasks; run `planls check` on this file to see them"
                .into()
        } else {
            "no open task is ready to be worked on".into()
        }
    }

    /// `T001 “Set up” can start`.
    pub fn describe(&self, task: TaskIndex) -> String {
        // A parked task's title holds the reason already.
        let name =
            if self.cx.task(task).parked.is_some() { self.cx.short_name(task) } else { self.cx.name(task) };
        let words = match self.standing(task) {
            Standing::Ready | Standing::MovedPast => return format!("{name} can start"),
            Standing::ReadyToTick => return format!("{name} can be ticked, since its sub-tasks are done"),
            Standing::Taken(held) => taken::by(&self.cx, held).map(|holder| holder.describe(&self.cx)),
            Standing::Withheld if self.cx.plan.is_in_conflict(task) => Some("in a merge conflict".into()),
            Standing::Withheld => Some("not ready to be worked on".into()),
            Standing::Waiting => match (self.why_set_aside(task), self.awaited_names(task)) {
                (None, Some(names)) => return format!("{name} waits for {names}"),
                (words, _) => words,
            },
            _ => None,
        };
        format!("{name} is {}", words.as_deref().unwrap_or(self.cx.state(task).name()))
    }
}
