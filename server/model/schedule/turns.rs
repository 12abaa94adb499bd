//! The order that a plan implies without stating it.
//!
//! A plan has one or more lanes. The tasks of a lane run in turns, and those of one turn start together.

use typed_index_collections::TiVec;

use super::phases::{self, Phase, PhaseOrder};
use crate::model::{Cx, Task, TaskIndex};
use crate::text::ListIndex;

/// What a dialect's convention says about the order of work, beyond the dependencies that tasks state.
#[derive(Clone, Copy)]
pub enum Order {
    /// Nothing: the order in the file only ranks the tasks.
    Ranking,
    /// As a ranking, but where a plan states dependencies, tasks that wait for none may run side by side.
    Independent,
    /// Each task waits for those above it.
    InTurn,
    /// Groups run in turn, and inside one the order is a ranking.
    Groups,
    /// Phases run in turn unless the plan says otherwise. So do their tasks, except neighbours with
    /// [`Task::is_parallel`].
    Phases(fn(&Cx, &[Phase]) -> Vec<PhaseOrder>),
    /// Waves run in turn, and the tasks of one side by side. Without any, the order is a ranking.
    Waves(fn(&Cx) -> Vec<Vec<TaskIndex>>),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    pub lane: usize,
    /// The number rises along the lane.
    pub number: usize,
    pub phase: usize,
    /// The plan says that the task may run beside the others of its turn.
    pub is_shared: bool,
}

/// The lane and the turn of each task, which depend on the plan's text alone.
pub struct Turns {
    pub(super) of_task: TiVec<TaskIndex, Turn>,
    /// For each lane, all lanes that it waits for, however indirectly.
    pub(super) lanes: Vec<Vec<usize>>,
    /// Every task, behind all that it waits for.
    pub(super) sequence: Vec<TaskIndex>,
}

impl Turns {
    /// `None` where the order is only a ranking.
    pub(super) fn of<'a>(cx: &Cx<'a>) -> Option<&'a Self> {
        cx.plan.turns.get_or_init(|| Self::read(cx)).as_ref()
    }

    fn read(cx: &Cx) -> Option<Self> {
        let of_task = match cx.place.dialect.order {
            Order::Ranking | Order::Independent => return None,
            Order::InTurn => return Some(Self::one_by_one(cx)),
            Order::Groups => turns_in_groups(cx),
            Order::Phases(read) => return Some(phases::turns(cx, read)),
            Order::Waves(read) => turns_in_waves(cx, &read(cx))?,
        };
        Some(Self::new(of_task, vec![Vec::new()]))
    }

    pub(super) fn one_by_one(cx: &Cx) -> Self {
        Self::new((0..cx.plan.tasks.len()).map(Turn::of_phase).collect(), vec![Vec::new()])
    }

    pub(super) fn new(of_task: TiVec<TaskIndex, Turn>, lanes: Vec<Vec<usize>>) -> Self {
        let mut sequence: Vec<TaskIndex> = of_task.keys().collect();
        // A lane waits for more lanes than any lane that it waits for, so that count puts the lanes in order.
        sequence.sort_by_key(|&task| {
            let Turn { lane, number, .. } = of_task[task];
            (lanes[lane].len(), lane, number)
        });
        Self { of_task, lanes, sequence }
    }

    pub(super) fn comes_before(&self, first: TaskIndex, second: TaskIndex) -> bool {
        let (first, second) = (self.of_task[first], self.of_task[second]);
        if first.lane == second.lane {
            first.number < second.number
        } else {
            self.lanes[second.lane].contains(&first.lane)
        }
    }

    /// Whether some lane neither waits for this one nor holds it up.
    pub(super) fn has_lane_beside(&self, lane: usize) -> bool {
        let later = self.lanes.iter().filter(|earlier| earlier.contains(&lane)).count();
        self.lanes[lane].len() + 1 + later < self.lanes.len()
    }

    /// Splits `tasks` where the turn changes.
    pub(super) fn split<'t>(&self, tasks: &'t [TaskIndex]) -> Vec<&'t [TaskIndex]> {
        let key = |task: TaskIndex| (self.of_task[task].lane, self.of_task[task].number);
        tasks.chunk_by(|&a, &b| key(a) == key(b)).collect()
    }
}

impl Turn {
    /// The one turn of a phase.
    fn of_phase(number: usize) -> Self {
        Self { number, phase: number, ..Self::default() }
    }
}

/// A group is the tasks whose ids start with one number, or else those under one heading.
fn turns_in_groups(cx: &Cx) -> TiVec<TaskIndex, Turn> {
    let mut turns = TiVec::with_capacity(cx.plan.tasks.len());
    let mut number = 0;
    let mut last_head: Option<&Task> = None;
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.parent.is_none() {
            if last_head.is_some_and(|above| !is_in_same_group(above, task)) {
                number = index.position();
            }
            last_head = Some(task);
        }
        turns.push(Turn::of_phase(number));
    }
    turns
}

fn is_in_same_group(above: &Task, task: &Task) -> bool {
    match (above.id.split_once('.'), task.id.split_once('.')) {
        (Some((one, _)), Some((other, _))) => one == other,
        _ => above.group == task.group,
    }
}

/// A task that no wave lists goes with its parent, or else follows all listed tasks above it.
fn turns_in_waves(cx: &Cx, waves: &[Vec<TaskIndex>]) -> Option<TiVec<TaskIndex, Turn>> {
    if waves.iter().all(Vec::is_empty) {
        return None;
    }
    let mut wave_of: TiVec<TaskIndex, Option<usize>> = vec![None; cx.plan.tasks.len()].into();
    for (number, wave) in waves.iter().enumerate() {
        for &task in wave {
            // Of several waves that list a task, the first counts.
            wave_of[task].get_or_insert(number);
        }
    }
    let mut turns = TiVec::with_capacity(wave_of.len());
    let mut next_wave = 0;
    for (task, &parent) in cx.plan.parents(cx.text).iter_enumerated() {
        if let Some(parent) = parent {
            wave_of[task] = wave_of[task].or(wave_of[parent]);
        }
        if let Some(wave) = wave_of[task] {
            next_wave = next_wave.max(wave + 1);
            turns.push(Turn { is_shared: true, ..Turn::of_phase(wave) });
        } else {
            turns.push(Turn::of_phase(next_wave));
        }
    }
    Some(turns)
}
