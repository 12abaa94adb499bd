//! How a session starts and ends.

use serde_json::{Value, json};

use super::serve;
use crate::support::client::{Client, Reply, framed, full_capabilities};
use crate::support::{Project, each};

fn many_faulty_plans() -> Project {
    let project = Project::new(&[]);
    for plan in 0..300 {
        project.write(&format!("plans/{plan}/tasks.md"), "- [?] a\n");
    }
    project
}

#[test]
fn an_empty_list_of_folders_leaves_the_root() {
    let project = Project::new(&[("tasks.md", "- [?] a\n")]);
    let mut client = Client::spawn(project.command("lsp"), &project.root);
    client.initialize(json!({ "rootUri": client.uri(""), "workspaceFolders": [], "capabilities": {} }));
    client.expect_rules("tasks.md", &["unknown-status-marker"]);
}

#[test]
fn settings_are_pulled_at_the_start() {
    let project = Project::new(&[]);
    let mut client = Client::spawn(project.command("lsp"), &project.root);
    client.replies.insert("workspace/configuration", Reply::Result(json!([{ "owner": "not a name" }])));
    client.initialize(json!({ "capabilities": { "workspace": { "configuration": true } } }));
    let request = client.wait_for_method("workspace/configuration");
    assert_eq!(each(&request["params"]["items"], "section"), ["planls"]);
    let complaint = client.wait_for_method("window/showMessage");
    assert!(complaint["params"]["message"].as_str().unwrap().contains("not a name"));
}

#[test]
fn a_long_scan_reports_progress() {
    let project = many_faulty_plans();
    let mut client = serve(&project, true, full_capabilities());
    let token = client.wait_for_method("window/workDoneProgress/create")["params"]["token"].take();
    let begin = client.wait_for_method("$/progress");
    assert_eq!(begin["params"]["token"], token);
    assert_eq!(begin["params"]["value"]["kind"], "begin");
    client.wait_for(|message| message["params"]["value"]["kind"] == "end");
    let methods = client.unread_methods();
    assert_eq!(methods.iter().filter(|method| **method == "textDocument/publishDiagnostics").count(), 300);
}

#[test]
fn no_progress_is_sent_until_the_client_has_accepted_its_token() {
    for reply in [Reply::Refusal, Reply::Silence] {
        let project = many_faulty_plans();
        let mut client = serve(&project, true, full_capabilities());
        client.replies.insert("window/workDoneProgress/create", reply);
        client.wait_for_method("window/workDoneProgress/create");
        for _ in 0..300 {
            client.wait_for_method("textDocument/publishDiagnostics");
        }
        client.stop();
        assert!(!client.unread_methods().contains(&"$/progress"));
    }
}

#[test]
fn exit_without_shutdown_fails_though_the_input_stays_open() {
    let project = Project::new(&[]);
    let mut client = serve(&project, true, json!({}));
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn shutdown_and_exit_may_come_together() {
    let project = Project::new(&[]);
    let mut client = serve(&project, true, json!({}));
    let shutdown = framed(r#"{ "jsonrpc": "2.0", "id": 7, "method": "shutdown" }"#);
    let exit = framed(r#"{ "jsonrpc": "2.0", "method": "exit" }"#);
    client.send_raw(&(shutdown + &exit));
    assert_eq!(client.response(7).get("result"), Some(&Value::Null));
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_ends_with_the_clients_process() {
    let project = Project::new(&[]);
    let mut editor = serve(&project, false, json!({}));
    let command = project.command(&format!("lsp --stdio --clientProcessId={}", editor.server.id()));
    let mut client = Client::start(command, &project.root, true, json!({}));
    editor.stop();
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}
