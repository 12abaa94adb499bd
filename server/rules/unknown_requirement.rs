use rustc_hash::FxHashMap;

use super::{TASKS, WITH_PRD};
use crate::model::{Action, Cx, Example, Label, Mention, Report, Requirements, Rule, RuleInfo, Severity};
use crate::text::Edit;
use crate::text::words::{excerpt, nearest};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "unknown-requirement",
        severity: Severity::Warning,
        explanation: "A task cites a requirement that `prd.md`, `spec.md` or `requirements.md` lacks. Where \
            that file declares no label of the same kind, nothing is reported.",
        example: Example::new(
            TASKS,
            "- [ ] **Index**\n  - **Requirements**: FR-7\n",
            "- [ ] **Index**\n  - **Requirements**: FR-1\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(requirements) = cx.behaviour.requirements(cx) else { return };
    if requirements.source.path == cx.place.main {
        return;
    }
    let file = excerpt(&requirements.source.path.file_name().unwrap_or_default().to_string_lossy());
    let mut verdicts = FxHashMap::default();
    for mention in cx.plan.citations.iter().flat_map(|citation| citation.ends()) {
        let label = mention.label;
        if *verdicts.entry(label).or_insert_with(|| is_unknown(&requirements, label)) {
            let written = excerpt(&cx.text[mention.span]);
            let message =
                format!("{file} has no requirement {written}; correct the label or declare it there");
            report.add(mention.span, message).offer_with(|| change_to_nearest(cx, &requirements, mention));
        }
    }
}

fn is_unknown(requirements: &Requirements, label: Label) -> bool {
    label.kind != "RISK"
        && requirements.find(label).is_none()
        && requirements.of_kind(label.kind).iter().any(|declaration| declaration.defined)
}

fn change_to_nearest(cx: &Cx, requirements: &Requirements, unknown: Mention) -> Option<Action> {
    let declared = requirements.of_kind(unknown.label.kind);
    let labels = declared.iter().map(|declaration| requirements.spelling(declaration));
    let label = nearest(&cx.text[unknown.span], labels)?;
    Some(Action::new(format!("Change to {label}"), vec![Edit::replace(unknown.span, label)]))
}
