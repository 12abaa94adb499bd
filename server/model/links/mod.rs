//! Dependencies on other plans and on their tasks.

mod cycles;
mod read;
pub mod shelf;

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::{Cx, Merged, Subject, TaskIndex, id_order};
use crate::text::Span;
use crate::text::words::excerpt;
pub(super) use read::read;

/// What one task, or the whole plan, needs of another plan.
#[derive(Clone, Debug)]
pub struct PlanLink {
    /// `None` where the whole plan waits.
    pub task: Option<TaskIndex>,
    /// The file that states it, where that is not the main file.
    pub companion: Option<PathBuf>,
    pub span: Span,
    /// A slug, a feature's number or a path.
    pub plan: String,
    pub plan_span: Span,
    /// The first and the last of the tasks. `None` for all of the plan.
    pub ids: Option<(String, String)>,
}

/// The plans that links name, by the name as it is written. One that does not exist is left out.
pub type LinkedPlans = FxHashMap<String, LinkedPlan>;

pub struct LinkedPlan {
    pub subject: Subject,
    pub is_archived: bool,
}

impl LinkedPlan {
    fn open(cx: &Cx, name: &str) -> Option<Self> {
        let files = cx.facts.files;
        let place = shelf::find(cx.place, name, files)?;
        let doc = files.read(&place.main).unwrap_or_default();
        Some(Self { is_archived: shelf::is_archived(&place), subject: Subject::of_main(place, doc, files) })
    }
}

impl PlanLink {
    /// `001-auth/T002`, which is an ITEM too, or `the plan 001-auth`.
    pub fn name(&self, cx: &Cx) -> String {
        let plan = match cx.linked_plan(self) {
            Some(other) => excerpt(&other.subject.place.slug()),
            None => excerpt(&self.plan),
        };
        let name = match &self.ids {
            None => format!("the plan {plan}"),
            Some((first, last)) if first == last => format!("{plan}/{}", excerpt(first)),
            Some((first, last)) => format!("{plan}/{} to {}", excerpt(first), excerpt(last)),
        };
        if cx.link_exists(self) { name } else { format!("{name}, which does not exist") }
    }

    /// An id that it names and that `other`, its plan, lacks.
    pub fn missing_id(&self, other: &Cx) -> Option<&str> {
        let (first, last) = self.ids.as_ref()?;
        [first, last].into_iter().map(String::as_str).find(|id| other.plan.graph.find(id).is_none())
    }

    /// The unfinished tasks of `other`, its plan, that it waits for. A whole plan is finished without the work
    /// that is put off.
    pub fn unfinished(&self, other: &Cx) -> Vec<TaskIndex> {
        let mut tasks = Vec::new();
        for (index, task) in other.plan.tasks.iter_enumerated() {
            let is_awaited = match &self.ids {
                _ if task.is_settled() => false,
                None => {
                    task.holds_open() && !other.plan.ancestry(Some(index)).any(|it| other.is_deferred(it))
                }
                Some((first, last)) if first == last => task.id == first,
                Some((first, last)) => (id_order(first)..=id_order(last)).contains(&id_order(&task.id)),
            };
            if is_awaited {
                tasks.push(index);
            }
        }
        tasks
    }
}

impl<'a> Cx<'a> {
    /// The links of one task, or without one those of the whole plan.
    pub fn links_of(&self, task: Option<TaskIndex>) -> &'a [PlanLink] {
        let links = &self.plan.links;
        &links
            [links.partition_point(|link| link.task < task)..links.partition_point(|link| link.task <= task)]
    }

    /// The link that the viewed file has at `offset`.
    pub fn link_at(&self, offset: usize) -> Option<&'a PlanLink> {
        self.plan.links.iter().find(|link| self.views(link) && link.span.touches(offset))
    }

    /// Whether `link` is written in the viewed file.
    pub fn views(&self, link: &PlanLink) -> bool {
        self.viewed.path == *link.companion.as_ref().unwrap_or(&self.place.main)
    }

    pub fn linked_plans(&self) -> &'a LinkedPlans {
        self.plan.linked.get_or_init(|| {
            let mut names: Vec<&String> = self.plan.links.iter().map(|link| &link.plan).collect();
            names.sort();
            names.dedup();
            names.into_iter().filter_map(|name| Some((name.clone(), LinkedPlan::open(self, name)?))).collect()
        })
    }

    pub fn linked_plan(&self, link: &PlanLink) -> Option<&'a LinkedPlan> {
        self.linked_plans().get(&link.plan)
    }

    /// An archived plan is finished, whatever tasks it has.
    pub fn link_exists(&self, link: &PlanLink) -> bool {
        let Some(other) = self.linked_plan(link) else { return false };
        other.is_archived || link.missing_id(&other.subject.cx(self.facts)).is_none()
    }

    /// A link to nothing is never met, since nobody can tell what it should have named.
    pub fn unmet_links(&self, task: Option<TaskIndex>, merged: Merged) -> Vec<&'a PlanLink> {
        self.links_of(task).iter().filter(|link| !self.is_met(link, merged)).collect()
    }

    /// The plans that this one waits for, however indirectly.
    pub fn awaited_plans(&self) -> Vec<Self> {
        let mut plans = vec![*self];
        let mut position = 0;
        while let Some(&plan) = plans.get(position) {
            for link in &plan.plan.links {
                let is_open = link.task.is_none_or(|task| !plan.task(task).is_settled());
                if let Some(other) = plan.linked_plan(link)
                    && plans.iter().all(|known| known.place.main != other.subject.place.main)
                    && is_open
                    && !plan.is_met(link, Merged::Nothing)
                {
                    plans.push(other.subject.cx(self.facts));
                }
            }
            position += 1;
        }
        plans.split_off(1)
    }

    pub fn is_met(&self, link: &PlanLink, merged: Merged) -> bool {
        let Some(other) = self.linked_plan(link) else { return false };
        if other.is_archived {
            return true;
        }
        let other = other.subject.cx(self.facts);
        // A plan without tasks is still being written.
        !other.plan.tasks.is_empty()
            && link.missing_id(&other).is_none()
            && link.unfinished(&other).into_iter().all(|task| merged.has(&other, task))
    }
}
