//! Runs the rules.

use super::ignore::Ignores;
use crate::model::{Action, BoundRule, Cx, Finding, Report, Rule, SafeFix, Severity};
use crate::rules::{
    COMPARISONS, changed_on_disk, merge_conflict, other_plans, overwritten_work, unreadable_file,
};
use crate::text::Span;

/// The findings in the viewed file, in the order of their places.
pub fn findings(cx: &Cx) -> Vec<Finding> {
    findings_down_to(cx, Severity::Hint)
}

/// Only the errors and warnings. The milder rules are not run, and so ask git nothing.
pub fn faults(cx: &Cx) -> Vec<Finding> {
    let mut findings = findings_down_to(cx, Severity::Warning);
    findings.retain(|finding| finding.severity <= Severity::Warning);
    findings
}

fn findings_down_to(cx: &Cx, mildest: Severity) -> Vec<Finding> {
    // What follows from a file that can't be read is no fault of its own.
    if !unreadable_file::RULE.run(cx).is_empty() {
        return only(cx, &unreadable_file::RULE);
    }
    let mut findings = Vec::new();
    for rule in applicable_rules(cx) {
        let configured = cx.facts.settings.severity_of(rule.info.name);
        if configured.unwrap_or(rule.info.severity) <= mildest {
            findings.append(&mut run(cx, &rule));
        }
    }
    if !findings.is_empty() && cx.viewed.is_markdown() {
        let ignores = Ignores::of(cx);
        findings.retain(|finding| !ignores.silences(finding));
    }
    for finding in &mut findings {
        if finding.safe_fix.as_ref().is_some_and(|fix| changes_protected_text(cx, fix)) {
            finding.safe_fix = None;
        }
    }
    findings.sort_by_key(|finding| (finding.span.start, finding.severity, finding.rule.name));
    findings
}

/// The findings of one rule, at its configured level.
pub fn only(cx: &Cx, rule: &'static Rule) -> Vec<Finding> {
    run(cx, &rule.into())
}

/// The remedies of each of `findings`, besides its safe fix. Their rules run again to search for them.
pub fn offers(cx: &Cx, findings: &[&Finding]) -> Vec<Vec<Action>> {
    let mut offers = vec![Vec::new(); findings.len()];
    for rule in applicable_rules(cx) {
        let own = findings.iter().filter(|finding| finding.rule.is(rule.info));
        let spans: Vec<Span> = own.map(|finding| finding.span).collect();
        if spans.is_empty() {
            continue;
        }
        let mut searched = Report::collect(rule.info, &spans, |report| (rule.check)(cx, report));
        searched.retain(|finding| finding.offers.is_some());
        for (finding, remedies) in findings.iter().zip(&mut offers) {
            if finding.rule.is(rule.info)
                && let Some(same) = searched.iter().position(|other| other.span == finding.span)
            {
                *remedies = searched.remove(same).offers.unwrap_or_default();
            }
        }
    }
    offers
}

fn applicable_rules(cx: &Cx) -> Vec<BoundRule> {
    if !cx.views_main() {
        return cx.place.dialect.companion_rules.iter().map(|&rule| rule.into()).collect();
    }
    // What follows from a conflict is no fault of its own.
    let mut rules = vec![BoundRule::from(&changed_on_disk::RULE), BoundRule::from(&overwritten_work::RULE)];
    if !cx.plan.conflicts.is_empty() {
        rules.push(BoundRule::from(&merge_conflict::RULE));
        return rules;
    }
    rules.extend_from_slice(cx.rules);
    rules.extend(other_plans::RULES.iter().chain(COMPARISONS).map(|&rule| BoundRule::from(rule)));
    rules
}

fn run(cx: &Cx, rule: &BoundRule) -> Vec<Finding> {
    if cx.facts.settings.is_off(rule.info.name) {
        return Vec::new();
    }
    let mut findings = Report::collect(rule.info, &[], |report| (rule.check)(cx, report));
    let configured = cx.facts.settings.severity_of(rule.info.name);
    for finding in &mut findings {
        finding.severity = configured.unwrap_or(finding.severity);
        if cx.place.is_plain_file {
            finding.severity = finding.severity.max(Severity::Info);
        }
    }
    findings
}

fn changes_protected_text(cx: &Cx, fix: &SafeFix) -> bool {
    let is_protected = |offset: usize| cx.plan.protected.iter().any(|span| span.contains(offset));
    fix.edits.iter().any(|edit| !edit.span.is_empty() && is_protected(edit.span.start))
}
