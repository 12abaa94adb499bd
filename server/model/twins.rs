//! Conflict markers show an item once for each side, and it counts once.

use typed_index_collections::{TiVec, ti_vec};

use super::profiles::Positions;
use super::{Plan, Role, TaskIndex};
use crate::identity::{self, MarkedTask};
use crate::syntax::Document;
use crate::text::lines_in;

/// Where a task stands in a file with conflict markers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Half {
    Outside,
    Ours,
    Base,
    Theirs,
}

impl Plan {
    pub(super) fn count_twins_once(&mut self, doc: &Document) {
        if self.conflicts.is_empty() {
            return;
        }
        for repeat in self.repeats(doc) {
            let task = &mut self.tasks[repeat];
            if std::mem::replace(&mut task.role, Role::Uncounted) == Role::Uncounted {
                continue;
            }
            self.counts.remove(task.state);
            if let Some(group) = task.group {
                self.groups[group].counts.remove(task.state);
            }
        }
    }

    /// The tasks that only repeat another. Of two, a finished one counts, and else ours.
    fn repeats(&self, doc: &Document) -> Vec<TaskIndex> {
        let text = doc.as_str();
        let halves = self.halves(text);
        let positions = self.unlinked_positions(doc, |task| &text[self.tasks[task].title]);
        let [ours, theirs] =
            [Half::Ours, Half::Theirs].map(|half| self.side(text, &positions, &halves, half));
        let mut repeats: Vec<TaskIndex> = halves.keys().filter(|&task| halves[task] == Half::Base).collect();
        for twin in identity::twins(ours, theirs) {
            let is_finished = |task: TaskIndex| self.tasks[task].state.is_finished();
            let has_theirs_won = is_finished(twin.theirs) && !is_finished(twin.ours);
            repeats.push(if has_theirs_won { twin.ours } else { twin.theirs });
        }
        repeats
    }

    fn halves(&self, text: &str) -> TiVec<TaskIndex, Half> {
        let mut halves = ti_vec![Half::Outside; self.tasks.len()];
        for &conflict in &self.conflicts {
            let mut half = Half::Ours;
            for line in lines_in(text, conflict) {
                if line.text.starts_with("|||||||") {
                    half = Half::Base;
                } else if line.text.starts_with("=======") {
                    half = Half::Theirs;
                } else if let Some(task) = self.task_starting_at(line.start) {
                    halves[task] = half;
                }
            }
        }
        halves
    }

    /// The tasks of one side of the conflicts, with those outside them.
    fn side<'a>(
        &self,
        text: &'a str,
        positions: &Positions,
        halves: &TiVec<TaskIndex, Half>,
        half: Half,
    ) -> Vec<MarkedTask<'a, TaskIndex>> {
        let tasks: Vec<TaskIndex> =
            halves.keys().filter(|&task| [half, Half::Outside].contains(&halves[task])).collect();
        let mut own_positions: Vec<_> = tasks.iter().map(|&task| positions[task]).collect();
        identity::link(&mut own_positions);
        let mut side = Vec::new();
        for (task, position) in tasks.into_iter().zip(own_positions) {
            let profile = self.profile(text, task, &text[self.tasks[task].title], position);
            side.push(MarkedTask { task, profile, is_in_conflict: halves[task] == half });
        }
        side
    }
}
