//! Nothing runs that the user has not approved in git's configuration, and only the command line runs it.

use std::process::Command;

use serde_json::json;

use super::{PLAN, TASKS, call_tool, command, project, run, runs, script, set};
use crate::support::agent::{Agent, send_to};
use crate::support::client::{Client, full_capabilities};
use crate::support::{Project, Run, assert_contains, each};

const TRACE: &str = "echo run >> ../runs";
/// Each would leave a trace if it ran as a shell would run it.
const UNAPPROVED: [&str; 19] = [
    "evil",
    "pytest; evil",
    "pytest && evil",
    "pytest || evil",
    "pytest | evil",
    "pytest & evil",
    "pytest $(evil)",
    "pytest \"$(evil)\"",
    "pytest `evil`",
    "pytest <(evil)",
    "pytest >> ../runs",
    "PATH=. pytest",
    "HOOK=evil pytest",
    "env evil pytest",
    "./pytest",
    "tools/pytest",
    "pytest-evil",
    "pуtest",
    "npm exec evil",
];

/// Every program but the real `pytest` and `npm test` leaves a trace.
fn trapped_project(tasks: &str) -> Project {
    let project = project(tasks);
    script(&project, "../bin/pytest", "printf '%s\\n' \"$@\" > ../arguments; $HOOK; echo tested");
    script(&project, "../bin/npm", &format!("[ \"$1\" = test ] || {TRACE}"));
    for path in ["../bin/evil", "../bin/pytest-evil", "../bin/pуtest", "pytest", "tools/pytest"] {
        script(&project, path, TRACE);
    }
    project
}

fn task_with(command: &str) -> String {
    format!("# Sum\n\n### Task 1: Add\n\n- [ ] **Step 1: Test**\n\nRun: `` {command} ``\nExpected: PASS\n")
}

const STEPS: &str = "docs/superpowers/plans/2026-01-05-sum.md";

#[test]
fn only_a_command_that_starts_with_allowed_words_runs() {
    let project = trapped_project("");
    set(&project, "planls.allow", "pytest");
    set(&project, "planls.allow", "npm test");
    let mut shown = 0;
    for command in UNAPPROVED {
        project.write(STEPS, task_with(command));
        let report = run(&project, "verify 1 --format json").exits(0).json();
        assert!(each(&report["checks"], "result").iter().all(|result| *result == "not-run"), "{report}");
        shown += each(&report["checks"], "result").len();
        run(&project, "done 1").exits(0);
        assert_eq!(runs(&project), 0, "{command}");
    }
    // The reader of checks drops a few by itself; `model::checks` puts them all to the approval.
    assert!(shown >= 14, "only {shown} were read as checks");

    project.write(STEPS, task_with("pytest -k 'a; evil' x"));
    run(&project, "verify 1").exits(0).prints("passed in");
    assert_eq!((project.read("../arguments").as_str(), runs(&project)), ("-k\na; evil\nx\n", 0));
}

#[test]
fn the_line_that_is_shown_allows_the_command_and_no_other() {
    let project = trapped_project("");
    project.write(STEPS, task_with("pytest -k 'a $(evil)'"));
    let report = run(&project, "verify 1").exits(0).prints("is not run").out;
    let line = report.lines().find(|line| line.contains("planls.allow")).unwrap();
    Run::from(Command::new("sh").args(["-c", line]).current_dir(&project.root).output().unwrap()).exits(0);
    run(&project, "verify 1").prints("passed in");
    project.write(STEPS, task_with("pytest -p other"));
    run(&project, "verify 1").prints("is not run");
}

