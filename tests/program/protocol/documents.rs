//! Opening and editing documents.

use serde_json::{Value, json};

use super::serve;
use crate::support::client::{framed, full_capabilities, range};
use crate::support::{Project, each};

#[test]
fn a_fault_appears_and_goes_without_a_workspace() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("tasks.md", "- [ ] a\n");
    assert_eq!(client.diagnostics("tasks.md", 1), json!([]));

    client.change("tasks.md", 2, range((0, 3), (0, 4)), "?");
    let diagnostic = client.findings_after_leaving("tasks.md")[0].take();
    assert_eq!(diagnostic["code"], "unknown-status-marker");
    assert_eq!(diagnostic["source"], "planls");
    assert_eq!(diagnostic["range"], range((0, 2), (0, 5)));

    client.change("tasks.md", 3, Value::Null, "- [x] a\n");
    assert_eq!(client.diagnostics("tasks.md", 3), json!([]));
    assert_eq!(client.stop(), "");
    assert_eq!(client.unread, [Value::Null; 0]);
}

#[test]
fn other_markdown_gets_no_answers() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("README.md", "- [?] no plan\n");
    assert_eq!(client.ask("hover", "README.md", (0, 7)), Value::Null);
    client.stop();
    assert_eq!(client.unread, [Value::Null; 0]);
}

#[test]
fn columns_are_in_the_negotiated_encoding() {
    const CLAIM: &str = "[CLAIMED:a:2026-03-02T09:15]";
    let check = |offered: Value, chosen: &str, end_of_line: u64| {
        let project = Project::new(&[]);
        let mut client = serve(&project, false, json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(client.capabilities["positionEncoding"], chosen);
        client.open("fix_plan.md", "- [x] 😀 \r\n");
        client.change("fix_plan.md", 2, range((0, end_of_line), (0, end_of_line)), CLAIM);
        let of_claim = range((0, end_of_line), (0, end_of_line + CLAIM.len() as u64));
        assert_eq!(client.findings_after_leaving("fix_plan.md")[0]["range"], of_claim);
    };
    check(Value::Null, "utf-16", 9);
    check(json!(["utf-8", "utf-16"]), "utf-8", 11);
    check(json!(["utf-32"]), "utf-32", 8);
}

#[test]
fn a_burst_is_analysed_once() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("tasks.md", "");
    client.diagnostics("tasks.md", 1);
    // Small enough for the pipe to deliver in one piece.
    let mut burst = String::new();
    for (column, key) in (0..).zip("- [?] a".chars()) {
        let cursor = range((0, column), (0, column));
        burst += &client.change_message("tasks.md", 2 + column as i64, cursor, &key.to_string());
    }
    client.send_raw(&burst);
    let first = client.published("tasks.md", |_| true);
    assert_eq!(first["version"], 8);
    assert_eq!(each(&client.findings_after_leaving("tasks.md"), "code"), ["unknown-status-marker"]);
}

#[test]
fn a_long_burst_applies_in_order() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("tasks.md", "");
    let mut burst = String::new();
    for line in 0..1000 {
        let cursor = range((line, 0), (line, 0));
        burst += &client.change_message("tasks.md", 2 + line as i64, cursor, &format!("- [ ] {line}\n"));
    }
    client.send_raw(&burst);
    let expected: Vec<String> = (0..1000).map(|line| line.to_string()).collect();
    assert_eq!(each(&client.ask("documentSymbol", "tasks.md", (0, 0)), "name"), expected);
}

#[test]
fn a_client_with_almost_no_capabilities_gets_plain_answers() {
    let project = Project::demo();
    let path = "plans/note-search/tasks.md";
    let mut client = serve(&project, false, json!({}));
    client.open(path, &(project.read(path) + "ta"));

    let hover = client.ask("hover", path, (11, 10))["contents"].take();
    assert_eq!(hover["kind"], "plaintext");
    assert!(hover["value"].as_str().unwrap().contains("\nStage: In build"));

    assert!(client.ask("documentSymbol", path, (0, 0))[0]["location"].is_object());

    let skeleton = client.ask("completion", path, (29, 2))["items"][0].take();
    assert!(skeleton["insertTextFormat"].is_null());
    assert!(skeleton["textEdit"]["newText"].as_str().unwrap().starts_with("- [ ] **Title**"));

    let command = client.ask("codeAction", path, (11, 0))[0].take();
    client.request("workspace/executeCommand", command);
    let edit = client.wait_for_method("workspace/applyEdit");
    assert!(each(&edit["params"]["edit"]["changes"][client.uri(path)], "newText").contains(&"[x]"));

    assert!(client.unread_methods().iter().all(|method| *method == "textDocument/publishDiagnostics"));
}

#[test]
fn one_file_has_many_spellings_and_is_answered_in_the_clients_own() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    let spelled = client.uri("é [a]/tasks.md").replace("tasks", "t%61sks");
    let document = json!({ "uri": spelled, "languageId": "markdown", "version": 1, "text": "" });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    client.change("é [a]/tasks.md", 2, range((0, 0), (0, 0)), "- [?] a");
    assert_eq!(client.wait_for(|message| message["params"]["version"] == 2)["params"]["uri"], spelled);
}

#[test]
fn undecodable_messages_do_not_end_the_session() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.send_raw(&(framed("{ not JSON") + &framed("[]")));
    client.open("tasks.md", "- [ ] ");
    let half_a_pair =
        client.change_message("tasks.md", 2, range((0, 6), (0, 6)), "HALVED").replace("HALVED", "\\ud83d");
    client.send_raw(&half_a_pair);
    assert_eq!(client.ask("documentSymbol", "tasks.md", (0, 0))[0]["range"], range((0, 0), (0, 7)));
}

#[test]
fn too_many_findings_are_cut_and_say_so() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("tasks.md", &"-[ ] a\n".repeat(50_000));
    assert!(each(&client.diagnostics("tasks.md", 1), "message")[999].contains("49000 more findings"));
}

#[test]
fn a_hover_has_the_format_that_the_client_names_first() {
    for formats in [["plaintext", "markdown"], ["markdown", "plaintext"]] {
        let project = Project::new(&[]);
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": formats } } });
        let mut client = serve(&project, false, capabilities);
        client.open("tasks.md", "- [ ] a\n");
        assert_eq!(client.ask("hover", "tasks.md", (0, 6))["contents"]["kind"], formats[0]);
    }
}
