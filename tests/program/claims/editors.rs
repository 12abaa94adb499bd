//! What an editor shows of the ledger, and what its actions put there.

use serde_json::{Value, json};

use super::*;
use crate::protocol::serve;
use crate::support::client::{Client, full_capabilities};

fn editor(project: &Project, sample: &Sample) -> Client {
    let mut client = serve(project, true, full_capabilities());
    client.open(sample.path, sample.text);
    client.diagnostics(sample.path, 1);
    client
}

/// Asks again whenever the server says that something has changed.
fn wait_for_hover(client: &mut Client, path: &str, words: &str) {
    while !client.ask("hover", path, (0, 16))["contents"]["value"].as_str().unwrap().contains(words) {
        client.wait_for_method("workspace/codeLens/refresh");
    }
}

fn action(client: &mut Client, path: &str, id: &str) -> Value {
    let actions = client.ask("codeAction", path, (0, 8));
    actions.as_array().unwrap().iter().find(|action| action["data"]["id"] == id).expect(id).clone()
}

fn run_command_of(client: &mut Client, action: &Value) {
    let command = &action["command"];
    client.request(
        "workspace/executeCommand",
        json!({ "command": command["command"], "arguments": command["arguments"] }),
    );
}

#[test]
fn hover_and_hints_follow_another_worktree_without_an_edit() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    let mut client = editor(&main, &SPEC_KIT);
    cart.run("claim T001 --as ann").exits(0);
    client.wait_for_method("workspace/codeLens/refresh");
    wait_for_hover(&mut client, SPEC_KIT.path, "claimed by ann until");
    let mut params = client.params(SPEC_KIT.path, (0, 0));
    params["range"]["end"]["line"] = json!(3);
    let hints = client.request("textDocument/inlayHint", params);
    assert_says(each(&hints, "label")[0], "claimed by ann on branch cart (");

    edit(&cart, SPEC_KIT.path, "[ ]", "[x]");
    wait_for_hover(&mut client, SPEC_KIT.path, "done on branch cart, not merged here");
}

#[test]
fn an_action_claims_and_releases_without_an_edit() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    let mut client = editor(&cart, &SPEC_KIT);
    let claim = action(&mut client, SPEC_KIT.path, "claim");
    assert_eq!((&claim["title"], &claim["edit"]), (&json!("Claim as me"), &Value::Null));
    run_command_of(&mut client, &claim);
    assert_eq!(active(&main), ["T001 Index  (active: me, on branch cart)"]);

    wait_for_hover(&mut client, SPEC_KIT.path, "claimed by me");
    let release = action(&mut client, SPEC_KIT.path, "release");
    run_command_of(&mut client, &release);
    assert_eq!(next(&main), ["Index", "Rank", "Show"]);
}

#[test]
fn an_action_that_edits_the_buffer_reaches_the_ledger_before_a_save() {
    for (id, words) in [("claim", "me, on branch cart"), ("done", "done on branch cart")] {
        let (main, cart) = two_worktrees(&TRACKER);
        let an_hour_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(3600);
        let file = std::fs::File::options().write(true).open(cart.root.join(TRACKER.path)).unwrap();
        file.set_modified(an_hour_ago).unwrap();
        let mut client = editor(&cart, &TRACKER);
        let chosen = action(&mut client, TRACKER.path, id);
        run_command_of(&mut client, &chosen);
        assert_says(&active(&main)[0], words);
    }
}

#[test]
fn a_rival_who_was_quicker_than_the_menu_keeps_the_task() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    let mut client = editor(&cart, &SPEC_KIT);
    let claim = action(&mut client, SPEC_KIT.path, "claim");
    main.run("claim T001 --as ann").exits(0);
    run_command_of(&mut client, &claim);
    let message = client.wait_for_method("window/showMessage");
    assert_says(message["params"]["message"].as_str().unwrap(), "ann has just taken “Index”");
    assert_eq!(active(&cart), ["T001 Index  (active: ann, on branch main)"]);
}
