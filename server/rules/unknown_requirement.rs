use super::{TASKS, WITH_PRD};
use crate::model::{Action, Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::{
    Edit,
    words::{excerpt, nearest},
};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "unknown-requirement",
        severity: Severity::Warning,
        explanation: "A task cites a requirement that `prd.md`, `spec.md` or `requirements.md` lacks. Where that \
        file declares no label of the same kind, nothing is reported.",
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
    let Some(requirements) = cx.behaviour.requirements(cx).filter(|found| found.source.path != cx.place.main)
    else {
        return;
    };
    let file = excerpt(&requirements.source.path.file_name().unwrap_or_default().to_string_lossy());
    let mut known = rustc_hash::FxHashMap::default();
    for mention in cx.plan.citations.iter().flat_map(|citation| citation.ends()) {
        let label = mention.label;
        let is_known = || {
            label.kind == "RISK"
                || requirements.find(label).is_some()
                || !requirements.of_kind(label.kind).iter().any(|found| found.defined)
        };
        if *known.entry(label).or_insert_with(is_known) {
            continue;
        }
        let message = format!(
            "{file} has no requirement {}; correct the label or declare it there",
            excerpt(&cx.text[mention.span])
        );
        report.add(mention.span, message).offer_with(|| {
            let requirements = cx.behaviour.requirements(cx)?;
            let labels = requirements.of_kind(label.kind).iter().map(|found| requirements.spelling(found));
            let closest = nearest(&cx.text[mention.span], labels)?;
            Some(Action::new(format!("Change to {closest}"), vec![Edit::replace(mention.span, closest)]))
        });
    }
}
