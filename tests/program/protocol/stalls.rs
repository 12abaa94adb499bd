//! The server goes on answering, and can be stopped, whatever it is kept waiting for.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::{Duration, Instant};

use indoc::{formatdoc, indoc};
use serde_json::{Value, json};

use super::serve;
use crate::support::Project;
use crate::support::client::{Client, full_capabilities, range};

const TRACKER: &str = indoc! {"
    ## Progress

    - [x] Index the notes
    - [ ] Land PR #4

    ## Completed
"};

/// Starts a server for which `program` does not answer until the file `stalled` is removed.
fn serve_with_stalled(project: &Project, program: &str) -> Client {
    let root = project.root.display();
    let script = formatdoc! {r#"
        #!/bin/sh
        touch '{root}/started'
        while [ -e '{root}/stalled' ]; do sleep 0.05; done
        echo '{{"state": "MERGED", "mergedAt": "2026-01-02T03:04:05Z"}}'
    "#};
    project.write("stalled", "");
    project.write(&format!("bin/{program}"), script);
    fs::set_permissions(project.root.join("bin").join(program), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = project.command("lsp");
    command.env("PATH", format!("{root}/bin:{}", std::env::var("PATH").unwrap()));
    Client::start(command, &project.root, true, full_capabilities())
}

fn wait_until_started(project: &Project) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !project.root.join("started").exists() {
        assert!(Instant::now() < deadline, "the program was never run");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn send_tidy(client: &mut Client) -> i64 {
    let params = json!({ "command": "planls.tidy", "arguments": [client.uri("fix_plan.md")] });
    client.send("workspace/executeCommand", params)
}

fn is_answered(client: &Client, id: i64) -> bool {
    client.unread.iter().any(|message| message["id"] == id && message.get("method").is_none())
}

#[test]
fn hovers_are_answered_while_commands_wait_for_a_lock() {
    let project = Project::new(&[("fix_plan.md", "- [x] Index the notes\n")]);
    let folder = File::open(&project.root).unwrap();
    folder.lock().unwrap();
    let mut client = serve(&project, true, full_capabilities());
    client.open("fix_plan.md", &project.read("fix_plan.md"));
    let commands: Vec<i64> = (0..8).map(|_| send_tidy(&mut client)).collect();
    assert!(client.ask("hover", "fix_plan.md", (0, 8)).is_object());
    assert!(!commands.iter().any(|&id| is_answered(&client, id)));
    client.stop();
    assert_eq!(project.read("fix_plan.md"), "- [x] Index the notes\n");
}

/// A tidy that waits for gh, and the token of its progress bar.
fn start_stalled_tidy(project: &Project) -> (Client, i64, Value) {
    let mut client = serve_with_stalled(project, "gh");
    client.open("fix_plan.md", TRACKER);
    let id = send_tidy(&mut client);
    let begin = client.wait_for(|message| message["params"]["value"]["title"] == "Tidying the tracker");
    assert_eq!(begin["params"]["value"]["cancellable"], true);
    client.wait_for(|message| message["params"]["value"]["message"] == "0/1 lookups on GitHub");
    wait_until_started(project);
    (client, id, begin["params"]["token"].clone())
}

#[test]
fn a_cancelled_tidy_writes_nothing() {
    for by_request in [false, true] {
        let project = Project::new(&[("fix_plan.md", TRACKER)]);
        let (mut client, id, token) = start_stalled_tidy(&project);
        if by_request {
            client.notify("$/cancelRequest", json!({ "id": id }));
        } else {
            client.notify("window/workDoneProgress/cancel", json!({ "token": token }));
        }
        assert_eq!(client.response(id)["error"]["code"], -32800);
        client.wait_for(|message| {
            message["params"]["token"] == token && message["params"]["value"]["kind"] == "end"
        });
        assert_eq!(project.read("fix_plan.md"), TRACKER);
    }
}

#[test]
fn tidy_writes_nothing_under_typed_text() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    let (mut client, id, _) = start_stalled_tidy(&project);
    client.change("fix_plan.md", 2, range((2, 0), (2, 0)), "- [ ] Typed\n");
    client.diagnostics("fix_plan.md", 2);
    fs::remove_file(project.root.join("stalled")).unwrap();
    assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("save or reload"));
    assert_eq!(project.read("fix_plan.md"), TRACKER);
}

#[test]
fn tidy_writes_nothing_once_the_client_is_gone() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    let (mut client, id, _) = start_stalled_tidy(&project);
    client.request("shutdown", Value::Null);
    fs::remove_file(project.root.join("stalled")).unwrap();
    assert_eq!(client.response(id)["error"]["code"], -32800);
    client.hang_up();
    client.server.wait().unwrap();
    assert_eq!(project.read("fix_plan.md"), TRACKER);
}

#[test]
fn hovers_are_answered_while_commands_wait_for_gh() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    let (mut client, first, _) = start_stalled_tidy(&project);
    for _ in 0..4 {
        send_tidy(&mut client);
    }
    assert!(client.ask("hover", "fix_plan.md", (3, 8)).is_object());
    assert!(!is_answered(&client, first));
    client.stop();
}

#[test]
fn a_stalled_git_holds_up_only_the_links() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    project.commit();
    let mut client = serve_with_stalled(&project, "git");
    client.open("fix_plan.md", TRACKER);
    let params = client.params("fix_plan.md", (0, 0));
    for _ in 0..8 {
        client.send("textDocument/documentLink", params.clone());
    }
    wait_until_started(&project);
    assert!(client.ask("hover", "fix_plan.md", (3, 8)).is_object());
    assert_ne!(client.request("workspace/symbol", json!({ "query": "land" })), json!([]));
    project.write("new/tasks.md", "- [?] a\n");
    client.expect_rules("new/tasks.md", &["unknown-status-marker"]);
    client.stop();
}

#[test]
fn pipes_and_huge_files_around_a_plan_are_not_read() {
    let project = Project::new(&[("plan/tasks.md", "- [?] a\n")]);
    for pipe in ["plan/prd.md", "plan/planls.toml", "plan/.ralphrc", "plan/fix_plan.md", "plan/.git"] {
        assert!(Command::new("mkfifo").arg(project.root.join(pipe)).status().unwrap().success());
    }
    project.write("huge/tasks.md", "");
    let huge = File::options().write(true).open(project.root.join("huge/tasks.md")).unwrap();
    huge.set_len(100 * 1024 * 1024 * 1024).unwrap();
    let mut client = serve(&project, false, full_capabilities());
    let folder = json!({ "uri": client.uri("huge"), "name": "huge" });
    let event = json!({ "added": [folder], "removed": [] });
    client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    client.expect_rules("huge/tasks.md", &["unreadable-file"]);
    for path in ["plan/tasks.md", "plan/fix_plan.md"] {
        client.open(path, "- [?] a\n");
        assert_ne!(client.diagnostics(path, 1), json!([]));
        assert_ne!(client.request("planls/status", client.params(path, (0, 0))), Value::Null);
    }
    client.stop();
}
