//! Each rule is held to its example, and the rule reference to the rules.

use std::fs;

use super::fixture::{Fixture, file};
use crate::analysis::check;
use crate::cli::explain;
use crate::compare;
use crate::dialects::{self, UsedRule};
use crate::model::checks::{Approvals, CheckState};
use crate::model::{Cause, Cx, Earlier, RuleInfo};
use crate::rules::{EARLIER, EARLIER_PATH, LOADED, ON_DISK, OVERWRITTEN, PROJECT_CHECK};

fn text_beside(rule: &RuleInfo, path: &str) -> Option<&'static str> {
    let (_, text) = rule.example_in.beside.iter().find(|(other, _)| *other == path)?;
    Some(text)
}

/// The files of a rule's example, with `text` as the one that is checked.
pub fn example(rule: &RuleInfo, text: &str) -> Fixture {
    let mut fixture = file(rule.example_in.path, text);
    for &(path, text) in rule.example_in.beside {
        let is_no_file = [EARLIER, EARLIER_PATH, LOADED, ON_DISK, OVERWRITTEN, PROJECT_CHECK].contains(&path);
        if !is_no_file {
            fixture = fixture.with(path, text);
        }
    }
    match [LOADED, ON_DISK, OVERWRITTEN].map(|path| text_beside(rule, path)) {
        [Some(loaded), Some(on_disk), _] => fixture.as_buffer(loaded, on_disk),
        [Some(loaded), _, Some(overwritten)] => fixture.lacking(Cause::Overwritten, loaded, overwritten),
        _ => fixture,
    }
}

fn reports(rule: &RuleInfo, text: &str) -> bool {
    let earlier_text = text_beside(rule, EARLIER).unwrap_or(text);
    let earlier = match text_beside(rule, EARLIER_PATH) {
        Some(path) => file(path, earlier_text),
        None => example(rule, earlier_text),
    };
    let verify = Vec::from_iter(text_beside(rule, PROJECT_CHECK).map(String::from));
    let approvals = Approvals { verify, allow: Vec::new() };
    let due_check =
        |_: &Cx, _| Some(CheckState { check: approvals.checks(&[]).into_iter().next()?, last_run: None });
    let findings = earlier.cx(|old| {
        example(rule, text).cx(|cx| {
            let earlier = Earlier { due_check: Some(&due_check), ..compare::between(*old, cx) };
            check::findings(&Cx { earlier: Some(&earlier), ..*cx })
        })
    });
    findings.iter().any(|finding| finding.rule.is(rule))
}

#[test]
fn each_rule_reports_its_bad_example_and_not_its_good_one() {
    for UsedRule { rule, .. } in dialects::rules() {
        assert!(reports(rule, rule.bad), "{} passes its bad example", rule.name);
        assert!(!reports(rule, rule.good), "{} reports its good example", rule.name);
    }
}

#[test]
fn a_safe_fix_mends_its_example() {
    let mut mended = Vec::new();
    for UsedRule { rule, .. } in dialects::rules() {
        if example(rule, rule.bad).fixed() == rule.good {
            mended.push(rule.name);
        }
    }
    assert_eq!(
        mended,
        [
            "empty-progress",
            "hybrid-marker",
            "invisible-to-loop",
            "malformed-marker",
            "statistics-drift",
            "wrong-total"
        ]
    );
}

const REFERENCE_HEAD: &str = "# Rules\n\n\
    Each finding names its rule, as in `error[unknown-dependency]`. Look that name up here to see what is wrong and \
    how to fix it,\nor print its section in a terminal:\n\n\
    ```sh\nplanls explain unknown-dependency\n```\n\n\
    [Configuration](configuration.md) changes a rule's level or silences it.\n\n\
    <!-- `UPDATE_DOCS=1 cargo test --lib rule_reference` generates this file from the rules. -->\n\n\
    | Rule | Reports |\n\
    |---|---|\n";

fn rule_reference() -> String {
    let mut index = String::new();
    let mut pages = String::new();
    for namesakes in dialects::rules().chunk_by(|one, other| one.rule.name == other.rule.name) {
        let rule = namesakes[0].rule;
        index += &format!("| [{0}](#{0}) | {1} |\n", rule.name, rule.summary());
        pages += &format!("\n{}", explain::page(namesakes));
    }
    format!("{REFERENCE_HEAD}{index}{pages}")
}

#[test]
fn the_rule_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    let reference = rule_reference();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, &reference).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(stored == reference, "run UPDATE_DOCS=1 cargo test --lib rule_reference");
}
