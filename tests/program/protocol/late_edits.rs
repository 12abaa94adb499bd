//! An edit that is chosen after another program has written the file finds its item again, or is refused.

use serde_json::{Value, json};

use super::serve;
use crate::support::Project;
use crate::support::client::{Client, edited, full_capabilities};

const FILE: &str = "tasks.md";

fn resolving_client(project: &Project) -> Client {
    let mut capabilities = full_capabilities();
    capabilities["textDocument"]["codeAction"]["dataSupport"] = true.into();
    capabilities["textDocument"]["codeAction"]["resolveSupport"] = json!({ "properties": ["edit"] });
    serve(project, false, capabilities)
}

/// Opens the menu on `line` of `before`, and chooses from it once the text is `meanwhile`.
/// `None` if that is refused with a message.
#[track_caller]
fn choose_late(before: &str, line: u64, id: &str, meanwhile: &str) -> Option<String> {
    let project = Project::new(&[]);
    let mut client = resolving_client(&project);
    client.open(FILE, before);
    let menu = client.ask("codeAction", FILE, (line, 0));
    let Some(action) = menu.as_array().unwrap().iter().find(|action| action["data"]["id"] == id) else {
        panic!("no {id} in {menu}")
    };
    assert_eq!(action.get("edit"), None, "VS Code would apply it as it is");
    client.change(FILE, 2, Value::Null, meanwhile);
    let resolved = client.request("codeAction/resolve", action.clone());
    let Some(edit) = resolved.get("edit") else {
        let message = client.wait_for_method("window/showMessage");
        assert!(message["params"]["message"].as_str().unwrap().contains("was not applied"), "{message}");
        return None;
    };
    assert_eq!(edit["documentChanges"][0]["textDocument"]["version"], 2);
    Some(edited(meanwhile, &edit["documentChanges"][0]["edits"]))
}

#[test]
fn an_action_follows_its_item() {
    let after = choose_late("- [ ] a\n- [ ] b\n", 1, "done", "- [ ] b\n## Later\n- [ ] a\n");
    assert_eq!(after.unwrap(), "- [x] b\n## Later\n- [ ] a\n");
}

#[test]
fn an_action_follows_an_item_whose_state_has_changed() {
    let after = choose_late("- [ ] a\n- [ ] b\n", 1, "done", "- [ ] new\n- [ ] a\n- [-] b\n");
    assert_eq!(after.unwrap(), "- [ ] new\n- [ ] a\n- [x] b\n");
}

#[test]
fn an_action_is_refused_where_its_item_is_gone_done_reworded_or_doubled() {
    for meanwhile in [
        "- [ ] a\n## Plan Drafts\n",
        "- [ ] a\n- [x] b\n",
        "- [ ] a\n- [ ] b, and more\n",
        "- [ ] a\n- [ ] b\n- [ ] b\n",
    ] {
        assert_eq!(choose_late("- [ ] a\n- [ ] b\n", 1, "done", meanwhile), None, "{meanwhile}");
    }
}

#[test]
fn an_action_does_not_pass_to_a_twin_of_its_item() {
    assert_eq!(choose_late("- [ ] test\n- [ ] test\n", 0, "done", "- [ ] test\n"), None);
}

#[test]
fn an_action_that_would_now_do_more_is_refused() {
    assert_eq!(choose_late("- [ ] a\n", 0, "done", "- [ ] a\n  - [ ] new part\n"), None);
}

#[test]
fn an_action_that_would_now_come_with_a_warning_is_refused() {
    let blocked = "- [ ] a (BLOCKED - no key)\n";
    assert_eq!(choose_late("- [ ] a\n- [ ] b\n", 1, "done", "- [ ] a\n- [!] b\n"), None);
    assert_eq!(choose_late(blocked, 0, "done", &format!("# Plan\n{blocked}")).unwrap(), "# Plan\n- [x] a\n");
}

#[test]
fn unblocking_does_not_reopen_an_item_that_was_finished_meanwhile() {
    assert_eq!(choose_late("- [!] a\n", 0, "reopen", "- [x] a\n"), None);
}

#[test]
fn a_fix_follows_its_finding_or_is_refused() {
    let before = "- [ ] a\n-[] b\n";
    let after = choose_late(before, 1, "fix", "# Plan\n\n- [ ] a\n-[] b\n");
    assert_eq!(after.unwrap(), "# Plan\n\n- [ ] a\n- [ ] b\n");
    assert_eq!(choose_late(before, 1, "fix", "- [ ] a\n- [x] b\n"), None);
}

#[test]
fn fix_all_mends_the_present_text() {
    let after = choose_late("- [ ] a\n-[] b\n", 1, "fix-all", "-[] c\n\n- [ ] a\n");
    assert_eq!(after.unwrap(), "- [ ] c\n\n- [ ] a\n");
}

#[test]
fn a_client_that_knows_only_commands_gets_the_present_edit() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, json!({}));
    client.open(FILE, "- [ ] a\n");
    let command = client.ask("codeAction", FILE, (0, 0))[0].take();
    let meanwhile = "- [ ] new\n- [ ] a\n";
    client.change(FILE, 2, Value::Null, meanwhile);
    client.request("workspace/executeCommand", command);
    let request = client.wait_for_method("workspace/applyEdit");
    let edits = &request["params"]["edit"]["changes"][client.uri(FILE)];
    assert_eq!(edited(meanwhile, edits), "- [ ] new\n- [x] a\n");
}

#[test]
fn a_rename_is_refused_where_another_id_has_taken_its_place() {
    let file = "specs/001-search/tasks.md";
    let before = "- [ ] T001 a\n- [ ] T002 b\n";
    let project = Project::new(&[(file, before), ("specs/001-search/spec.md", "# Search\n")]);
    let mut client = resolving_client(&project);
    client.open(file, before);
    assert!(client.ask("prepareRename", file, (1, 7)).is_object());
    client.change(file, 2, Value::Null, &format!("- [ ] T000 new\n{before}"));
    let mut params = client.params(file, (1, 7));
    params["newName"] = "T009".into();
    let id = client.send("textDocument/rename", params);
    assert_eq!(client.response(id)["error"]["message"], "The file changed meanwhile; start the rename again");
}
