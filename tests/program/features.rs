//! Each feature of the server, on the demo workspace.

use serde_json::{Value, json};

use crate::protocol::serve;
use crate::support::client::{Client, full_capabilities, range};
use crate::support::{Project, each};

const TASKS: &str = "plans/note-search/tasks.md";
const PRD: &str = "plans/note-search/prd.md";

fn demo() -> (Project, Client) {
    let project = Project::demo();
    let mut client = serve(&project, true, full_capabilities());
    for path in [TASKS, "fix_plan.md"] {
        client.open(path, &project.read(path));
    }
    (project, client)
}

fn hover(client: &mut Client, path: &str, at: (u64, u64)) -> String {
    client.ask("hover", path, at)["contents"]["value"].as_str().unwrap().into()
}

/// Applies the action with this title to an open ASCII document, and returns the new text.
fn act(client: &mut Client, path: &str, text: &str, at: (u64, u64), title: &str) -> String {
    let actions = client.ask("codeAction", path, at);
    let action = actions
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["title"].as_str().unwrap().starts_with(title))
        .unwrap_or_else(|| panic!("{actions}"));
    let text = edited(text, &action["edit"]["documentChanges"][0]["edits"]);
    client.change(path, 2, Value::Null, &text);
    text
}

pub fn edited(text: &str, edits: &Value) -> String {
    let offset = |position: &Value| {
        text.split_inclusive('\n')
            .take(position["line"].as_u64().unwrap() as usize)
            .map(str::len)
            .sum::<usize>()
            + position["character"].as_u64().unwrap() as usize
    };
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        result.replace_range(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap(),
        );
    }
    result
}

fn lines(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|entry| entry["range"]["start"]["line"].as_u64().unwrap()).collect()
}

#[test]
fn hover_gives_the_stage_the_task_and_the_requirement() {
    let (project, mut client) = demo();
    let on_task = hover(&mut client, TASKS, (16, 10));
    assert!(
        [
            "**1.3 Rank the results**",
            "**Waits for** 1.2",
            "**Stage: In build** · 1/4 done",
            "`tasks-to-code`"
        ]
        .iter()
        .all(|part| on_task.contains(part)),
        "{on_task}"
    );
    assert!(hover(&mut client, TASKS, (2, 4)).starts_with("**Stage: In build**"));
    assert!(hover(&mut client, TASKS, (8, 24)).starts_with("**FR-1** Every saved note"));
    client.open(PRD, &project.read(PRD));
    assert!(hover(&mut client, PRD, (2, 4)).contains("`tasks-to-code`"));
    let status = client.request("planls/status", client.params(PRD, (0, 0)));
    assert_eq!(
        [&status["headline"], &status["nextTask"]["range"]["start"]["line"]],
        [&json!("In build · 1/4 done · next: do the tasks (tasks-to-code)"), &json!(11)]
    );
}

#[test]
fn mark_done_is_a_quick_fix_for_the_documents_version() {
    let (project, mut client) = demo();
    let action = client.ask("codeAction", TASKS, (13, 0))[0].take();
    assert_eq!(
        [&action["kind"], &action["edit"]["documentChanges"][0]["textDocument"]["version"]],
        [&json!("quickfix"), &json!(1)]
    );
    let text = act(&mut client, TASKS, &project.read(TASKS), (13, 0), "Mark done");
    assert!(text.contains("(2/3 tasks complete)") && text.contains("- [x] **Index notes"));
}

#[test]
fn fix_all_mends_what_one_fix_uncovers() {
    let (_project, mut client) = demo();
    let (path, text) = (".ralph/fix_plan.md", "*[ ] a\n- [x] b\n-[] c");
    client.open(path, text);
    let mut params = client.params(path, (1, 0));
    params["context"]["only"] = json!(["source.fixAll"]);
    let actions = client.request("textDocument/codeAction", params);
    assert_eq!(each(&actions, "kind"), ["source.fixAll"]);
    assert_eq!(edited(text, &actions[0]["edit"]["documentChanges"][0]["edits"]), "- [ ] a\n- [x] b\n- [ ] c");
}

