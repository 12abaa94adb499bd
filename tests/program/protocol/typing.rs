//! Enter accepts a completion, so no list is open where a person ends the line.

use serde_json::json;

use super::serve;
use crate::support::client::{full_capabilities, range};
use crate::support::{Project, each};

const TASKS: &str = "plans/note-search/tasks.md";
const TRIGGERS: [char; 4] = ['[', '*', '-', '.'];

/// Types in place of the last dependency of the demo, asking as an editor does: at a trigger, and at
/// each key while a list is open. Returns the list that is open in the end.
fn list_after_typing(line: &str) -> Vec<String> {
    let project = Project::demo();
    let mut client = serve(&project, false, full_capabilities());
    client.open(TASKS, &project.read(TASKS));
    let row = 17;
    client.change(TASKS, 2, range((row, 0), (row, 999)), "");
    let mut list = Vec::new();
    for (column, key) in (0..).zip(line.chars()) {
        let cursor = range((row, column), (row, column));
        client.change(TASKS, 3 + column as i64, cursor, &key.to_string());
        let mut params = client.params(TASKS, (row, column + 1));
        if TRIGGERS.contains(&key) {
            params["context"] = json!({ "triggerKind": 2, "triggerCharacter": key });
        } else if list.is_empty() {
            continue;
        } else {
            params["context"] = json!({ "triggerKind": 3 });
        }
        let answer = client.request("textDocument/completion", params);
        list.clear();
        if !answer.is_null() {
            assert_eq!(answer["isIncomplete"], true, "the editor would not ask again");
            list.extend(each(&answer["items"], "label").into_iter().map(String::from));
        }
    }
    list
}

#[test]
fn rulers_bullets_and_whole_words_leave_no_list_open() {
    for line in [
        "-",
        "--",
        "---",
        "***",
        "- [ ]",
        "- A sentence.",
        "  - **Notes**",
        "  - **Depends on**: Task 1.2",
        "  - **Depends on**: Task 1.2.",
        "  - **Requirements**: FR-1",
    ] {
        assert_eq!(list_after_typing(line), [""; 0], "{line}");
    }
}

#[test]
fn the_start_of_a_reference_opens_its_list() {
    assert_eq!(list_after_typing("  - **Depends on**: Task 1."), ["1.1", "1.2"]);
    assert_eq!(list_after_typing("  - **Requirements**: FR-"), ["FR-1", "FR-2", "FR-3"]);
}
