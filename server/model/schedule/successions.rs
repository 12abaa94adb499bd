//! The implied order as links from one turn to the next, for a picture.

use rustc_hash::FxHashSet;

use super::turns::Turns;
use super::{Schedule, Standing};
use crate::model::TaskIndex;

/// Tasks that each wait for all of some others.
pub struct Succession {
    pub earlier: Vec<TaskIndex>,
    pub later: Vec<TaskIndex>,
}

/// What the next turn of a lane comes after.
#[derive(Clone, Default)]
struct LaneEnd {
    work: Vec<TaskIndex>,
    /// Only other leftovers wait for these.
    leftovers: Vec<TaskIndex>,
}

impl Schedule<'_> {
    /// Leaves out what follows from the rest. Finished tasks keep their places.
    pub fn successions(&self) -> Vec<Succession> {
        let Some(turns) = self.turns else { return Vec::new() };
        let parents: FxHashSet<TaskIndex> = self.entries.iter().filter_map(|entry| entry.parent).collect();
        let mut successions = Vec::new();
        let mut ends: Vec<Option<LaneEnd>> = vec![None; turns.lanes.len()];
        for turn in turns.split(&turns.sequence) {
            let lane = turns.of_task[turn[0]].lane;
            let mut end = ends[lane].take().unwrap_or_else(|| start_of(turns, lane, &ends));
            let mut next = LaneEnd::default();
            let mut later = Vec::new();
            for &task in turn {
                let entry = &self.entries[task];
                if parents.contains(&task) && !entry.holds_up {
                    continue;
                }
                later.push(task);
                if entry.holds_up && entry.is_moved_past {
                    next.leftovers.push(task);
                } else if entry.holds_up || entry.standing == Standing::Finished {
                    next.work.push(task);
                }
            }
            successions.push(Succession { earlier: end.work.clone(), later });
            if !next.leftovers.is_empty() {
                successions.push(Succession { earlier: end.leftovers, later: next.leftovers.clone() });
                end.leftovers = next.leftovers;
            }
            if !next.work.is_empty() {
                end.work = next.work;
            }
            ends[lane] = Some(end);
        }
        successions.retain(|succession| !succession.earlier.is_empty() && !succession.later.is_empty());
        successions
    }
}

/// Joins the ends of the lanes that `lane` waits for directly.
fn start_of(turns: &Turns, lane: usize, ends: &[Option<LaneEnd>]) -> LaneEnd {
    let earlier = &turns.lanes[lane];
    let mut start = LaneEnd::default();
    for &other in earlier {
        let is_direct = earlier.iter().all(|&between| !turns.lanes[between].contains(&other));
        if is_direct && let Some(end) = &ends[other] {
            start.work.extend(&end.work);
            start.leftovers.extend(&end.leftovers);
        }
    }
    for tasks in [&mut start.work, &mut start.leftovers] {
        tasks.sort();
        tasks.dedup();
    }
    start
}
