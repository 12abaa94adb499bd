//! Missing fields and wrong counters wait while the user types.

use serde_json::{Value, json};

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
