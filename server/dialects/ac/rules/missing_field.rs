use super::PLAN;
use crate::dialects::ac::fields::AcFields;
use crate::dialects::ac::{Ac, AcCx, is_flat, read};
use crate::dialects::shared::sections::title_span;
use crate::model::{Action, Cx, DialectRule, Report, Severity, TaskIndex, edits};
use crate::rules::causes::{ByCause, report_once};
use crate::text::Span;
use crate::text::words::is_any_word;

pub static RULE: DialectRule<Ac> = DialectRule {
    name: "missing-field",
    severity: Severity::Error,
    explanation: "A plan lacks a header, or a step lacks a field, that every version of `/ac:plan` asks \
        for. Those that `/ac:execute` can do without (`Generated`, `Codebase State`, `Why this tier`, \
        `References`) are reported as info.",
    example_in: PLAN,
    bad: "# Plan: Search\n**Steps**: 0\n",
    good: "# Plan: Search\n**Steps**: 0\n**Waves**: 0\n**Generated**: 2026-03-02\n\
        **Codebase State**: legacy\n",
    check,
};

/// The fields that are due somewhere.
struct DueFields {
    needed: &'static [&'static str],
    advised: &'static [&'static str],
}

const HEADERS: DueFields =
    DueFields { needed: &["Steps", "Waves"], advised: &["Generated", "Codebase State"] };
const WORKER_STEP: DueFields = DueFields {
    needed: &["Type", "Tier", "Files", "Description", "Done when", "QA", "Must NOT"],
    advised: &["Why this tier", "References"],
};
const VERIFICATION_STEP: DueFields =
    DueFields { needed: &["Commands", "Done when", "Evidence"], advised: &["Description"] };
/// Without a known type nobody can say which other fields are due.
const STEP_OF_UNKNOWN_TYPE: DueFields = DueFields { needed: &["Type"], advised: &[] };

struct MissingFields {
    names: Vec<&'static str>,
    severity: Severity,
}

impl DueFields {
    /// The needed fields that are absent, or if there are none the advised ones.
    fn missing_from(&self, fields: &AcFields) -> Option<MissingFields> {
        for (due, severity) in [(self.needed, Severity::Error), (self.advised, Severity::Info)] {
            let names: Vec<&str> = due.iter().copied().filter(|name| fields.get(name).is_none()).collect();
            if !names.is_empty() {
                return Some(MissingFields { names, severity });
            }
        }
        None
    }
}

fn check(cx: &AcCx, report: &mut Report) {
    if is_flat(cx.place) {
        return;
    }
    if let Some(missing) = HEADERS.missing_from(&cx.data.headers) {
        let names = missing.names.join("`, `");
        let message = format!(
            "The plan's header lacks `{names}`; add a line `**Name**: value` below the title for each"
        );
        report.add(title_span(cx.doc), message).severity = missing.severity;
    }
    let mut by_names = ByCause::new();
    for (task, step) in read::steps(cx) {
        if cx.task(task).title.is_empty() {
            report
                .add(cx.task(task).marker, format!("Step {} has no title; write one", cx.id_or_title(task)));
        }
        if let Some(missing) = due_in_step(cx.text, &step.fields).missing_from(&step.fields) {
            by_names.add(missing.names.clone(), (task, missing));
        }
    }
    for group in by_names.habits_and_slips() {
        let (_, missing) = &group[0];
        let steps: Vec<TaskIndex> = group.iter().map(|(step, _)| *step).collect();
        report_steps(cx, &steps, missing, report);
    }
}

fn due_in_step(text: &str, fields: &AcFields) -> DueFields {
    if fields.is_verification(text) {
        return VERIFICATION_STEP;
    }
    let is_worker = match fields.get("Type") {
        Some(kind) => is_any_word(kind.word(text), &["code", "infra"]),
        None => fields.get("Commands").is_none(),
    };
    if is_worker { WORKER_STEP } else { STEP_OF_UNKNOWN_TYPE }
}

fn report_steps(cx: &Cx, steps: &[TaskIndex], missing: &MissingFields, report: &mut Report) {
    let task = steps[0];
    let names = missing.names.join("`, `");
    let message = format!("Step {} lacks `{names}`; add what is missing", cx.id_or_title(task));
    let places: Vec<Span> = steps.iter().map(|&step| cx.task(step).name_span()).collect();
    let finding = report_once(report, &places, message);
    finding.severity = missing.severity;
    finding.offer_with(|| [add_fields(cx, task, &missing.names)]);
}

fn add_fields(cx: &Cx, task: TaskIndex, names: &[&str]) -> Action {
    let lines: Vec<String> = names.iter().map(|name| format!("**{name}**: <fill>")).collect();
    Action::new("Add the missing fields", vec![edits::append_children(cx, task, &lines)])
}