#[test]
fn an_open_prd_counts_as_it_stands_in_the_buffer() {
    let (project, mut client) = demo();
    client.expect_rules(TASKS, &["unknown-requirement", "statistics-drift"]);
    client.open(PRD, &(project.read(PRD) + "- **FR-7**: Seven\n- **FR-8**: Eight\n"));
    let published = client.published(TASKS, |params| {
        each(&params["diagnostics"], "code") == ["unreferenced-requirement", "statistics-drift"]
    });
    assert_eq!(
        published["diagnostics"][0]["relatedInformation"][0]["location"],
        json!({ "uri": client.uri(PRD), "range": range((15, 4), (15, 8)) })
    );
    client.notify("textDocument/didClose", client.params(PRD, (0, 0)));
    client.expect_rules(TASKS, &["unknown-requirement", "statistics-drift"]);
}

#[test]
fn definitions_references_and_highlights() {
    let (project, mut client) = demo();
    assert_eq!(client.ask("definition", TASKS, (17, 26))["range"]["start"]["line"], 11);
    assert_eq!(
        client.ask("definition", TASKS, (8, 24)),
        json!({ "uri": client.uri(PRD), "range": range((10, 4), (10, 8)) })
    );
    assert_eq!(lines(&client.ask("references", TASKS, (11, 12))), [11, 17, 25]);
    assert_eq!(lines(&client.ask("documentHighlight", TASKS, (8, 24))), [8, 13]);
    client.open(PRD, &project.read(PRD));
    assert_eq!(lines(&client.ask("references", PRD, (10, 5))), [10, 8, 13]);
}

#[test]
fn ids_are_written_into_the_titles_and_can_then_be_renamed() {
    let (project, mut client) = demo();
    let rename = |client: &mut Client, at, name: &str| {
        let mut params = client.params(TASKS, at);
        params["newName"] = name.into();
        let id = client.send("textDocument/rename", params);
        client.response(id)
    };
    assert!(rename(&mut client, (12, 26), "1.7")["error"]["message"].as_str().unwrap().contains("Write ids"));
    let text = act(&mut client, TASKS, &project.read(TASKS), (11, 0), "Write ids");
    assert_eq!(client.ask("prepareRename", TASKS, (12, 26)), range((12, 25), (12, 28)));
    assert_eq!(
        edited(&text, &rename(&mut client, (12, 26), "1.0")["result"]["documentChanges"][0]["edits"]),
        text.replace("1.1", "1.0")
    );
    let files = rename(&mut client, (8, 24), "FR-10")["result"]["documentChanges"].take();
    assert_eq!(edited(&project.read(PRD), &files[0]["edits"]), project.read(PRD).replace("FR-1", "FR-10"));
    assert_eq!(
        (files[0]["textDocument"].get("version"), lines(&files[1]["edits"])),
        (Some(&Value::Null), vec![8, 13])
    );
}

#[test]
fn completion_leaves_out_ids_that_would_close_a_cycle() {
    let (_project, mut client) = demo();
    client.change(TASKS, 2, range((17, 20), (17, 99)), "");
    let ids = client.ask("completion", TASKS, (17, 20))["items"].take();
    assert_eq!(
        [each(&ids, "label"), each(&ids, "detail")],
        [["1.1", "1.2"], ["Choose the tokenizer", "Index notes on save"]]
    );
    assert_eq!(
        each(&client.ask("completion", TASKS, (8, 22))["items"], "label"),
        ["FR-1", "FR-2", "FR-3", "QG-1", "US-1"]
    );
    assert!(
        each(&client.ask("completion", "fix_plan.md", (4, 3))["items"], "label")
            .contains(&"[BLOCKED:P0:selfable]")
    );
    assert!(
        each(&client.ask("completion", TASKS, (7, 6))["items"], "label").contains(&"Acceptance Criteria")
    );
    assert!(each(&client.ask("completion", TASKS, (6, 33))["items"], "label").contains(&"[XL]"));
    assert_eq!(client.ask("completion", TASKS, (21, 0))["items"][0]["insertTextFormat"], 2);
}