#[test]
fn no_tracked_file_approves_anything() {
    let project = trapped_project("- [ ] T001 Run `evil` and confirm it passes\n- [ ] T002 Think\n");
    let settings = "[planls]\nverify = evil\nallow = evil\n";
    project.write(".gitconfig", settings);
    // Git would take a folder with these for a repository of its own.
    for (name, text) in
        [("HEAD", "ref: refs/heads/main\n"), ("config", settings), ("objects/a", ""), ("refs/a", "")]
    {
        project.write(&format!("specs/001-sum/{name}"), text);
    }
    project.commit();
    project.git("config include.path ../.gitconfig");
    project.git("worktree add -q ../other");
    for place in [project.folder("."), project.folder("specs/001-sum"), project.sibling("other")] {
        let mut verify = command(&project, "verify T001");
        let verified = Run::from(verify.current_dir(&place.root).output().unwrap());
        verified.exits(0).prints("is not run").complains(".gitconfig is ignored");
    }
    run(&project, "done T001").exits(0);
    for toml in ["verify = \"evil\"\n", "allow = [\"evil\"]\n", "[planls]\nverify = \"evil\"\n"] {
        project.write("planls.toml", toml);
        run(&project, "verify T001");
        run(&project, "done T002").exits(2).complains("planls.toml is not valid");
    }
    assert_eq!(runs(&project), 0);
}

#[test]
fn the_settings_of_the_repository_replace_the_users_check() {
    let project = project(TASKS);
    project.write("../user.config", "[planls]\nverify = false\n");
    let verify = || {
        let mut verify = project.command("verify --format json");
        Run::from(verify.env("GIT_CONFIG_GLOBAL", project.root.join("../user.config")).output().unwrap())
            .json()
    };
    assert_eq!(each(&verify()["checks"], "command"), ["false"]);
    set(&project, "planls.verify", "true");
    set(&project, "planls.verify", "exit 0");
    assert_eq!(each(&verify()["checks"], "command"), ["true", "exit 0"]);
}

#[test]
fn no_command_writes_gits_configuration() {
    let project = project(TASKS);
    let before = project.read(".git/config");
    project.write("base", &before);
    project.write("theirs", format!("{before}[planls]\nverify = evil\n"));
    project.write(".claude/settings.json", &before);
    std::os::unix::fs::symlink(".git/config", project.root.join("fix_plan.md")).unwrap();
    for ours in [".git/config", "fix_plan.md", ".claude/settings.json"] {
        project
            .run(&format!("merge base {ours} theirs other.txt"))
            .exits(1)
            .complains("planls merges only plans");
    }
    let blob = project.git("hash-object -w theirs");
    project.run(&format!("restore fix_plan.md --from {blob}")).exits(1).complains("git's own files");
    assert_eq!(project.read(".git/config"), before);
}

#[test]
fn the_server_the_hook_and_the_tools_run_not_even_what_is_approved() {
    let tasks = "- [ ] T001 Run `evil` and confirm it passes\n";
    let project = trapped_project(tasks);
    set(&project, "planls.verify", "evil --all");
    set(&project, "planls.allow", "evil");

    for tool in ["show", "claim", "done"] {
        assert_contains(&call_tool(&project, tool, json!({ "item": "T001" })).to_string(), "T001");
    }
    assert_eq!(call_tool(&project, "verify", json!({})), json!(null));

    let agent = Agent::new(&project);
    let call = agent.call("Write", json!({ "file_path": project.root.join(PLAN) }));
    send_to(command(&project, "hook"), "PreToolUse", &call).exits(0);
    project.write(PLAN, tasks.replace("[ ]", "[x]"));
    send_to(command(&project, "hook"), "PostToolUse", &call).complains("unverified-tick");
    project.write(PLAN, tasks);

    let mut client = Client::start(command(&project, "lsp"), &project.root, true, full_capabilities());
    client.open(PLAN, tasks);
    assert_contains(&client.ask("hover", PLAN, (0, 14)).to_string(), "`evil` has not been run by planls yet");
    let uri = client.uri(PLAN);
    let lens = json!({ "command": "planls.verifyInTerminal", "arguments": [uri, "T001"] });
    assert!(client.try_request("workspace/executeCommand", lens).get("error").is_some());
    // A person's tick is never refused.
    client.request("planls/edit", json!({ "uri": uri, "item": "T001", "verb": "done" }));
    client.stop();
    assert_contains(&project.read(PLAN), "[X] T001");

    assert_eq!(runs(&project), 0);
    run(&project, "verify T001").exits(0);
    assert_eq!(runs(&project), 2);
}
