//! All plans as a lead sees them. `status` and the editors' lists show this, so they agree in content and order.

use serde::Serialize;

use super::Partial;
use super::ranking::{IdleNotes, RankedPlan, ranking};
use crate::analysis::attention::{AttentionKind, Concern};
use crate::analysis::glance::{Glance, Worker};
use crate::analysis::overview::Overview;
use crate::analysis::status::Summary;
use crate::analysis::step::Step;
use crate::claims::mark_unticked_work;
use crate::model::Rank;
use crate::text::words::counted;
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, Workspace};

/// The lists show the groups in this order, and fold the last two into a count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Current,
    /// It has not changed for long, is empty, or is not recommended for another reason.
    Idle,
    Finished,
}

/// The plan to continue comes first. `T` is what the caller keeps of each file of tasks.
pub struct Board<T> {
    pub plans: Vec<BoardPlan<T>>,
}

pub struct BoardPlan<T> {
    pub summary: Summary,
    pub group: Group,
    /// Its position in the order of the paths.
    pub found_at: usize,
    pub parts: Vec<(Glance, T)>,
}

/// A line of the board, with the plan and the file that it comes from.
pub struct Entry<'a, T, What> {
    pub plan: &'a BoardPlan<T>,
    pub part: &'a T,
    pub what: &'a What,
}

impl<T: Send> Board<T> {
    pub fn of(
        workspace: &Workspace,
        found: Discovery,
        prepare: impl Fn(&mut Opened) + Sync,
        keep: impl Fn(&Opened, &Overview, &Glance, &mut Summary) -> T + Sync,
    ) -> Partial<Self> {
        let ranked = ranking(workspace, found, IdleNotes::Needed, prepare, |opened, summary| {
            mark_unticked_work(workspace, &opened.cx());
            let overview = Overview::of(&opened.cx());
            let glance = Glance::of(&overview);
            let kept = keep(opened, &overview, &glance, summary);
            (glance, kept)
        });
        let mut plans = Vec::new();
        for plan in ranked.answer {
            let is_recommended = plans.is_empty() && plan.summary.has_work();
            plans.push(BoardPlan::new(plan, is_recommended));
        }
        plans.sort_by_key(|plan| plan.group);
        Partial { answer: Self { plans }, errors: ranked.errors }
    }
}

impl<T> Board<T> {
    /// By kind, and then in the order of the plans.
    pub fn attention(&self) -> Vec<Entry<'_, T, Concern>> {
        let mut entries = self.entries(|glance| &glance.concerns);
        entries.sort_by_key(|entry| entry.what.kind);
        entries
    }

    pub fn at_work(&self) -> Vec<Entry<'_, T, Worker>> {
        self.entries(|glance| &glance.at_work)
    }

    /// `41 finished and 12 idle plans`, or `None` where every plan is current.
    pub fn folded(&self) -> Option<String> {
        let count = |group| self.plans.iter().filter(|plan| plan.group == group).count();
        match (count(Group::Finished), count(Group::Idle)) {
            (0, 0) => None,
            (finished, 0) => Some(counted(finished, "finished plan")),
            (0, idle) => Some(counted(idle, "idle plan")),
            (finished, idle) => Some(format!("{finished} finished and {idle} idle plans")),
        }
    }

    fn entries<What>(&self, list: fn(&Glance) -> &Vec<What>) -> Vec<Entry<'_, T, What>> {
        let mut entries = Vec::new();
        for plan in &self.plans {
            for (glance, part) in &plan.parts {
                entries.extend(list(glance).iter().map(|what| Entry { plan, part, what }));
            }
        }
        entries
    }
}

impl<T> BoardPlan<T> {
    fn new(ranked: RankedPlan<(Glance, T)>, is_recommended: bool) -> Self {
        let RankedPlan { summary, found_at, mut parts } = ranked;
        let is_busy = !summary.is_sample && parts.iter().any(|(glance, _)| glance.is_busy());
        let group = if is_recommended || is_busy {
            Group::Current
        } else if summary.is_finished() {
            Group::Finished
        } else if summary.status.rank == Rank::Idle || summary.idle_for.is_some() {
            Group::Idle
        } else {
            Group::Current
        };
        // What a sample or an old plan says of itself would be a false alarm.
        for (glance, _) in &mut parts {
            if summary.is_sample {
                glance.concerns.clear();
            }
            if !summary.has_work() {
                glance.concerns.retain(|concern| !concern.is_only_written);
                glance.free = 0;
            }
            if group != Group::Current {
                glance.at_work.clear();
            }
        }
        Self { summary, group, found_at, parts }
    }

    /// How many agents could each claim a task now.
    pub fn free(&self) -> usize {
        self.parts.iter().map(|(glance, _)| glance.free).sum()
    }

    /// The kinds of thing in it that need a person, in their order.
    pub fn needs(&self) -> Vec<AttentionKind> {
        let mut kinds = Vec::new();
        for (glance, _) in &self.parts {
            kinds.extend(glance.concerns.iter().map(|concern| concern.kind));
        }
        kinds.sort();
        kinds.dedup();
        kinds
    }

    pub fn step(&self) -> Option<Step> {
        Step::of(&self.summary, self.can_go_on())
    }

    pub fn can_go_on(&self) -> bool {
        self.parts.iter().any(|(glance, _)| glance.can_go_on)
    }

    pub fn is_busy(&self) -> bool {
        self.parts.iter().any(|(glance, _)| glance.is_busy())
    }
}
