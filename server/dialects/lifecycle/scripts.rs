//! The JSON of the convention's `plan-metrics.py` and `plan-validate.py`, which planls stands in for.

use serde_json::{Value, json};

use super::rules::{backward_dependency, missing_note, missing_requirements, multiple_in_progress};
use super::{LifecycleCx, requirements};
use crate::model::{Counts, Finding, Report, Requirements, Rule, Severity, Source, State};
use crate::rules::{circular_dependency, self_dependency, unknown_dependency, unknown_status_marker};
use crate::text::words::{one_line, pattern};

pub fn metrics(cx: &LifecycleCx, source: &str) -> Value {
    let mut ungrouped = Counts::default();
    cx.plan.tasks.iter().filter(|task| task.group.is_none()).for_each(|task| ungrouped.add(task.state));
    let name = |title| pattern!(r"\s*\([0-9]+\s*/\s*[0-9]+[^)]*\)\s*$").replace(title, "").into_owned();
    let named = cx.plan.groups.iter().map(|group| (name(&cx.text[group.name]), group.counts));
    let phases = [("(ungrouped)".to_owned(), ungrouped)]
        .into_iter()
        .chain(named)
        .filter(|(_, counts)| *counts != Counts::default());
    let phases: Vec<Value> = phases
        .map(|(name, counts)| joined([json!({ "name": name }), tally(counts), rates(counts)]))
        .collect();
    let totals = joined([tally(cx.plan.counts), json!({ "unknown": cx.plan.counts.of(State::Unknown) })]);
    joined([
        json!({ "source": source, "totals": totals }),
        rates(cx.plan.counts),
        json!({ "completion_rate_excludes_skipped": true, "phases": phases }),
    ])
}

pub fn tally(counts: Counts) -> Value {
    json!({
        "completed": counts.of(State::Done),
        "in_progress": counts.of(State::Active),
        "blocked": counts.of(State::Blocked),
        "skipped": counts.of(State::Skipped),
        "not_started": counts.of(State::Open),
        "total": counts.total(),
    })
}

fn rates(counts: Counts) -> Value {
    // Formatting rounds ties as Python's `round` does.
    let rounded = |value: f64, places: usize| format!("{value:.places$}").parse::<f64>().ok();
    let rate = counts.completion();
    json!({ "completion_rate": rate.and_then(|rate| rounded(rate, 4)), "completion_rate_pct": rate.and_then(|rate| rounded(rate * 100.0, 1)) })
}

fn joined<const N: usize>(objects: [Value; N]) -> Value {
    objects
        .into_iter()
        .filter_map(|object| if let Value::Object(members) = object { Some(members) } else { None })
        .flatten()
        .collect()
}

pub fn validate(cx: &LifecycleCx, source: &str, prd: Option<Source>) -> Value {
    let head = |finding: &Finding| json!({ "severity": finding.severity.name(), "type": finding.rule.name, "message": finding.message });
    let task_of = |finding: &Finding| cx.plan.task_at(finding.span.start, cx.text).unwrap_or_default();
    let at =
        |task: usize| json!({ "task": cx.task(task).id.as_str(), "line": cx.line(cx.task(task).span.start) });
    let ids = |tasks: &mut dyn Iterator<Item = usize>| json!({ "tasks": tasks.map(|task| cx.task(task).id.as_str()).collect::<Vec<_>>() });
    let run = |rules: &[&'static Rule]| rules.iter().flat_map(|rule| rule.run(cx)).collect::<Vec<_>>();
    let mut findings = Vec::new();

    let mut per_task = run(&[&unknown_status_marker::RULE]);
    per_task.extend(Report::collect(&missing_requirements::RULE.info, &[], |report| {
        missing_requirements::check_each(cx, report)
    }));
    per_task.extend(missing_note::BLOCKED.run(cx));
    per_task.extend(missing_note::SKIPPED.run(cx));
    per_task.sort_by_key(task_of);
    for finding in &per_task {
        let title = one_line(&cx.title(task_of(finding)).replace('`', ""));
        findings.push(joined([head(finding), at(task_of(finding)), json!({ "title": title })]));
    }
    if let Some(finding) = multiple_in_progress::RULE.run(cx).first() {
        findings.push(joined([head(finding), ids(&mut cx.plan.in_state(State::Active))]));
    }
    let mut per_dependency = run(&[&unknown_dependency::RULE, &self_dependency::RULE]);
    per_dependency.extend(Report::collect(&backward_dependency::RULE.info, &[], |report| {
        backward_dependency::check_each(cx, report, |_| true)
    }));
    per_dependency.sort_by_key(|finding| finding.span);
    for finding in &per_dependency {
        let target = (finding.rule.name != self_dependency::RULE.info.name)
            .then(|| json!({ "depends_on": &cx.text[finding.span] }));
        findings.push(joined([head(finding), at(task_of(finding)), target.unwrap_or_default()]));
    }
    for (finding, cycle) in run(&[&circular_dependency::RULE]).iter().zip(cx.plan.cycles()) {
        findings.push(joined([head(finding), ids(&mut cycle.iter().copied())]));
    }
    let declared = prd.map(requirements::in_prd).or_else(|| requirements::in_coverage(cx));
    let declared = declared.filter(|found| !found.declared.is_empty());
    findings.extend(declared.iter().flat_map(|declared| unreferenced(cx, declared)));

    let count =
        |severity: Severity| findings.iter().filter(|finding| finding["severity"] == severity.name()).count();
    let summary = json!({
        "tasks": cx.plan.tasks.len(),
        "findings": findings.len(),
        "errors": count(Severity::Error),
        "warnings": count(Severity::Warning),
        "coverage_checked": declared.is_some(),
    });
    json!({ "source": source, "ok": count(Severity::Error) == 0, "summary": summary, "findings": findings })
}

fn unreferenced(cx: &LifecycleCx, declared: &Requirements) -> Vec<Value> {
    let uncovered = requirements::uncovered(cx, declared, cx.plan.citations.iter().copied());
    let mut labels: Vec<String> = uncovered.into_iter().map(|found| declared.spelling(found)).collect();
    labels.sort();
    let finding = |label| json!({ "severity": "warning", "type": "unreferenced-requirement", "message": format!("No task lists {label}"), "requirement": label });
    labels.into_iter().map(finding).collect()
}
