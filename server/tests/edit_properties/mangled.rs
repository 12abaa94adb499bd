//! The invariants are given results that planls must never produce, and have to object.

use super::request::{Change, Request};
use super::{blocks, words};

const PLAN: &str = "\
# Plan

The table lists 3 of 4 journal entries (none) [x].

## Next

- [BLOCKED:P1:sellable] Index the external notes [P1] first
  - Ask Ann
- [x] Rank the hits
  - Ask Bob

## Later

- [ ] Ship
";

/// What `verb` on the first item would give, if it replaced each old text by a new one.
fn change(verb: &str, replacements: &[(&str, &str)]) -> Change {
    let mut after = PLAN.to_owned();
    for (old, new) in replacements {
        assert!(after.contains(old), "{old}");
        after = after.replacen(old, new, 1);
    }
    let cursor = PLAN.find("Index").unwrap();
    let request = Request { path: "fix_plan.md".into(), text: PLAN.into(), cursor, verb: verb.into() };
    Change { request, after, archived: String::new() }
}

fn lost(verb: &str, old: &str, new: &str) -> Vec<String> {
    words::lost(&change(verb, &[(old, new)]))
}

fn disturbed(verb: &str, replacements: &[(&str, &str)]) -> String {
    blocks::first_disturbed(&change(verb, replacements)).unwrap_or_default()
}

#[test]
fn a_right_result_passes() {
    let done = change("done", &[("[BLOCKED:P1:sellable]", "[x]"), ("first", "first (sellable)")]);
    assert_eq!(words::lost(&done), [""; 0]);
    assert_eq!(blocks::first_disturbed(&done), None);
}

#[test]
fn a_word_of_prose_is_missed_even_where_it_looks_like_notation() {
    assert_eq!(lost("done", "The table lists", "The lists"), ["table"]);
    assert_eq!(lost("done", "journal ", ""), ["journal"]);
    assert_eq!(lost("done", "3 of", "5 of"), ["3"]);
    assert_eq!(lost("done", " (none)", ""), ["none"]);
    assert_eq!(lost("done", "the external notes", "the notes"), ["external"]);
    assert_eq!(lost("done", "[BLOCKED:P1:sellable]", "[x]"), ["sellable"]);
    assert_eq!(lost("done", "Ask Ann", "AskAnn"), ["Ann", "Ask"]);
}

#[test]
fn only_the_verb_that_drops_details_may_drop_them_and_only_its_own() {
    assert_eq!(lost("done --one-line", "  - Ask Ann\n", ""), [""; 0]);
    assert_eq!(lost("done", "  - Ask Ann\n", ""), ["Ann", "Ask"]);
    assert_eq!(lost("done --one-line", "Bob", ""), ["Bob"]);
}

#[test]
fn a_neighbour_must_keep_its_box_its_details_and_its_place() {
    assert_eq!(disturbed("done", &[("[ ] Ship", "[x] Ship")]), "item > [ ] Ship");
    assert_eq!(disturbed("done", &[("  - Ask Bob", "- Ask Bob")]), "item > item > Ask Bob");
    assert_eq!(disturbed("add", &[("  - Ask Bob", "- [ ] New\n  - Ask Bob")]), "item > item > Ask Bob");
    assert_eq!(disturbed("done", &[("- [ ] Ship", "## Completed\n- [ ] Ship")]), "item > [ ] Ship");
    assert_eq!(disturbed("done", &[("Bob\n\n## Later\n", "Bob\nLater\n")]), "item > item > Ask Bob");
}

#[test]
fn the_task_itself_must_keep_its_title_and_take_its_details_along() {
    let title = "[BLOCKED:P1:sellable] Index the external notes [P1] first";
    assert_eq!(disturbed("priority", &[("[P1] first", "[P0] first")]), format!("item > {title}"));
    let line = format!("- {title}\n");
    let moved = [(line.as_str(), "- [ ] New\n"), ("Ship\n", &format!("Ship\n{line}"))];
    assert_eq!(disturbed("move", &moved), "item > item > Ask Ann");
}

#[test]
fn a_verb_that_is_not_listed_may_change_nothing() {
    assert_eq!(lost("new-verb", "[BLOCKED:P1:", "[:P1:"), ["BLOCKED"]);
}

#[test]
fn the_invariants_import_nothing_from_the_product() {
    let sources = [
        include_str!("blocks.rs"),
        include_str!("grammar.rs"),
        include_str!("leeway.rs"),
        include_str!("request.rs"),
        include_str!("subject.rs"),
        include_str!("words.rs"),
    ];
    for source in sources {
        assert!(!source.contains("crate::") && !source.contains("super::super"), "{source}");
    }
}
