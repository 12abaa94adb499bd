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

pub use change::{Change, ChangeKind, Finished};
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

impl Versions<'_> {
    /// The file has gone from one script to another, so none of its words can be compared.
    pub fn is_translated(&self) -> bool {
        let percents = [self.old, self.new].map(|cx| percent_not_latin(cx.viewed.doc.as_str()));
        matches!(percents, [Some(0), Some(10..)] | [Some(10..), Some(0)])
    }
}

/// How many of each hundred letters are of another script. `None` for a text without letters.
fn percent_not_latin(text: &str) -> Option<usize> {
    const LAST_LATIN: char = '\u{24f}';
    let letters = || text.chars().filter(|letter| letter.is_alphabetic());
    (letters().filter(|&letter| letter > LAST_LATIN).count() * 100).checked_div(letters().count())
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
    for file in files.iter().filter(|file| file.is_translated()) {
        let is_of_state = |kind| matches!(kind, ChangeKind::Deferred | ChangeKind::Skipped);
        changes.retain(|change| {
            change.path != file.new.viewed.path || !change.kind.is_of_scope() || is_of_state(change.kind)
        });
    }
    changes.sort_by(|one, other| (&one.path, one.line).cmp(&(&other.path, other.line)));
    changes
}
