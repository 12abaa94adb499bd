//! What a reviewer needs to know of changed plans: what became of their tasks, criteria and requirements.

mod blocks;
mod change;
mod clause_changes;
mod clauses;
mod gains;
mod purpose;
mod task_changes;
mod terms;
mod traces;
mod wording;

use std::path::Path;

pub use change::{Change, ChangeKind};
use clause_changes::ClauseComparison;
pub use gains::Gains;
use task_changes::PlanComparison;
pub use terms::{Terms, terms_of_blocks};

use crate::identity::Digest;
use crate::model::Cx;

/// Two versions of a plan's file, each viewing it. A version is empty where the file does not exist.
pub struct Versions<'a> {
    pub old: Cx<'a>,
    pub new: Cx<'a>,
    pub is_deleted: bool,
}

/// Where a task or a requirement may have gone that is no longer in its file.
pub struct Elsewhere<'a> {
    /// Whether a file other than this one has gained a task's title.
    pub has_title: &'a dyn Fn(Digest, &Path) -> bool,
    pub gains: &'a Gains,
}

/// The changes, file by file.
pub fn changes(files: &[Versions], elsewhere: &Elsewhere) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut plans = Vec::new();
    for file in files {
        let clauses = ClauseComparison::new(file, &elsewhere.gains.terms);
        if file.old.views_main() {
            plans.push(PlanComparison::new(file, clauses, elsewhere));
        } else {
            changes.extend(clauses.changes(None));
        }
    }
    changes.extend(task_changes::of(&plans, &elsewhere.gains.reports));
    for plan in &plans {
        changes.extend(plan.clauses.changes(Some(&plan.earlier)));
    }
    changes.sort_by(|one, other| (&one.path, one.line).cmp(&(&other.path, other.line)));
    changes
}
