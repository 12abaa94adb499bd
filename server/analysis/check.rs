use super::ignore::Ignores;
use crate::model::{Cx, Finding, Rule};
use crate::rules::{merge_conflict, shifted_dependency, unreadable_file, vanished_task};

/// The findings of these rules, at their configured levels.
pub fn only(cx: &Cx, rules: &[&'static Rule]) -> Vec<Finding> {
    let mut all = Vec::new();
    for rule in rules {
        let level = cx.facts.settings.severities.get(rule.name).copied();
        let mut found = if level == Some(None) { Vec::new() } else { rule.run(cx) };
        found.iter_mut().for_each(|finding| finding.severity = level.flatten().unwrap_or(finding.severity));
        all.append(&mut found);
    }
    all
}

/// The findings in the viewed file, in the order of their places.
pub fn findings(cx: &Cx) -> Vec<Finding> {
    let run = |rules: &[&'static Rule]| only(cx, rules);
    let dialect = cx.place.dialect;
    // What follows from a file that can't be read, or from a conflict, is no fault of its own.
    let mut findings = if !unreadable_file::RULE.run(cx).is_empty() {
        return run(&[&unreadable_file::RULE]);
    } else if !cx.views_main() {
        run(&dialect.companion_rules())
    } else if !cx.plan.conflicts.is_empty() {
        run(&[&merge_conflict::RULE])
    } else {
        run(&[dialect.rules(), vec![&vanished_task::RULE, &shifted_dependency::RULE]].concat())
    };
    if !findings.is_empty() && cx.viewed.is_markdown() {
        let ignores = Ignores::of(cx);
        findings.retain(|finding| !ignores.silences(finding));
    }
    for finding in &mut findings {
        let is_protected = |offset: usize| cx.plan.protected.iter().any(|span| span.contains(offset));
        finding.safe_fix.take_if(|fix| {
            fix.edits.iter().any(|edit| is_protected(edit.span.start) && !edit.span.is_empty())
        });
    }
    findings.sort_by_key(|finding| (finding.span.start, finding.severity, finding.rule.name));
    findings
}
