//! Where a task's checks are shown, and what `init` suggests.

use serde_json::{Value, json};

use super::{PLAN, TASKS, checked_project, project};
use crate::support::client::{Client, full_capabilities};
use crate::support::{Project, assert_contains, each};

#[test]
fn show_and_the_hover_give_each_check_and_its_last_result() {
    let project = checked_project();
    let mut client = Client::start(project.command("lsp"), &project.root, true, full_capabilities());
    client.open(PLAN, TASKS);
    let mut assert_both = |words: &str| {
        project.run("show T002").prints(words).prints("git config --add planls.allow 'pytest -q'");
        let hover = client.ask("hover", PLAN, (1, 14)).to_string();
        assert_contains(&hover, words);
        assert_contains(&hover, "`pytest -q` is not run");
    };
    assert_both("has not been run by planls yet");
    project.run("verify").exits(1);
    assert_both("failed just now");
    project.write("sum.txt", "4\n");
    project.run("verify").exits(0);
    assert_both("passed just now");
    project.write("sum.txt", "5\n");
    assert_both("but the code has changed since");
}

#[test]
fn only_an_editor_that_can_run_it_gets_the_lens() {
    let project = project(TASKS);
    let lenses = |experimental: Value| {
        let mut capabilities = full_capabilities();
        capabilities["experimental"] = experimental;
        let mut client = Client::start(project.command("lsp"), &project.root, true, capabilities);
        client.open(PLAN, TASKS);
        let mut lenses = client.ask("codeLens", PLAN, (0, 0));
        lenses.as_array_mut().unwrap().retain(|lens| lens["command"]["title"] == "Run checks");
        lenses
    };
    assert_eq!(lenses(json!({})), json!([]));
    let offered = lenses(json!({ "planlsVerifyInTerminal": true }));
    let [handle] = each(&offered, "command/arguments/1")[..] else { panic!("{offered}") };
    project.run(&format!("verify {handle}")).exits(0).prints("`pytest -q`");
}

#[test]
fn init_suggests_a_check_and_sets_none() {
    let npm = r#"{"scripts": {"test": "vitest run"}}"#;
    let cases: [(&[(&str, &str)], Value); 6] = [
        (&[("Cargo.toml", "")], json!("cargo test")),
        (&[("package.json", npm), ("pnpm-lock.yaml", "")], json!("pnpm test")),
        (&[("package.json", r#"{"scripts": {"test": "echo no test specified"}}"#)], json!(null)),
        (&[("pyproject.toml", ""), ("uv.lock", "")], json!("uv run pytest -q")),
        (&[("go.mod", ""), ("Makefile", "all:\ntest: all\n")], json!("make test")),
        (&[("notes.txt", "")], json!(null)),
    ];
    for (files, check) in cases {
        let project = Project::new(files);
        project.commit();
        assert_eq!(project.run("init --format json").json()["suggested_check"], check);
        assert!(!project.read(".git/config").contains("verify"));
    }
    let project = Project::new(&[("Cargo.toml", "")]);
    project.commit();
    project.run("init").prints("git config planls.verify 'cargo test'");
    project.git("config planls.verify true");
    assert!(!project.run("init").out.contains("planls.verify"));
}
