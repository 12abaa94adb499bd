//! What an editor shows of the ledger, and what its actions put there.

use serde_json::{Value, json};

use super::*;
use crate::protocol::editing;
use crate::support::client::{Client, edited};

fn editor(project: &Project, sample: &Sample) -> Client {
    editing(project, sample.path, sample.text)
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
    assert_says(each(&hints, "label")[0], "claimed by ann on branch cart");

    edit(&cart, SPEC_KIT.path, "[ ]", "[x]");
    wait_for_hover(&mut client, SPEC_KIT.path, "finished on branch cart");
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
fn a_task_that_is_claimed_and_finished_in_a_buffer_is_held_until_the_save() {
    let (main, cart) = two_worktrees(&TRACKER);
    cart.set_age(TRACKER.path, std::time::Duration::from_secs(3600));
    let mut client = editor(&cart, &TRACKER);
    for id in ["claim", "done"] {
        let chosen = action(&mut client, TRACKER.path, id);
        run_command_of(&mut client, &chosen);
        assert_says(&active(&main)[0], "me, on branch cart");
    }
    edit(&cart, TRACKER.path, "[ ]", "[x]");
    assert_says(&active(&main)[0], "finished on branch cart");
}

#[test]
fn a_claim_of_a_removed_worktree_leaves_the_editor() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    cart.run("claim T001 --as ann").exits(0);
    let mut client = editor(&main, &SPEC_KIT);
    wait_for_hover(&mut client, SPEC_KIT.path, "claimed by ann");
    main.git("worktree remove ../cart");
    wait_for_hover(&mut client, SPEC_KIT.path, "It is the next task to start");
    assert_eq!(action(&mut client, SPEC_KIT.path, "claim")["title"], "Claim as me");
}

#[test]
fn a_rival_who_was_quicker_than_the_menu_keeps_the_task() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    let mut client = editor(&cart, &SPEC_KIT);
    let claim = action(&mut client, SPEC_KIT.path, "claim");
    main.run("claim T001 --as ann").exits(0);
    run_command_of(&mut client, &claim);
    let message = client.wait_for_method("window/showMessage");
    assert_says(message["params"]["message"].as_str().unwrap(), "“Index” has just been claimed by ann");
    assert_eq!(active(&cart), ["T001 Index  (active: ann, on branch main)"]);
}

fn choices(client: &mut Client, path: &str, command: &str) -> Value {
    let mut params = client.params(path, (0, 8));
    params["ranges"] = json!([params["range"]]);
    params["command"] = json!(command);
    client.request("planls/choices", params)
}

#[test]
fn every_way_to_finish_a_task_that_another_holds_gives_one_text_and_one_warning() {
    let sample = Sample { text: "- [ ] Index\n- [ ] Rank\n\n## Completed\n\n- [x] Store\n", ..TRACKER };
    let expected = "- [ ] Rank\n\n## Completed\n\n- [x] Store\n- [x] Index\n";
    let (main, cart) = two_worktrees(&sample);
    cart.run("claim Index --as ann").exits(0);
    let mut client = editor(&main, &sample);

    let from_menu = action(&mut client, sample.path, "done");
    let caution = from_menu["data"]["caution"].as_str().unwrap().to_owned();
    assert!(caution.starts_with("finishes a task that is claimed by ann until"), "{caution}");
    let from_palette = choices(&mut client, sample.path, "done")["actions"][0].take();
    for chosen in [from_menu, from_palette] {
        assert_eq!(chosen["title"], format!("Mark done ({caution})"));
        assert_eq!(chosen["data"]["question"], caution);
        assert_eq!(edited(sample.text, &chosen["edit"]["documentChanges"][0]["edits"]), expected);
    }
    assert_says(&main.run("done Index --dry-run").exits(0).err, &format!("this {caution}"));

    let request = json!({ "uri": client.uri(sample.path), "item": "Index", "verb": "done", "dryRun": true });
    assert_eq!(client.request("planls/edit", request)["question"], caution);
    assert_eq!(main.read(sample.path), sample.text);
    let request = json!({ "uri": client.uri(sample.path), "item": "Index", "verb": "done" });
    assert_eq!(client.request("planls/edit", request)["warnings"], json!([format!("this {caution}")]));
    assert_eq!(main.read(sample.path), expected);

    let alone = repository(&[(sample.path, sample.text)]);
    alone.run("done Index").exits(0);
    assert_eq!(alone.read(sample.path), expected);
}

#[test]
fn a_command_on_a_task_that_another_holds_is_refused_as_on_the_command_line() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    cart.run("claim T001 --as ann").exits(0);
    let mut client = editor(&main, &SPEC_KIT);
    for (command, flags) in [("claim", ""), ("block", ""), ("skip", "--note late")] {
        let answer = choices(&mut client, SPEC_KIT.path, command);
        let refusal = answer["refusal"].as_str().unwrap();
        assert_says(refusal, "T001 “Index” is claimed by ann");
        let in_terminal = main.run(format!("{command} T001 {flags}").trim()).exits(1).err;
        assert_says(&in_terminal, refusal.rsplit_once(", ").unwrap().0);
        assert!(in_terminal.contains("--take-from ann") && !refusal.contains("--"), "{refusal}");
    }
}
