//! Plans that wait for each other.

use std::collections::VecDeque;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::PlanLink;
use crate::model::{Cx, TaskIndex};

/// The search gives up after this many links, so a longer circle goes unreported.
const MOST_FOLLOWED: usize = 200;

/// A link that the search has come to, and the names of those that led there.
struct Step<'a> {
    stating: Cx<'a>,
    link: &'a PlanLink,
    way: Vec<String>,
}

impl<'a> Cx<'a> {
    /// The names along the shortest way from `link` back to what states it, if unfinished work leads there.
    pub fn cycle_through(&self, link: &'a PlanLink) -> Option<Vec<String>> {
        let mut seen: FxHashSet<(&Path, Option<TaskIndex>)> = FxHashSet::default();
        let mut steps = VecDeque::from([Step { stating: *self, link, way: Vec::new() }]);
        for _ in 0..MOST_FOLLOWED {
            let Step { stating, link: followed, mut way } = steps.pop_front()?;
            let Some(target) = stating.linked_plan(followed).filter(|plan| !plan.is_archived) else {
                continue;
            };
            way.push(followed.name(&stating));
            let is_home = target.subject.place.main == self.place.main;
            let other = if is_home { *self } else { target.subject.cx(self.facts) };
            let mut awaited: Vec<Option<TaskIndex>> =
                followed.unfinished(&other).into_iter().map(Some).collect();
            if !awaited.is_empty() || other.plan.tasks.is_empty() {
                awaited.push(None);
            }
            while let Some(task) = awaited.pop() {
                if is_home && task == link.task {
                    return Some(way);
                }
                if !seen.insert((&other.place.main, task)) {
                    continue;
                }
                if let Some(task) = task {
                    awaited.extend(other.plan.waits_for(task).map(Some));
                }
                for next in other.links_of(task) {
                    steps.push_back(Step { stating: other, link: next, way: way.clone() });
                }
            }
        }
        None
    }
}
