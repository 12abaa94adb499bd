//! Enter accepts a completion, so no list is open where a person ends the line.

use serde_json::{Value, json};

use super::editing;
use crate::support::client::range;
use crate::support::{Project, each};

const LIFECYCLE: &str = "plans/note-search/tasks.md";
const TRACKER: &str = "fix_plan.md";
const KIRO: &str = ".kiro/specs/k/tasks.md";
const SPEC_KIT: &str = "specs/001-s/tasks.md";

/// When an editor asks for a list.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Asks {
    /// At a trigger, and at each letter or digit while a list is open, as VS Code does. Other keys narrow its list.
    AtTriggers,
    /// Also at every letter or digit, as Helix and the plugins of Neovim do.
    AtEveryWord,
}

fn project() -> Project {
    let project = Project::demo();
    project.write(KIRO, "- [ ] 1. A\n  - [ ] 1.1 B\n- [ ] 2. C\n");
    project.write(".kiro/specs/k/requirements.md", "### Requirement 1\n1. WHEN a\n2. WHEN b\n");
    project.write(SPEC_KIT, "## Phase 1\n- [ ] T001 A\n- [ ] T002 B\n");
    project
}

/// Types each line at the end of the plan. Returns the list that is open behind each.
fn lists_after_typing(path: &str, asks: Asks, lines: &[&str]) -> Vec<Vec<String>> {
    let project = project();
    let text = project.read(path);
    let mut client = editing(&project, path, &text);
    let triggers = client.capabilities["completionProvider"]["triggerCharacters"].clone();
    let row = text.lines().count() as u64;
    let mut versions = 2..;
    let mut lists = Vec::new();
    for line in lines {
        client.change(path, versions.next().unwrap(), range((row, 0), (row, 999)), "");
        let mut items: Vec<Value> = Vec::new();
        for (column, key) in (0..).zip(line.chars()) {
            client.change(
                path,
                versions.next().unwrap(),
                range((row, column), (row, column)),
                &key.to_string(),
            );
            let mut params = client.params(path, (row, column + 1));
            if triggers.as_array().unwrap().contains(&json!(key)) {
                params["context"] = json!({ "triggerKind": 2, "triggerCharacter": key });
            } else if key.is_alphanumeric() && !items.is_empty() {
                params["context"] = json!({ "triggerKind": 3 });
            } else if !key.is_alphanumeric() || asks == Asks::AtTriggers {
                items.retain(|item| fits(item, &line[..=column as usize]));
                continue;
            }
            let answer = client.request("textDocument/completion", params);
            assert!(answer.is_null() || answer["isIncomplete"] == true, "the editor would not ask again");
            items = answer["items"].as_array().cloned().unwrap_or_default();
            items.retain(|item| fits(item, &line[..=column as usize]));
        }
        lists.push(each(&items.into(), "label").into_iter().map(String::from).collect());
    }
    lists
}

/// An editor keeps an entry that has the typed characters in their order.
fn fits(item: &Value, line: &str) -> bool {
    let start = item["textEdit"]["range"]["start"]["character"].as_u64().unwrap() as usize;
    let filter = item["filterText"].as_str().unwrap().to_lowercase();
    let mut rest = filter.chars();
    line[start..].to_lowercase().chars().all(|typed| rest.any(|own| own == typed))
}

fn leave_no_list_open(path: &str, lines: &[&str]) {
    for asks in [Asks::AtTriggers, Asks::AtEveryWord] {
        for (line, list) in lines.iter().zip(lists_after_typing(path, asks, lines)) {
            assert_eq!(list, [""; 0], "{line} ({asks:?})");
        }
    }
}

#[test]
fn rulers_bullets_and_closed_brackets_leave_no_list_open() {
    let anywhere = ["-", "--", "---", "***", "- [ ]", "- [x]", "  - [ ]", "- A sentence.", "  - **Notes**"];
    for path in [LIFECYCLE, TRACKER, KIRO, SPEC_KIT] {
        leave_no_list_open(path, &anywhere);
    }
    leave_no_list_open(LIFECYCLE, &["- [ ] **A** [P1] [M]", "- [ ] **A** `[P1]` `[M]`", "- [ ] See [s]"]);
    leave_no_list_open(TRACKER, &["- [BLOCKED:P1:external]", "- [REPEAT]"]);
    leave_no_list_open(SPEC_KIT, &["- [ ] T003 [P]", "- [ ] T003 [P] [US1]"]);
}

#[test]
fn whole_references_leave_no_list_open() {
    let lifecycle = [
        "  - **Depends on**: Task 1.2",
        "  - **Depends on**: Task 1.2.",
        "  - **Depends on**: None",
        "  - **Requirements**: FR-1",
        "  - **Requirements**: FR-1.",
    ];
    leave_no_list_open(LIFECYCLE, &lifecycle);
    leave_no_list_open(
        KIRO,
        &["  - _Depends: 1", "  - Depends: 1.", "  - Requirements: 1.", "  - _Requirements: 1.1_"],
    );
    leave_no_list_open(SPEC_KIT, &["- [ ] T003 C (depends on T001", "- [ ] T003 C (depends on T001)"]);
}

#[test]
fn a_sentence_that_ends_like_the_start_of_a_reference_leaves_no_list_open() {
    let lifecycle = [
        "  - **Depends on**: All tasks in Phase 1",
        "  - **Depends on**: All tasks in Phase 1.",
        "  - **Depends on**: the release of version 1.",
        "  - **Requirements**: those of plan F",
        "  - **Notes**: Only sold in the US",
        "  - **Notes**: Only sold in the US.",
    ];
    leave_no_list_open(LIFECYCLE, &lifecycle);
    leave_no_list_open(KIRO, &["  - Meet the requirements: see section 1."]);
}

#[test]
fn the_start_of_a_reference_or_tag_opens_its_list() {
    let list = |path, line| lists_after_typing(path, Asks::AtTriggers, &[line]).remove(0);
    assert_eq!(list(LIFECYCLE, "  - **Depends on**: Task 1."), ["1.1", "1.2", "1.3"]);
    assert_eq!(list(LIFECYCLE, "  - **Depends on**: 1.1, 1."), ["1.2", "1.3"]);
    assert_eq!(list(LIFECYCLE, "  - **Requirements**: FR-"), ["FR-1", "FR-2", "FR-3"]);
    assert_eq!(list(LIFECYCLE, "  - **Notes**: as in US-"), ["US-1"]);
    assert_eq!(list(LIFECYCLE, "- [ ] **A** `[P"), ["[P0]", "[P1]", "[P2]"]);
    assert_eq!(list(TRACKER, "- [BLOCKED:P1:ext"), ["[BLOCKED:P1:external]"]);
    assert_eq!(list(KIRO, "  - _Requirements: 1."), ["1.1", "1.2"]);
}
