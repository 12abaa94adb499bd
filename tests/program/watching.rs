//! Changes behind the editor's back. The client reports none of them.

use std::fs;

use serde_json::json;

use crate::protocol::serve;
use crate::support::Project;
use crate::support::client::full_capabilities;

const FAULTY: &str = "- [?] a\n";
const FAULT: &[&str] = &["unknown-status-marker"];

#[test]
fn unopened_plans_are_published_and_cleared() {
    let project = Project::new(&[
        ("a/tasks.md", FAULTY),
        ("plans/archive/old/tasks.md", FAULTY),
        (".gitignore", "vendor\n"),
    ]);
    let mut client = serve(&project, true, full_capabilities());
    client.expect_rules("a/tasks.md", FAULT);
    project.write("vendor/tasks.md", FAULTY);
    project.write(".ralph/fix_plan.md", FAULTY);
    client.expect_rules(".ralph/fix_plan.md", FAULT);
    project.run("done a --file .ralph/fix_plan.md").exits(0);
    client.expect_rules(".ralph/fix_plan.md", &[]);
    for _ in 0..2 {
        fs::remove_dir_all(project.root.join("a")).unwrap();
        client.expect_rules("a/tasks.md", &[]);
        project.write("a/tasks.md", FAULTY);
        client.expect_rules("a/tasks.md", FAULT);
    }
    project.write("a/tasks.md", b"\xff");
    client.expect_rules("a/tasks.md", &["unreadable-file"]);
    fs::rename(project.root.join("a"), project.root.join("plans/archive/a")).unwrap();
    client.expect_rules("a/tasks.md", &[]);
    assert_eq!(client.stop(), "");
    assert!(
        client.unread.iter().all(|message| message["method"] != "textDocument/publishDiagnostics"),
        "{:?}",
        client.unread
    );
}

#[test]
fn a_closed_plan_falls_back_to_the_disk() {
    let project = Project::new(&[("tasks.md", FAULTY)]);
    let mut client = serve(&project, true, full_capabilities());
    client.open("tasks.md", "-[ ] a\n");
    client.expect_rules("tasks.md", &["malformed-marker"]);
    client.notify("textDocument/didClose", client.params("tasks.md", (0, 0)));
    client.expect_rules("tasks.md", FAULT);
}

#[test]
fn an_open_plan_follows_its_siblings_even_without_a_workspace() {
    let (project, path) = (Project::demo(), "plans/note-search/tasks.md");
    let mut client = serve(&project, false, full_capabilities());
    client.open(path, &project.read(path));
    client.expect_rules(path, &["unknown-requirement", "statistics-drift"]);
    project.write("plans/note-search/prd.md", "- FR-1\n- FR-2\n- FR-3\n- FR-7\n");
    client.expect_rules(path, &["statistics-drift"]);
    client.wait_for(|message| message["method"] == "workspace/codeLens/refresh");
    project.write("plans/note-search/retro.md", "");
    assert_eq!(client.request("planls/status", client.params(path, (0, 0)))["stage"], "Closing");
}

#[test]
fn a_rivals_claim_on_disk_shows_in_the_unsaved_buffer() {
    let project = Project::new(&[("fix_plan.md", "- [ ] a\n")]);
    let mut client = serve(&project, true, full_capabilities());
    client.open("fix_plan.md", "- [ ] [CLAIMED:me:2999-01-01T00:00] a\n");
    client.expect_rules("fix_plan.md", &[]);
    project.run("claim a --as rival").exits(0);
    client.expect_rules("fix_plan.md", &["invalid-claim"]);
}

#[test]
fn a_claim_lapses_without_an_edit() {
    let now = jiff::Timestamp::now();
    let claimed = format!("- [ ] [CLAIMED:a:{}] a\n", now.strftime("%Y-%m-%dT%H:%M"));
    let config = format!("claim-ttl = {}", (now.as_second() % 60 + 3) as f64 / 3600.0);
    let project = Project::new(&[("planls.toml", &config), ("closed/fix_plan.md", &claimed)]);
    let mut client = serve(&project, true, full_capabilities());
    client.open("fix_plan.md", &claimed);
    ["fix_plan.md", "closed/fix_plan.md"].iter().for_each(|path| client.expect_rules(path, &["stale-claim"]));
}

#[test]
fn the_configuration_applies_without_a_restart() {
    let project = Project::new(&[("a/tasks.md", FAULTY), ("todo.md", "-[ ] a\n")]);
    let mut client = serve(&project, true, full_capabilities());
    client.open("tasks.md", FAULTY);
    let expect = |client: &mut crate::support::client::Client, rules| {
        ["tasks.md", "a/tasks.md"].iter().for_each(|path| client.expect_rules(path, rules))
    };
    expect(&mut client, FAULT);
    project.write(
        "planls.toml",
        "[rules]\nunknown-status-marker = \"off\"\n[dialects]\n\"todo.md\" = \"checklist\"\n",
    );
    expect(&mut client, &[]);
    client.expect_rules("todo.md", &["malformed-marker"]);
    project.write("planls.toml", "[rules");
    expect(&mut client, FAULT);
    assert!(
        client.wait_for(|message| message["method"] == "window/showMessage")["params"]["message"]
            .as_str()
            .unwrap()
            .contains("planls.toml is not valid")
    );
}

#[test]
fn workspace_folders_come_and_go() {
    let project = Project::new(&[("a/tasks.md", FAULTY), ("b/tasks.md", FAULTY)]);
    let mut client = serve(&project, false, full_capabilities());
    let [a, b] = ["a", "b"].map(|name| json!({ "uri": client.uri(name), "name": name }));
    client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({ "event": { "added": [a, b], "removed": [] } }),
    );
    ["a/tasks.md", "b/tasks.md"].iter().for_each(|path| client.expect_rules(path, FAULT));
    client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": [], "removed": [a] } }));
    client.expect_rules("a/tasks.md", &[]);
    fs::remove_dir_all(project.root.join("b")).unwrap();
    client.expect_rules("b/tasks.md", &[]);
}

#[test]
fn git_answers_after_the_keystroke() {
    let project = Project::new(&[]);
    project.commit();
    let mut client = serve(&project, true, full_capabilities());
    client.open("fix_plan.md", "## Progress\n- [BLOCKED:P1:selfable] Revert 4f9c2e1\n");
    assert_eq!(client.diagnostics("fix_plan.md", 1), json!([]));
    client.expect_rules("fix_plan.md", &["unknown-commit"]);
}

#[test]
fn a_long_scan_reports_progress() {
    let project = Project::new(&[]);
    (0..300).for_each(|plan| project.write(&format!("plans/{plan}/tasks.md"), FAULTY));
    let mut client = serve(&project, true, full_capabilities());
    client.wait_for(|message| message["params"]["value"]["kind"] == "end");
    let kinds: Vec<_> = client
        .unread
        .iter()
        .filter(|message| message["method"] != "textDocument/publishDiagnostics")
        .collect();
    assert_eq!(
        [&kinds[0]["method"], &kinds[1]["params"]["value"]["kind"]],
        ["window/workDoneProgress/create", "begin"]
    );
    assert_eq!(client.unread.len() - kinds.len(), 300);
}
