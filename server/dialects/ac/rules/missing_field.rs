use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, is_flat, read};
use crate::dialects::shared::boxes;
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity, edits};

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "missing-field",
        severity: Severity::Error,
        explanation: "A plan lacks a header, or a step a field, that every version of `/ac:plan` asks for. What the \
        executor can do without (`Generated`, `Codebase State`, `Why this tier`, `References`) is reported as info.",
        example: Example::new(
            PLAN,
            "# Plan: Search\n**Steps**: 0\n",
            "# Plan: Search\n**Steps**: 0\n**Waves**: 0\n**Generated**: 2026-03-02\n**Codebase State**: legacy\n",
        ),
    },
    check,
};

fn check(cx: &AcCx, report: &mut Report) {
    if is_flat(cx.place) {
        return;
    }
    if let Some((names, severity)) =
        lacking(read::headers(cx), &["Steps", "Waves"], &["Generated", "Codebase State"])
    {
        report
            .add(
                boxes::title_span(cx.doc),
                format!(
                    "The plan lacks `{}`; add it below the title as `**Name**: value`",
                    names.join("`, `")
                ),
            )
            .severity = severity;
    }
    for (task, step) in read::steps(cx) {
        let missing = match step.get("Type") {
            _ if step.is_verification(cx.text) => {
                lacking(step, &["Commands", "Done when", "Evidence"], &["Description"])
            }
            // Without a known type nobody can say which fields are due.
            Some(kind) if !crate::text::words::is_any_word(kind.word(cx.text), &["code", "infra"]) => None,
            None if step.get("Commands").is_some() => lacking(step, &["Type"], &[]),
            _ => lacking(
                step,
                &["Type", "Tier", "Files", "Description", "Done when", "QA", "Must NOT"],
                &["Why this tier", "References"],
            ),
        };
        if cx.task(task).title.is_empty() {
            report.add(cx.task(task).marker, format!("Step {} has no title; write one", cx.short_name(task)));
        }
        let Some((names, severity)) = missing else { continue };
        let finding = report.add(
            cx.task(task).name_span(),
            format!("Step {} lacks `{}`; add what is missing", cx.short_name(task), names.join("`, `")),
        );
        finding.severity = severity;
        finding.offer_with(|| {
            let lines: Vec<String> = names.iter().map(|name| format!("**{name}**: <fill>")).collect();
            [Action::new("Add the missing fields", vec![edits::append_children(cx, task, &lines)])]
        });
    }
}

fn lacking(
    fields: &read::Fields,
    needed: &[&'static str],
    advised: &[&'static str],
) -> Option<(Vec<&'static str>, Severity)> {
    let absent = |names: &[&'static str]| {
        names.iter().copied().filter(|name| fields.get(name).is_none()).collect::<Vec<_>>()
    };
    [(absent(needed), Severity::Error), (absent(advised), Severity::Info)]
        .into_iter()
        .find(|(names, _)| !names.is_empty())
}
