//! Changes behind the editor's back. The client reports none of them.

mod agreement;

use std::fs;

use indoc::indoc;
use serde_json::json;

use crate::protocol::serve;
use crate::support::Project;
use crate::support::client::{Client, full_capabilities};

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
    assert!(!client.unread_methods().contains(&"textDocument/publishDiagnostics"), "{:?}", client.unread);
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
    let project = Project::demo();
    let path = "plans/note-search/tasks.md";
    let mut client = serve(&project, false, full_capabilities());
    client.open(path, &project.read(path));
    client.expect_rules(path, &["unknown-requirement", "statistics-drift"]);
    let prd = indoc! {"
        - FR-1
        - FR-2
        - FR-3
        - FR-7
    "};
    project.write("plans/note-search/prd.md", prd);
    client.expect_rules(path, &["statistics-drift"]);
    client.wait_for_method("workspace/codeLens/refresh");
    project.write("plans/note-search/retro.md", "");
    assert_eq!(client.request("planls/status", client.params(path, (0, 0)))["stage"], "Closing");
}

#[test]
fn a_rivals_claim_on_disk_shows_in_the_unsaved_buffer() {
    let project = Project::new(&[("fix_plan.md", "- [ ] a\n")]);
    let mut client = serve(&project, true, full_capabilities());
    let now = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M");
    client.open("fix_plan.md", &format!("- [ ] [CLAIMED:me:{now}] a\n"));
    client.expect_rules("fix_plan.md", &[]);
    project.run("claim a --as rival").exits(0);
    client.expect_rules("fix_plan.md", &["invalid-claim", "changed-on-disk"]);
}

#[test]
fn a_claim_lapses_without_an_edit() {
    let now = jiff::Timestamp::now();
    let claimed = format!("- [ ] [CLAIMED:a:{}] a\n", now.strftime("%Y-%m-%dT%H:%M"));
    // A claim is dated to the minute, and this one lapses three seconds from now.
    let lifetime = jiff::SignedDuration::from_secs(now.as_second() % 60 + 3);
    let config = format!("claim-ttl = {}", lifetime.div_duration_f64(jiff::SignedDuration::from_hours(1)));
    let project = Project::new(&[("planls.toml", &config), ("closed/fix_plan.md", &claimed)]);
    let mut client = serve(&project, true, full_capabilities());
    client.open("fix_plan.md", &claimed);
    client.expect_rules("fix_plan.md", &["stale-claim"]);
    client.expect_rules("closed/fix_plan.md", &["stale-claim"]);
}

#[test]
fn the_configuration_applies_without_a_restart() {
    let project = Project::new(&[("a/tasks.md", FAULTY), ("todo.md", "-[ ] a\n")]);
    let mut client = serve(&project, true, full_capabilities());
    client.open("tasks.md", FAULTY);
    let expect_in_both = |client: &mut Client, rules| {
        client.expect_rules("tasks.md", rules);
        client.expect_rules("a/tasks.md", rules);
    };
    expect_in_both(&mut client, FAULT);

    let config = indoc! {r#"
        [rules]
        unknown-status-marker = "off"
        [dialects]
        "todo.md" = "checklist"
    "#};
    project.write("planls.toml", config);
    expect_in_both(&mut client, &[]);
    client.expect_rules("todo.md", &["malformed-marker"]);

    project.write("planls.toml", "[rules");
    expect_in_both(&mut client, FAULT);
    let complaint = client.wait_for_method("window/showMessage");
    assert!(complaint["params"]["message"].as_str().unwrap().contains("planls.toml is not valid"));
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
    client.expect_rules("a/tasks.md", FAULT);
    client.expect_rules("b/tasks.md", FAULT);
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
    let tracker = indoc! {"
        ## Progress
        - [BLOCKED:P1:selfable] Revert 4f9c2e1
    "};
    client.open("fix_plan.md", tracker);
    assert_eq!(client.diagnostics("fix_plan.md", 1), json!([]));
    client.expect_rules("fix_plan.md", &["unknown-commit"]);
}

#[test]
fn an_open_plan_sees_a_cited_file_appear_in_folders_that_did_not_exist() {
    let project = Project::new(&[]);
    project.commit();
    let mut client = serve(&project, false, full_capabilities());
    let tracker = indoc! {"
        ## Progress
        - [BLOCKED:P1:selfable] Speed up `src/search/index.rs`
    "};
    client.open("fix_plan.md", tracker);
    client.expect_rules("fix_plan.md", &["missing-path"]);
    project.write("src/search/index.rs", "");
    client.expect_rules("fix_plan.md", &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_folders_of_a_closed_plan_are_no_longer_watched() {
    let project = Project::new(&[("a/tasks.md", FAULTY), ("b/tasks.md", FAULTY)]);
    let mut client = serve(&project, false, full_capabilities());
    let process = client.server.id();
    let count_watches = |client: &mut Client| {
        // The indexer answers this after all that it was told before.
        client.request("workspace/symbol", json!({ "query": "" }));
        let files = fs::read_dir(format!("/proc/{process}/fdinfo")).unwrap().flatten();
        let details: String = files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect();
        details.matches("inotify wd:").count()
    };
    for path in ["a/tasks.md", "b/tasks.md"] {
        client.open(path, FAULTY);
        client.expect_rules(path, FAULT);
        assert_ne!(count_watches(&mut client), 0);
        client.notify("textDocument/didClose", client.params(path, (0, 0)));
        assert_eq!(count_watches(&mut client), 0);
    }
}

#[test]
fn plain_files_and_plans_in_outer_folders_are_followed() {
    let project = Project::new(&[(".gitignore", "docs/\n"), ("TODO.md", "# Later\n")]);
    let mut client = serve(&project, true, full_capabilities());
    for path in ["TODO.md", "docs/a/tasks.md", ".claude/specs/a/tasks.md"] {
        project.write(path, format!("{FAULTY}- [ ] Paint the gate\n"));
        client.expect_rules(path, FAULT);
    }
}
