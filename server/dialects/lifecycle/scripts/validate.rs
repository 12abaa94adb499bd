//! The output of `plan-validate.py`: some of the rules, each once for every task at fault.

use serde::Serialize;

use crate::dialects::lifecycle::rules::{
    backward_dependency, missing_note, missing_requirements, multiple_in_progress, unreferenced_requirement,
};
use crate::dialects::lifecycle::{LifecycleCx, coverage, requirements};
use crate::model::{Cx, Finding, Report, Requirements, Severity, Source, State, TaskIndex};
use crate::rules::{circular_dependency, self_dependency, unknown_dependency, unknown_status_marker};
use crate::text::words::one_line;

#[derive(Serialize)]
pub struct Validation {
    pub source: String,
    ok: bool,
    pub summary: ValidationSummary,
    pub findings: Vec<ScriptFinding>,
}

#[derive(Serialize)]
pub struct ValidationSummary {
    pub tasks: usize,
    findings: usize,
    pub errors: usize,
    pub warnings: usize,
    coverage_checked: bool,
}

#[derive(Serialize)]
pub struct ScriptFinding {
    pub severity: &'static str,
    #[serde(rename = "type")]
    pub rule: &'static str,
    pub message: String,
    #[serde(flatten)]
    about: About,
}

#[derive(Serialize)]
#[serde(untagged)]
enum About {
    Task { task: String, line: usize, title: String },
    Tasks { tasks: Vec<String> },
    Dependency { task: String, line: usize, depends_on: String },
    SelfDependency { task: String, line: usize },
    Requirement { requirement: String },
}

impl ScriptFinding {
    fn new(finding: Finding, about: About) -> Self {
        Self { severity: finding.severity.name(), rule: finding.rule.name, message: finding.message, about }
    }
}

pub fn validate(cx: &LifecycleCx, source: &str, prd: Option<Source>) -> Validation {
    let mut findings = about_tasks(cx);
    for finding in multiple_in_progress::RULE.run(cx) {
        findings.push(ScriptFinding::new(finding, ids(cx, cx.plan.in_state(State::Active))));
    }
    findings.extend(about_dependencies(cx));
    for (finding, cycle) in circular_dependency::RULE.run(cx).into_iter().zip(cx.plan.cycles()) {
        findings.push(ScriptFinding::new(finding, ids(cx, cycle.iter().copied())));
    }
    let declared = requirements::declared(cx, prd).filter(|found| !found.declared.is_empty());
    if let Some(declared) = &declared {
        findings.extend(about_requirements(cx, declared));
    }
    let summary = ValidationSummary {
        tasks: cx.plan.tasks.len(),
        findings: findings.len(),
        errors: count(&findings, Severity::Error),
        warnings: count(&findings, Severity::Warning),
        coverage_checked: declared.is_some(),
    };
    Validation { source: source.to_owned(), ok: summary.errors == 0, summary, findings }
}

fn about_tasks(cx: &LifecycleCx) -> Vec<ScriptFinding> {
    let mut findings = Report::collect(&unknown_status_marker::RULE, &[], |report| {
        unknown_status_marker::check_each(cx, report);
    });
    findings.extend(Report::collect(&missing_requirements::RULE, &[], |report| {
        missing_requirements::check_each(cx, report);
    }));
    findings.extend(missing_note::BLOCKED.run(cx));
    findings.extend(missing_note::SKIPPED.run(cx));
    findings.sort_by_key(|finding| task_of(cx, finding));

    let mut converted = Vec::new();
    for finding in findings {
        let task = task_of(cx, &finding);
        // The script reads only a title's first line.
        let title = one_line(&cx.text[cx.task(task).title].replace("**", "").replace('`', ""));
        let about = About::Task { task: id(cx, task), line: cx.line_of(task), title };
        converted.push(ScriptFinding::new(finding, about));
    }
    converted
}

fn about_dependencies(cx: &Cx) -> Vec<ScriptFinding> {
    let mut findings = Report::collect(&unknown_dependency::RULE, &[], |report| {
        unknown_dependency::check_each(cx, report);
    });
    findings.extend(self_dependency::RULE.run(cx));
    findings.extend(Report::collect(&backward_dependency::RULE, &[], |report| {
        backward_dependency::check_each(cx, report);
    }));
    findings.sort_by_key(|finding| finding.span);

    let mut converted = Vec::new();
    for finding in findings {
        let task = task_of(cx, &finding);
        let about = if finding.rule.is(&self_dependency::RULE) {
            About::SelfDependency { task: id(cx, task), line: cx.line_of(task) }
        } else {
            let depends_on = cx.text[finding.span].to_owned();
            About::Dependency { task: id(cx, task), line: cx.line_of(task), depends_on }
        };
        converted.push(ScriptFinding::new(finding, about));
    }
    converted
}

fn about_requirements(cx: &LifecycleCx, declared: &Requirements) -> Vec<ScriptFinding> {
    let uncovered = coverage::uncovered(cx, declared, &[]);
    let mut labels: Vec<String> = uncovered.into_iter().map(|found| declared.spelling(found)).collect();
    labels.sort();
    let rule = &unreferenced_requirement::RULE;
    let mut findings = Vec::new();
    for label in labels {
        findings.push(ScriptFinding {
            severity: rule.severity.name(),
            rule: rule.name,
            message: format!("No task lists {label}"),
            about: About::Requirement { requirement: label },
        });
    }
    findings
}

fn count(findings: &[ScriptFinding], severity: Severity) -> usize {
    findings.iter().filter(|finding| finding.severity == severity.name()).count()
}

fn task_of(cx: &Cx, finding: &Finding) -> TaskIndex {
    cx.plan.task_at(finding.span.start, cx.text).unwrap_or_default()
}

fn id(cx: &Cx, task: TaskIndex) -> String {
    cx.task(task).id.to_string()
}

fn ids(cx: &Cx, tasks: impl Iterator<Item = TaskIndex>) -> About {
    About::Tasks { tasks: tasks.map(|task| id(cx, task)).collect() }
}
