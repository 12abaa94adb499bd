//! The findings that typing brings wait until the user has left the task, and no others do.

use serde_json::{Value, json};

use super::keyboard::{AFTER_DELAY, BY_HAND, Keyboard, ON_FOCUS_CHANGE};
use super::serve;
use crate::support::client::{Client, full_capabilities, range};
use crate::support::{Project, each};

const TRACKER: &str = "fix_plan.md";
const ITEMS: &str = "## Progress\n\n- [ ] Retry\n  - **Why**: a\n  - **How to apply**: b\n\n## Completed\n";
const LIST: &str = "plans/p/tasks.md";
const TASKS: &str = "## Phase 1 (0/2 tasks complete)\n\n- [ ] **Index**\n- [ ] **Rank**\n";

fn opened(path: &str, text: &str) -> (Project, Client) {
    let project = Project::new(&[(path, text), ("plans/p/prd.md", "# PRD\n")]);
    let mut client = serve(&project, false, full_capabilities());
    client.open(path, text);
    client.diagnostics(path, 1);
    (project, client)
}

fn typing_an_item() -> (Project, Client) {
    let (project, mut client) = opened(TRACKER, ITEMS);
    client.change(TRACKER, 2, range((4, 23), (4, 23)), "\n- [ ] Trim the log");
    assert_eq!(client.diagnostics(TRACKER, 2), json!([]));
    (project, client)
}

fn counts_are_wrong(diagnostics: &Value) -> bool {
    each(diagnostics, "code").contains(&"statistics-drift")
}

#[test]
fn an_item_is_left_alone_while_its_lines_are_typed() {
    let (_project, mut client) = typing_an_item();
    let mut end = (5, 18);
    for (version, text) in (3..).zip(["\n", "  ", "-", " **Why**: ", "c"]) {
        client.change(TRACKER, version, range(end, end), text);
        end = if text == "\n" { (end.0 + 1, 0) } else { (end.0, end.1 + text.len() as u64) };
        client.notify("planls/cursor", client.params(TRACKER, end));
        assert_eq!(client.diagnostics(TRACKER, version), json!([]), "{text}");
    }
    client.change(TRACKER, 8, range((2, 11), (2, 11)), " uploads");
    assert_eq!(each(&client.diagnostics(TRACKER, 8), "code"), ["missing-field"]);
}

#[test]
fn any_sign_that_the_cursor_has_left_shows_the_warning() {
    let signs: [fn(&mut Client); 5] = [
        |client| client.notify("planls/cursor", client.params(TRACKER, (2, 0))),
        |client| client.notify("planls/cursor", json!({})),
        |client| client.notify("textDocument/didSave", client.params(TRACKER, (0, 0))),
        |client| _ = client.ask("codeAction", TRACKER, (2, 0)),
        |client| _ = client.ask("documentHighlight", TRACKER, (2, 0)),
    ];
    for sign in signs {
        let (_project, mut client) = typing_an_item();
        sign(&mut client);
        client.expect_rules(TRACKER, &["missing-field"]);
    }
}

#[test]
fn a_counter_waits_for_the_cursor_and_then_stays() {
    let (_project, mut client) = opened(LIST, TASKS);
    client.change(LIST, 2, range((2, 3), (2, 4)), "x");
    assert!(!counts_are_wrong(&client.diagnostics(LIST, 2)));
    client.notify("planls/cursor", client.params(LIST, (3, 0)));
    client.published(LIST, |params| counts_are_wrong(&params["diagnostics"]));
    client.change(LIST, 3, range((3, 12), (3, 12)), "s");
    assert!(counts_are_wrong(&client.diagnostics(LIST, 3)));
}

#[test]
fn a_reload_is_no_typing() {
    let (project, mut client) = opened(LIST, TASKS);
    project.write(LIST, TASKS.replacen("[ ]", "[x]", 1));
    client.change(LIST, 2, range((2, 3), (2, 4)), "x");
    assert!(counts_are_wrong(&client.diagnostics(LIST, 2)));
}

const PRD: &str = "plans/p/prd.md";
const LABELS: &str = "# PRD\n\n- **FR-1**: Find$0\n";
const CITING: &str = "# Tasks\n\n- [ ] **Index**\n  - **Requirements**: FR-1\n- [ ] **Rank**\n  - **Requirements**: FR-1$0\n\n\
    - [ ] **Show**\n  - **Requirements**: FR-1\n";
const SHORT_TASKS: (&str, &str) = ("planls.toml", "[rules]\nmissing-field = \"off\"\n");
const NOTHING: [[&str; 0]; 1] = [[]];

fn in_plan(plan: &str) -> Keyboard {
    Keyboard::open(&[(LIST, plan), (PRD, &LABELS.replace("$0", "")), SHORT_TASKS])
}

fn with_a_waiting_fault() -> Keyboard {
    let mut keyboard = in_plan(CITING);
    assert_eq!(keyboard.types(", FR-9"), NOTHING);
    keyboard
}

#[test]
fn only_a_save_by_hand_ends_the_wait() {
    let mut keyboard = with_a_waiting_fault();
    assert_eq!(keyboard.saves(AFTER_DELAY), NOTHING);
    assert_eq!(keyboard.saves(ON_FOCUS_CHANGE), NOTHING);
    keyboard.saves(BY_HAND);
    assert_eq!(keyboard.seen().pop().unwrap(), ["unknown-requirement"]);
}

