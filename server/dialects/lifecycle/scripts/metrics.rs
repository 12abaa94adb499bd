//! The output of `plan-metrics.py`.

use serde::Serialize;

use crate::model::{Counts, Cx, State};
use crate::text::words::pattern;

#[derive(Serialize)]
pub struct Metrics {
    pub source: String,
    pub totals: PlanTotals,
    #[serde(flatten)]
    pub rate: CompletionRate,
    completion_rate_excludes_skipped: bool,
    pub phases: Vec<PhaseMetrics>,
}

#[derive(Serialize)]
pub struct PlanTotals {
    #[serde(flatten)]
    pub counts: StateCounts,
    unknown: usize,
}

#[derive(Serialize)]
pub struct PhaseMetrics {
    pub name: String,
    #[serde(flatten)]
    pub counts: StateCounts,
    #[serde(flatten)]
    pub rate: CompletionRate,
}

#[derive(Serialize)]
pub struct StateCounts {
    pub completed: usize,
    pub in_progress: usize,
    pub blocked: usize,
    pub skipped: usize,
    pub not_started: usize,
    pub total: usize,
}

/// Both are `None` where nothing is in scope.
#[derive(Serialize)]
pub struct CompletionRate {
    #[serde(rename = "completion_rate")]
    fraction: Option<f64>,
    #[serde(rename = "completion_rate_pct")]
    pub percent: Option<f64>,
}

pub fn metrics(cx: &Cx, source: &str) -> Metrics {
    let counts = cx.plan.counts;
    Metrics {
        source: source.to_owned(),
        totals: PlanTotals { counts: StateCounts::new(counts), unknown: counts.of(State::Unknown) },
        rate: CompletionRate::new(counts),
        completion_rate_excludes_skipped: true,
        phases: phases(cx),
    }
}

/// The phases that have tasks.
fn phases(cx: &Cx) -> Vec<PhaseMetrics> {
    let mut phases = Vec::new();
    let mut ungrouped = Counts::default();
    for task in cx.plan.tasks.iter().filter(|task| task.group.is_none()) {
        ungrouped.add(task.state);
    }
    if ungrouped != Counts::default() {
        phases.push(PhaseMetrics::new("(ungrouped)", ungrouped));
    }
    let counter = pattern!(r"\s*\([0-9]+\s*/\s*[0-9]+[^)]*\)\s*$");
    for group in &cx.plan.groups {
        if group.counts != Counts::default() {
            phases.push(PhaseMetrics::new(&counter.replace(&cx.text[group.name], ""), group.counts));
        }
    }
    phases
}

impl PhaseMetrics {
    fn new(name: &str, counts: Counts) -> Self {
        Self { name: name.to_owned(), counts: StateCounts::new(counts), rate: CompletionRate::new(counts) }
    }
}

impl StateCounts {
    pub fn new(counts: Counts) -> Self {
        Self {
            completed: counts.of(State::Done),
            in_progress: counts.of(State::Active),
            blocked: counts.of(State::Blocked),
            skipped: counts.of(State::Skipped),
            not_started: counts.of(State::Open),
            total: counts.total(),
        }
    }
}

impl CompletionRate {
    fn new(counts: Counts) -> Self {
        let Some(rate) = counts.completion() else { return Self { fraction: None, percent: None } };
        // Formatting rounds ties as Python's `round` does.
        let fraction = format!("{rate:.4}").parse().ok();
        let percent = format!("{:.1}", rate * 100.0).parse().ok();
        Self { fraction, percent }
    }
}
