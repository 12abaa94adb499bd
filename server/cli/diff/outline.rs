//! What the text and the Markdown of `diff` both say, and in which order.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::cli::output::{short_hash, task_name};
use crate::commands::diff::{ChangeRow, DiffReport, PlanChange, PlanRow};
use crate::compare::scope::ChangeKind;
use crate::text::words::{counted, excerpt};

pub struct Outline<'a> {
    pub revision: &'a str,
    pub base: &'a str,
    pub of_scope: Vec<&'a ChangeRow>,
    pub plans: &'a [PlanRow],
    /// The tasks of a new plan are only counted.
    pub others: Vec<&'a ChangeRow>,
    /// Such as `1 change of scope, 3 done`.
    pub summary: String,
}

impl<'a> Outline<'a> {
    /// `unread` counts the files that could not be compared.
    pub fn of(report: &'a DiffReport, unread: usize) -> Self {
        let (of_scope, mut others): (Vec<_>, Vec<_>) = report.changes.iter().partition(|row| row.is_of_scope);
        let mut counts: BTreeMap<ChangeKind, usize> = BTreeMap::new();
        for row in &others {
            *counts.entry(row.change).or_default() += 1;
        }
        let mut parts = vec![match of_scope.len() {
            0 => "no change of scope".to_owned(),
            count => format!("{} of scope", counted(count, "change")),
        }];
        parts.extend(counts.iter().map(|(kind, count)| format!("{count} {}", kind.name())));
        if unread > 0 {
            parts.push(format!("{} that could not be compared", counted(unread, "file")));
        }
        let new_plans = report.plans.iter().filter(|plan| plan.change == PlanChange::Added);
        let new_paths: FxHashSet<_> = new_plans.map(|plan| &plan.path).collect();
        others.retain(|row| !new_paths.contains(&row.path));
        let (revision, base) = (&report.revision, short_hash(&report.base));
        Self { revision, base, of_scope, plans: &report.plans, others, summary: parts.join(", ") }
    }
}

/// `criterion changed`.
pub fn kind(row: &ChangeRow) -> String {
    row.change.name().replace('-', " ")
}

pub fn name(row: &ChangeRow) -> String {
    task_name(row.id.as_deref(), &row.title)
}

/// The earlier words, unless the name has said them all.
pub fn before(row: &ChangeRow) -> Option<&str> {
    row.before.as_deref().filter(|before| row.after.is_some() || *before != excerpt(&row.title))
}

/// `New plan` and `12 tasks, 9 open`.
pub fn plan_words(plan: &PlanRow) -> (&'static str, String) {
    let what = match plan.change {
        PlanChange::Added => "New plan",
        PlanChange::Deleted => "Deleted plan",
        PlanChange::Renamed => "Renamed plan",
        PlanChange::Archived => "Archived plan",
    };
    (what, format!("{}, {} open", counted(plan.tasks, "task"), plan.open))
}