#[test]
fn a_request_for_another_place_is_no_move_where_the_editor_reports_its_cursor() {
    let mut keyboard = with_a_waiting_fault();
    keyboard.goes_behind("Rank");
    keyboard.client.ask("codeAction", LIST, (0, 0));
    assert_eq!(keyboard.seen(), NOTHING);
}

#[test]
fn starting_the_next_task_shows_the_findings_of_the_last() {
    let mut keyboard = with_a_waiting_fault();
    assert_eq!(keyboard.types("\n"), NOTHING);
    keyboard.types("- ");
    assert_eq!(keyboard.types("[ ] **Sort**"), [["unknown-requirement"]]);
}

#[test]
fn a_finding_on_the_typed_task_stays_until_it_is_fixed_and_does_not_come_back() {
    let mut keyboard = in_plan(&CITING.replace("FR-1$0", "FR-7$0"));
    keyboard.goes_behind("**Rank");
    assert_eq!(keyboard.types(" hits"), [["unknown-requirement"]]);
    keyboard.goes_behind("FR-7");
    keyboard.types("\x08");
    assert_eq!(keyboard.types("19"), NOTHING);
}

#[test]
fn an_open_fence_hides_no_finding_below_it() {
    let mut keyboard = in_plan(
        "# Tasks\n\n- [ ] **Index**\n  - **Requirements**: FR-1\n\n$0\n\n- [ ] **Show**\n  - **Requirements**: FR-7\n",
    );
    assert_eq!(keyboard.types("```sh"), [["unknown-requirement"]]);
}

#[test]
fn a_finding_elsewhere_goes_as_soon_as_sound_text_fixes_it() {
    let mut keyboard = Keyboard::open(&[
        (LIST, CITING),
        (PRD, "# PRD\n\n- **FR-1**: Find\n- **FR-2**: Rank\n"),
        SHORT_TASKS,
    ]);
    assert_eq!(keyboard.seen(), [["unreferenced-requirement"]]);
    keyboard.types(", FR-");
    assert_eq!(keyboard.types("2").pop().unwrap(), [""; 0]);
}

#[test]
fn an_agents_fault_shows_after_a_reload_while_the_typed_one_waits() {
    let mut keyboard = with_a_waiting_fault();
    keyboard.saves(AFTER_DELAY);
    let written = keyboard.text.replace("[ ] **Index", "[?] **Index") + "\nA note.\n";
    keyboard.project.write(LIST, &written);
    keyboard.is_given(&written);
    assert_eq!(keyboard.seen().pop().unwrap(), ["unknown-status-marker"]);
    assert_eq!(keyboard.types("9").pop().unwrap(), ["unknown-status-marker"]);
    keyboard.goes_behind("# Tasks");
    keyboard.client.expect_rules(LIST, &["unknown-status-marker", "unknown-requirement"]);
}

#[test]
fn an_agents_write_to_the_typed_task_is_reported_and_its_merge_ends_no_wait() {
    let mut keyboard = with_a_waiting_fault();
    keyboard.project.write(LIST, CITING.replace("$0", "").replace("[ ] **Rank", "[x] **Rank"));
    keyboard.client.expect_rules(LIST, &["changed-on-disk"]);
    keyboard.saves(AFTER_DELAY);
    assert!(keyboard.text.contains("[x] **Rank") && keyboard.text.contains("FR-9"));
    assert_eq!(keyboard.seen().pop().unwrap(), [""; 0]);
}

#[test]
fn an_agents_write_to_another_file_shows_at_once() {
    let mut keyboard = with_a_waiting_fault();
    keyboard.project.write(PRD, "# PRD\n\n- **FR-1**: Find\n- **FR-2**: Rank\n");
    keyboard.client.expect_rules(LIST, &["unreferenced-requirement"]);
}

#[test]
fn a_half_typed_label_upsets_no_other_file_whether_that_is_open_or_not() {
    const CHECKED_LAST: &str = "work/fix_plan.md";
    let plan = CITING.replace("$0", "");
    for is_open in [false, true] {
        let mut keyboard = Keyboard::open(&[
            (PRD, &LABELS.replace("$0", "\n$0")),
            (LIST, &plan),
            (CHECKED_LAST, "- [?] a\n"),
            SHORT_TASKS,
        ]);
        keyboard.client.expect_rules(CHECKED_LAST, &["unknown-status-marker"]);
        if is_open {
            keyboard.client.open(LIST, &plan);
            keyboard.client.diagnostics(LIST, 1);
        }
        for key in "- **FR-2**: Rank".chars() {
            keyboard.press(key);
            keyboard.saves(AFTER_DELAY);
        }
        let uri = keyboard.client.uri(LIST);
        for message in keyboard.client.unread.iter().filter(|message| message["params"]["uri"] == uri) {
            assert_eq!(message["params"]["diagnostics"], json!([]));
        }
        keyboard.goes_behind("# PRD");
        keyboard.client.expect_rules(LIST, &["unreferenced-requirement"]);
    }
}
