//! Each rule is held to its example, and the rule reference to the rules.

use super::fixture::{Fixture, file};
use crate::dialects::{self, UsedRule};
use crate::model::RuleInfo;
use crate::rules::EARLIER;

pub fn example(rule: &RuleInfo, text: &str) -> Fixture {
    let others = rule.example.beside.iter().filter(|(path, _)| *path != EARLIER);
    others.fold(file(rule.example.path, text), |fixture, (path, text)| fixture.with(path, text))
}

fn reports(rule: &RuleInfo, text: &str) -> bool {
    let earlier =
        rule.example.beside.iter().find(|(path, _)| *path == EARLIER).map_or(text, |(_, earlier)| earlier);
    example(rule, text).findings_since(earlier).iter().any(|finding| std::ptr::eq(finding.rule, rule))
}

#[test]
fn each_rule_reports_its_bad_example_and_not_its_good_one() {
    let wrong = |UsedRule { rule, .. }: &UsedRule| {
        (!reports(rule, rule.example.bad) || reports(rule, rule.example.good)).then_some(rule.name)
    };
    assert_eq!(dialects::rules().iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_safe_fix_mends_its_example() {
    let fixed = dialects::rules()
        .into_iter()
        .map(|UsedRule { rule, .. }| (rule, example(rule, rule.example.bad).fixed()));
    let mended: Vec<&str> =
        fixed.filter(|(rule, fixed)| fixed == rule.example.good).map(|(rule, _)| rule.name).collect();
    assert_eq!(
        mended,
        ["empty-progress", "hybrid-marker", "invisible-to-loop", "malformed-marker", "statistics-drift"]
    );
}

#[test]
fn the_rule_reference_is_current() {
    let rules = dialects::rules();
    let by_name = || rules.chunk_by(|a, b| a.rule.name == b.rule.name);
    let index: String = by_name()
        .map(|same| format!("| [{0}](#{0}) | {1} |\n", same[0].rule.name, same[0].rule.summary()))
        .collect();
    let pages: Vec<String> = by_name().map(crate::cli::explain::page).collect();
    let reference = format!(
        "# Rules\n\n`planls explain RULE` prints the same pages. [Configuration](configuration.md) changes a rule's level or silences it.\n\
         This file is generated from the rules by `UPDATE_DOCS=1 cargo test --lib rule_reference`.\n\n| Rule | Reports |\n|---|---|\n{index}\n{}",
        pages.join("\n")
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &reference).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == reference,
        "run UPDATE_DOCS=1 cargo test --lib rule_reference"
    );
}
