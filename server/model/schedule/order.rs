//! The order that a plan implies without stating it. Tasks of one turn start together.

use typed_index_collections::TiVec;

use super::{Obstacle, Schedule, Standing};
use crate::model::{Cx, Role, State, TaskIndex};
use crate::text::ListIndex;
use crate::text::words::strip_word;

/// What a dialect's convention says about the order of work, beyond the dependencies that tasks state.
#[derive(Clone, Copy)]
pub enum Order {
    /// Nothing: the order in the file only ranks the tasks.
    Ranking,
    /// As a ranking, but where a plan states dependencies, tasks that wait for none may run side by side.
    Independent,
    /// Each task waits for those above it.
    InTurn,
    /// Phases run in turn, and so do their tasks, except neighbours with [`crate::model::Task::is_parallel`].
    Phases,
    /// Waves run in turn, and the tasks of one side by side. Without any, the order is a ranking.
    Waves(fn(&Cx) -> Vec<Vec<TaskIndex>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpliedOrder {
    Follow,
    Ignore,
}

impl ImpliedOrder {
    pub fn ignored_if(condition: bool) -> Self {
        if condition { Self::Ignore } else { Self::Follow }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    pub number: usize,
    phase: usize,
    /// Its tasks may run side by side.
    pub is_shared: bool,
    /// Something in a later phase is done.
    pub is_moved_past: bool,
}

impl Schedule<'_> {
    /// Gives each task its turn, and finds the earliest that has work to wait for.
    pub(super) fn find_current_turn(&mut self) {
        let Some(turns) = self.turns() else { return };
        let mut phase_reached = 0;
        for (task, turn) in self.cx.plan.tasks.iter().zip(&turns) {
            if task.state == State::Done && task.role != Role::Uncounted {
                phase_reached = phase_reached.max(turn.phase);
            }
        }
        let mut worth_waiting_for: TiVec<TaskIndex, bool> = vec![false; turns.len()].into();
        for (task, &turn) in turns.iter_enumerated() {
            let is_moved_past = turn.phase < phase_reached;
            self.entries[task].turn = Some(Turn { is_moved_past, ..turn });
            worth_waiting_for[task] = self.is_worth_waiting_for(task, &turns, &worth_waiting_for);
            let is_earliest = self.current_turn.is_none_or(|current| turn.number < current);
            if worth_waiting_for[task] && !is_moved_past && is_earliest {
                self.current_turn = Some(turn.number);
            }
        }
    }

    /// False for a task that waits for parked work or for a later task.
    /// `so_far` has the answers for the tasks above, and is false for the others.
    fn is_worth_waiting_for(
        &self,
        task: TaskIndex,
        turns: &TiVec<TaskIndex, Turn>,
        so_far: &TiVec<TaskIndex, bool>,
    ) -> bool {
        let entry = &self.entries[task];
        match (entry.standing, entry.obstacle) {
            (Standing::Ready | Standing::InProgress | Standing::Taken(_), _) => {
                self.cx.task(task).role == Role::Required
            }
            (Standing::Waiting, Some(Obstacle::Dependency(dependent))) => {
                for dependency in self.cx.plan.dependencies_of(dependent) {
                    let Some(awaited) = self.cx.plan.graph.unfinished(dependency).next() else { continue };
                    if !so_far[awaited] || turns[awaited].number > turns[task].number {
                        return false;
                    }
                }
                true
            }
            _ => false,
        }
    }

    pub(super) fn hold_later_turns(&mut self) {
        for entry in &mut self.entries {
            let Some(turn) = entry.turn else { continue };
            let is_later = self.current_turn.is_some_and(|current| turn.number > current);
            if is_later && entry.obstacle.is_none() {
                entry.obstacle = Some(Obstacle::Turn);
            }
            if entry.standing == Standing::Ready && is_later {
                entry.standing = Standing::Waiting;
            } else if entry.standing == Standing::Ready && turn.is_moved_past {
                entry.standing = Standing::MovedPast;
            }
        }
    }

    /// The unfinished tasks of the current turn, which all later ones wait for.
    pub(super) fn current_work(&self) -> impl Iterator<Item = TaskIndex> {
        self.entries.keys().filter(|&task| {
            let entry = &self.entries[task];
            let holds_up = match entry.standing {
                Standing::Ready | Standing::InProgress | Standing::Taken(_) | Standing::Withheld => true,
                Standing::Waiting => matches!(entry.obstacle, Some(Obstacle::Dependency(_))),
                _ => false,
            };
            holds_up && entry.turn.map(|turn| turn.number) == self.current_turn
        })
    }

    fn turns(&self) -> Option<TiVec<TaskIndex, Turn>> {
        let cx = &self.cx;
        match cx.place.dialect.order {
            Order::Ranking | Order::Independent => None,
            Order::InTurn => {
                let alone = |number| Turn { number, phase: number, ..Turn::default() };
                Some((0..cx.plan.tasks.len()).map(alone).collect())
            }
            Order::Phases => Some(turns_in_phases(cx)),
            Order::Waves(read) => self.turns_in_waves(&read(cx)),
        }
    }

    /// A task that no wave lists goes with its parent, or else follows all listed tasks above it.
    fn turns_in_waves(&self, waves: &[Vec<TaskIndex>]) -> Option<TiVec<TaskIndex, Turn>> {
        if waves.iter().all(Vec::is_empty) {
            return None;
        }
        let mut wave_of: TiVec<TaskIndex, Option<usize>> = vec![None; self.entries.len()].into();
        for (number, wave) in waves.iter().enumerate() {
            for &task in wave {
                // Of several waves that list a task, the first counts.
                wave_of[task].get_or_insert(number);
            }
        }
        let mut turns = TiVec::with_capacity(wave_of.len());
        let mut next_wave = 0;
        for (task, entry) in self.entries.iter_enumerated() {
            if let Some(parent) = entry.parent {
                wave_of[task] = wave_of[task].or(wave_of[parent]);
            }
            if let Some(wave) = wave_of[task] {
                next_wave = next_wave.max(wave + 1);
                turns.push(Turn { number: wave, phase: wave, is_shared: true, ..Turn::default() });
            } else {
                turns.push(Turn { number: next_wave, phase: next_wave, ..Turn::default() });
            }
        }
        Some(turns)
    }
}

/// Neighbours with a heading between them, such as a story's tests and its code, share no turn.
fn turns_in_phases(cx: &Cx) -> TiVec<TaskIndex, Turn> {
    let mut turns = TiVec::with_capacity(cx.plan.tasks.len());
    let mut headings = cx.doc.headings().peekable();
    let mut turn = Turn::default();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let mut joins_above = turn.is_shared && task.is_parallel;
        while let Some((level, heading)) = headings.next_if(|(_, next)| next.span().start < task.span.start) {
            joins_above = false;
            if level <= 2 || strip_word(cx.text[heading.body()].trim_start_matches('*'), "phase ").is_some() {
                turn.phase += 1;
            }
        }
        if !joins_above {
            turn.number = index.position();
        }
        turn.is_shared = task.is_parallel;
        turns.push(turn);
    }
    turns
}