#[test]
fn outline_workspace_symbols_and_folds() {
    let (project, mut client) = demo();
    let outline = client.ask("documentSymbol", TASKS, (0, 0));
    assert_eq!(each(&outline[0]["children"], "detail"), ["1/3 done", "0/1 done"]);
    assert_eq!(each(&outline[0]["children"][1]["children"], "name"), ["2.1 Show the matching line"]);
    project.write("other/tasks.md", "- [?] Rank the shelves\n");
    client.expect_rules("other/tasks.md", &["unknown-status-marker"]);
    assert_eq!(
        each(&client.request("workspace/symbol", json!({ "query": "the RANK" })), "name"),
        ["Rank the shelves", "1.3 Rank the results"]
    );
    let folds = client.ask("foldingRange", TASKS, (0, 0));
    assert_eq!(
        [&folds[1], &folds[2]],
        [&json!({ "startLine": 4, "endLine": 20 }), &json!({ "startLine": 6, "endLine": 10 })]
    );
}

#[test]
fn hints_lenses_and_tokens() {
    let (project, mut client) = demo();
    let hints = |client: &mut Client, path| {
        client.request(
            "textDocument/inlayHint",
            json!({ "textDocument": { "uri": client.uri(path) }, "range": range((0, 0), (99, 0)) }),
        )
    };
    assert_eq!(
        each(&hints(&mut client, TASKS), "label"),
        ["1.1", "1.2", "1.3", "waits for 1.2", "2.1", "waits for 1.2, 1.3"]
    );
    let text = project.read("fix_plan.md");
    act(&mut client, "fix_plan.md", &text, (4, 0), "Claim as me");
    assert!(
        matches!(each(&hints(&mut client, "fix_plan.md"), "label")[..], [left, "(lapsed)"] if left.starts_with("(3 h 5") || left == "(4 h left)")
    );
    assert_eq!(
        each(&client.ask("codeLens", TASKS, (0, 0)), "command/title"),
        ["In build · 1/4 done · next: do the tasks (tasks-to-code)", "1/3 done", "0/1 done"]
    );
    let tokens = client.ask("semanticTokens/full", TASKS, (0, 0))["data"].take();
    assert_eq!(tokens.as_array().unwrap()[..10], [6, 2, 3, 2, 0, 0, 30, 4, 5, 0]);
    assert_eq!(client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][2], "planDone");
}

#[test]
fn links_lead_to_files_and_to_the_repositorys_tickets() {
    let project = Project::new(&[("src/a.rs", "")]);
    project.commit();
    project.git("remote add origin https://secret@git.example.com/team/notes.git");
    let mut client = serve(&project, true, full_capabilities());
    client.open("fix_plan.md", "- [ ] `src/a.rs:12`, `src/b.rs` and PR #4\n");
    let links = client.ask("documentLink", "fix_plan.md", (0, 0));
    assert_eq!(
        each(&links, "target"),
        [client.uri("src/a.rs") + "#L12", "https://git.example.com/team/notes/pull/4".into()]
    );
}

#[test]
fn the_owner_setting_applies_at_once() {
    let (_project, mut client) = demo();
    client
        .notify("workspace/didChangeConfiguration", json!({ "settings": { "planls": { "owner": "ann" } } }));
    assert!(each(&client.ask("codeAction", "fix_plan.md", (4, 0)), "title").contains(&"Claim as ann"));
}

#[test]
fn the_pipeline_commands_write_a_saved_tracker_only() {
    let (project, mut client) = demo();
    let command = |client: &mut Client, name: &str| {
        let id = client.send(
            "workspace/executeCommand",
            json!({ "command": name, "arguments": [client.uri("fix_plan.md")] }),
        );
        client.response(id)
    };
    assert_eq!(
        each(&client.ask("codeAction", "fix_plan.md", (2, 0)), "command/command"),
        ["planls.archive", "planls.tidy"]
    );
    assert_eq!(command(&mut client, "planls.sync")["result"]["changes"], json!([]));
    command(&mut client, "planls.archive");
    assert!(
        project.read(".bak/fix_plan-completed-2026-03.md").contains("empty title")
            && project.read("fix_plan.md").contains("- [x]")
    );
    assert!(
        command(&mut client, "planls.tidy")["error"]["message"].as_str().unwrap().contains("save or reload")
    );
    client.change("fix_plan.md", 2, Value::Null, &project.read("fix_plan.md"));
    assert_eq!(
        command(&mut client, "planls.tidy")["result"]["moved"][0]["title"],
        "Remember the window size"
    );
}
