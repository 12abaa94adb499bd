//! Which task is part of which. `1.1` is part of the `1.` above it, even where it is not indented.

use typed_index_collections::TiVec;

use super::{Plan, Task, TaskIndex};
use crate::identity::numbering_of;
use crate::text::{ListIndex, indices};

/// By indentation or by a dotted id. A parent always stands above its children.
pub type Parents = TiVec<TaskIndex, Option<TaskIndex>>;

impl Plan {
    pub fn parents(&self, text: &str) -> &Parents {
        self.parents.get_or_init(|| find_parents(self, text))
    }

    /// The tasks that are part of `task`, at any depth.
    pub fn parts(&self, text: &str, task: TaskIndex) -> impl Iterator<Item = TaskIndex> {
        let parents = self.parents(text);
        let below = indices(task.plus(1)..parents.next_key());
        below.take_while(move |&next| parents[next] >= Some(task))
    }

    /// A parent that a finding can rest on. A `T010.1` that is not indented may only be squeezed in behind `T010`.
    pub fn certain_parent(&self, text: &str, task: TaskIndex) -> Option<TaskIndex> {
        if self.tasks[task].id.starts_with(char::is_alphabetic) {
            self.tasks[task].parent
        } else {
            self.parents(text)[task]
        }
    }
}

fn find_parents(plan: &Plan, text: &str) -> Parents {
    let mut parents: Parents = TiVec::with_capacity(plan.tasks.len());
    for (index, task) in plan.tasks.iter_enumerated() {
        let mut parent = task.parent;
        if let Some(own) = number(text, task) {
            let mut candidate = index.previous();
            while let Some(above) = candidate
                && candidate > task.parent
                && plan.tasks[above].group == task.group
            {
                if number(text, &plan.tasks[above]).is_some_and(|outer| is_part_of(own, outer)) {
                    parent = candidate;
                    break;
                }
                candidate = parents[above];
            }
        }
        parents.push(parent);
    }
    parents
}

/// The written id, or else the number that the title starts with.
fn number<'a>(text: &'a str, task: &'a Task) -> Option<&'a str> {
    if task.id_span.is_some() {
        return Some(&task.id);
    }
    numbering_of(text[task.title].trim_start_matches('*'))
}

fn is_part_of(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'))
}
